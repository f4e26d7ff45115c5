from agreeviz.ui.derivations import start_in_hebrew
from agreeviz.ui.desk import desk
from agreeviz.ui.parsing import parse_tab, results_tab
from agreeviz.ui.rr_source import source_bar
from agreeviz.ui.widgets import lazy_tabs

start_in_hebrew(desk())
TABS = {"Parse a sentence": parse_tab, "RR against SP": results_tab}
lazy_tabs("parse tab", TABS, source_bar(desk(), "Parse", uploads=False))
