from agreeviz.ui.rr.parsing import parse_tab, results_tab
from agreeviz.ui.rr.source import source_bar
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets.controls import lazy_tabs

TABS = {"Parse a sentence": parse_tab, "RR against SP": results_tab}
lazy_tabs("parse tab", TABS, source_bar(current_state(), "Parse", uploads=False))
