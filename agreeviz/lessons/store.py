"""The user's own lessons, each a TOML file that is written at every change."""

import json
from collections.abc import Collection
from contextlib import suppress

import tomli_w

from agreeviz.errors import InputError
from agreeviz.lessons.editing import Edit
from agreeviz.lessons.lesson import MAX_BYTES, Lesson, Models, bundled_lessons, parse_lesson
from agreeviz.storage.trash import Trash
from agreeviz.storage.workspace import Workspace, free_name

_HEADING = "# A lesson for agreeviz. Load it on the Lessons page, where it can also be changed.\n"
_TABLES = {"step", "grammars", "models", "rivals"}


def to_toml(lesson: Lesson) -> bytes:
    content = lesson.model_dump(mode="json", exclude=_TABLES, exclude_defaults=True)
    tables = {
        "step": [step.model_dump(mode="json", exclude_unset=True) for step in lesson.step],
        "rivals": {name: each.model_dump(exclude_defaults=True) for name, each in lesson.rivals.items()},
        "grammars": {name: each.as_written() for name, each in lesson.grammars.items()},
        "models": {name: json.loads(each.to_json()) for name, each in lesson.models.items()},
    }
    content |= {name: table for name, table in tables.items() if table}
    # Text that is spread over lines loses its carriage returns.
    on_lines = r"\r\n" not in json.dumps(content)
    data = (_HEADING + tomli_w.dumps(content, multiline_strings=on_lines)).encode()
    if len(data) > MAX_BYTES:
        raise InputError(f"A lesson's file holds up to {MAX_BYTES / 1e6:g} MB. Start another lesson.")
    return data


class LessonStore:
    """All of a user's tabs share one. A file keeps its name when the title changes, so no tab loses it."""

    def __init__(self, workspace: Workspace, trash: Trash) -> None:
        self._workspace, self._trash = workspace, trash

    def names(self) -> list[str]:
        return self._workspace.names("lessons")

    def files(self) -> dict[str, bytes]:
        with self._workspace.thread_lock:
            return {name: self._workspace.read("lessons", name) for name in self.names()}

    def readable(self) -> dict[str, Lesson]:
        lessons = {}
        for name, data in self.files().items():
            with suppress(InputError):
                lessons[name] = parse_lesson(data, f"{name}.toml")
        return lessons

    def add(self, name: str, data: bytes, taken: Collection[str] = ()) -> str:
        """Returns its name, which replaces no other's."""
        with self._workspace.changing():
            name = free_name(name, [*bundled_lessons(), *self.names(), *taken])
            self._workspace.write("lessons", name, data, overwrite=False)
        return name

    def replace(self, name: str, data: bytes) -> bytes | None:
        """Returns the old file, which goes to the trash."""
        with self._workspace.changing():
            if old := self.files().get(name):
                self._trash.put("lessons", name, old)
            self._workspace.write("lessons", name, data, overwrite=True)
        return old

    def change(self, name: str, edit: Edit, seen: Lesson, models: Models) -> Edit | None:
        """To the lesson as it is now, or as it was `seen` if it is gone. Returns what undoes it, if anything."""
        with self._workspace.changing():
            old = self.files().get(name)
            before = (parse_lesson(old, f"{name}.toml") if old else seen).upgraded(models)
            after, undo = edit(before)
            if not after.step:
                if old:
                    self._trash.put("lessons", name, old)
                    self._workspace.delete("lessons", name)
            elif (new := to_toml(after)) == to_toml(before):
                return None
            elif old == to_toml(before):
                self._workspace.write("lessons", name, new, overwrite=True)
            else:  # it was written by hand, and may have comments
                self.replace(name, new)
        return undo
