from agreeviz.ui.rr import tables
from agreeviz.ui.rr.moving import what_if_tab
from agreeviz.ui.rr.source import TABLES_TABS, source_bar
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets.controls import lazy_tabs

TABS = {
    "Word order and clause types": tables.order_tab,
    "Object marking and agreement": tables.marking_tab,
    "What if": what_if_tab,
    "All parameters": tables.browse_tab,
    "Two treebanks": tables.compare_tab,
}
lazy_tabs(TABLES_TABS, TABS, source_bar(current_state(), "Parameter tables"))
