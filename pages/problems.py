from agreeviz.ui.problems.page import problem_page
from agreeviz.ui.state.app_state import current_state

problem_page(current_state())
