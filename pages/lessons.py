from agreeviz.ui.desk import desk
from agreeviz.ui.lessons import lesson_page

lesson_page(desk())
