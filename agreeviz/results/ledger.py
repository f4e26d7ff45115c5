"""The results of a long experiment, saved after every run so that it can be resumed."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from agreeviz.errors import InputError
from agreeviz.files import read_bytes, write_text
from agreeviz.paths import ASSETS

FORMAT = 1
Results = dict[str, Any]


def read_results(path: Path) -> Results:
    try:
        content: Results = json.loads(read_bytes(path))
        if content["format"] == FORMAT and isinstance(content["runs"], dict):
            return content
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError):
        pass
    raise InputError(f"{path} is not a results file in format {FORMAT}.")


def shipped_results(name: str) -> Results:
    return read_results(ASSETS / "results" / f"{name}.json")


class Ledger:
    def __init__(self, path: Path, settings: dict[str, Any], restart: bool = False) -> None:
        self._path = path
        self.results: Results = {"format": FORMAT, "settings": json.loads(json.dumps(settings)), "runs": {}}
        if path.exists() and not restart:
            earlier = read_results(path)
            if earlier.get("settings") != self.results["settings"]:
                raise InputError(
                    f"{path} holds results for other settings or data. Choose another folder with --out, "
                    "or add --force to start again."
                )
            self.results = earlier

    def run(self, key: str, work: Callable[[], Any]) -> Any:
        """The recorded result, or else a new one, which is recorded."""
        runs = self.results["runs"]
        if key not in runs:
            runs[key] = json.loads(json.dumps(work()))
            lines = ",\n".join(
                f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in runs.items()
            )
            settings = json.dumps(self.results["settings"], ensure_ascii=False)
            text = f'{{"format": {FORMAT},\n"settings": {settings},\n"runs": {{\n{lines}\n}}}}\n'
            write_text(self._path, text, overwrite=True)
        return runs[key]
