from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.whatif.changes import treebank_tab
from agreeviz.ui.whatif.systems import map_tab
from agreeviz.ui.whatif.theories import WHAT_IF_TAB, theories_tab
from agreeviz.ui.widgets.workbench import workbench

TABS = {"Across a treebank": treebank_tab, "Theories": theories_tab, "Map of agreement systems": map_tab}
workbench(current_state(), WHAT_IF_TAB, TABS)
