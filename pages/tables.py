from agreeviz.ui.rr import tables
from agreeviz.ui.rr.moving import what_if_tab
from agreeviz.ui.rr.source import source_bar
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets.controls import lazy_tabs

TABS = {
    "Word order": tables.word_order_tab,
    "Object marking": tables.objects_tab,
    "Paradigm": tables.paradigm_tab,
    "Agreement": tables.agreement_tab,
    "What if": what_if_tab,
    "All parameters": tables.browse_tab,
    "Two treebanks": tables.compare_tab,
    "Typology": tables.typology_tab,
}
lazy_tabs("tables tab", TABS, source_bar(current_state(), "Parameter tables"))
