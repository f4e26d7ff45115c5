from agreeviz.ui.rr.derivations import derivations_tab
from agreeviz.ui.rr.parsing import parse_tab
from agreeviz.ui.rr.results import results_tab
from agreeviz.ui.rr.source import PARSE_TABS, source_bar
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets.controls import lazy_tabs

TABS = {"Parse a sentence": parse_tab, "Derivations": derivations_tab, "RR against SP": results_tab}
lazy_tabs(PARSE_TABS, TABS, source_bar(current_state(), "Parse", uploads=False))
