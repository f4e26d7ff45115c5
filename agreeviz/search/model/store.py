"""The models that a user can choose from: the bundled ones and their own."""

from agreeviz.cache import SharedCache
from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.search.model.files import bundled_model, bundled_names, parse_model
from agreeviz.search.model.model import Model
from agreeviz.storage.workspace import Workspace, free_name, safe_name

_parsed = SharedCache[Model](64, lambda _: 1)


class ModelStore:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.lent: dict[str, Model] = {}  # by a link or a lesson, for this visit only

    def saved(self) -> list[str]:
        return self._workspace.names("models")

    def names(self) -> list[str]:
        # A saved model hides a bundled one that a later release gives the same name.
        return list(dict.fromkeys([*bundled_names(), *self.saved(), *self.lent]))

    def load(self, name: str) -> Model:
        if name not in self.saved():
            if name not in self.names():
                raise InputError(f"There is no model {quoted(name)}.{suggestion(name, self.names())}")
            return self.lent.get(name) or bundled_model(name)
        stamp = self._workspace.stamp("models", name)
        return _parsed.get(stamp, lambda: parse_model(self._workspace.read("models", name), f"{name}.json"))

    def lend(self, model: Model, name: str) -> str:
        """Offer a model without saving it. Returns its name, which hides no other."""
        name = free_name(name, [*bundled_names(), *self.saved()])
        self.lent[name] = model
        return name

    def free_name(self, name: str) -> str:
        return free_name(name, self.names())

    def save(self, model: Model, name: str, *, overwrite: bool = False) -> str:
        """Returns the name that it is saved under."""
        name = safe_name(name)
        with self._workspace.changing():
            if name.casefold() in bundled_names() and name not in self.saved():
                raise InputError(f"“{name}” is a bundled model. Choose another name.")
            if not overwrite and name != free_name(name, [*bundled_names(), *self.saved()]):
                raise InputError(f"You already have a model called “{name}”.")
            named = model.model_copy(update={"name": name})
            self._workspace.write("models", name, named.to_json().encode(), overwrite=overwrite)
        return name
