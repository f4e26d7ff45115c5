from agreeviz.ui.lessons.page import lesson_page
from agreeviz.ui.state.app_state import current_state

lesson_page(current_state())
