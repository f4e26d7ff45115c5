from agreeviz.ui.build.editor import editor, tree_bar
from agreeviz.ui.build.new_tree import new_tree
from agreeviz.ui.state.app_state import current_state

tree_bar(current_state())
if current_state().editing:
    editor(current_state())
else:
    new_tree(current_state())
