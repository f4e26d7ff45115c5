from agreeviz.ui import rr_tables
from agreeviz.ui.controls import lazy_tabs
from agreeviz.ui.desk import desk
from agreeviz.ui.rr_source import source_bar

TABS = {
    "Word order": rr_tables.word_order_tab,
    "Object marking": rr_tables.objects_tab,
    "Paradigm": rr_tables.paradigm_tab,
    "Agreement": rr_tables.agreement_tab,
    "All parameters": rr_tables.browse_tab,
    "Two treebanks": rr_tables.compare_tab,
    "Typology": rr_tables.typology_tab,
}
lazy_tabs("tables tab", TABS, source_bar(desk(), "Parameter tables"))
