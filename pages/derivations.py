from agreeviz.ui.rr.derivations import derivations
from agreeviz.ui.rr.source import source_bar
from agreeviz.ui.state.app_state import current_state

derivations(current_state(), source_bar(current_state(), "Derivations", uploads=False))
