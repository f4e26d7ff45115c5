from agreeviz.ui.build import editor, tree_bar
from agreeviz.ui.desk import desk
from agreeviz.ui.new_tree import new_tree

tree_bar(desk())
if desk().editing:
    editor(desk())
else:
    new_tree(desk())
