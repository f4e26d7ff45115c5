"""The Lessons page: the course, one step of a lesson, and making a lesson."""
