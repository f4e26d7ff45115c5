from agreeviz.trees.gallery import example
from agreeviz.ui.derivations import FIRST_EXAMPLE
from agreeviz.ui.desk import desk
from agreeviz.ui.parsing import parse_tab, results_tab
from agreeviz.ui.rr_source import source_bar
from agreeviz.ui.widgets import lazy_tabs

TABS = {"Parse a sentence": parse_tab, "RR against SP": results_tab}
with desk().suggesting(example(FIRST_EXAMPLE)):
    lazy_tabs("parse tab", TABS, source_bar(desk(), "Parse", uploads=False))
