from agreeviz.ui.controls import lazy_tabs
from agreeviz.ui.desk import desk
from agreeviz.ui.parsing import parse_tab, results_tab
from agreeviz.ui.rr_source import source_bar

TABS = {"Parse a sentence": parse_tab, "RR against SP": results_tab}
lazy_tabs("parse tab", TABS, source_bar(desk(), "Parse", uploads=False))
