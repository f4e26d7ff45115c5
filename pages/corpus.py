from agreeviz.ui.corpus.auditing import audit_tab
from agreeviz.ui.corpus.finding import find_tab
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets.workbench import workbench

workbench(current_state(), "corpus tab", {"Find cases": find_tab, "Annotation errors": audit_tab})
