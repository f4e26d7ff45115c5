from agreeviz.ui.build import editor, new_tree, tree_bar
from agreeviz.ui.workbench import workbench

bench = workbench()
history = bench.history()
if tree_bar(bench, history) or not history:
    new_tree(bench)
else:
    editor(bench, history)
