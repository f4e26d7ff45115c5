"""Every reader, and patterns, on a visitor's largest input, each in a process with a cap on memory and time."""

import gzip
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from agreeviz.corpus.finding import find
from agreeviz.errors import InputError
from agreeviz.jobs import in_turn
from agreeviz.storage.treebanks import TreebankStore
from agreeviz.storage.workspace import VISITOR_MEGABYTES, MemoryWorkspace
from agreeviz.ui.state.limits import VISITOR_WAIT
from benchmarks.timing import peak_megabytes

_BYTES, _MOST_MEMORY, _MOST_SECONDS = VISITOR_MEGABYTES * 1_000_000, 2_000_000_000, 60
_HANDOUTS = Path(__file__).parents[1] / "tests" / "cases" / "handouts"
_ROWS = "".join(f"{at}\tw\t_\tNOUN\t_\t_\t{min(at - 1, 1)}\tdep\t_\t_\n" for at in range(1, 1001)) + "\n"


def _filled(text: str) -> Callable[[], bytes]:
    return lambda: text.encode() * (_BYTES // len(text.encode()))


INPUTS = {
    "CoNLL-U, longest sentences": _filled(_ROWS),
    "CoNLL-U, shortest sentences": _filled("1\tw\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n"),
    "brackets": _filled("(S (NP a) (VP b))\n"),
    "open brackets": _filled("(S "),
    "one line": _filled("a.B "),
    "a gzip bomb": lambda: gzip.compress(b"\n" * 20 * _BYTES, 1),
    **{
        path.name: _filled(path.read_text("utf-8-sig", "replace") + "\n")
        for path in sorted(_HANDOUTS.iterdir())
    },
}


def measure(name: str) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    data, start = INPUTS[name](), time.perf_counter()
    try:
        with in_turn(VISITOR_WAIT) as check:
            treebank = TreebankStore(MemoryWorkspace(_BYTES), _BYTES).read(name, data, lambda _: check())
        said = f"{len(treebank):,} sentences; "
        try:
            said += (
                f"{len(find(treebank, 'pattern { A << B; B << C; C [upos] } without { D << A }')):,} matches"
            )
        except InputError:
            said += "the pattern is stopped"
    except InputError as error:
        said = f"refused: {str(error)[:70]}"
    print(f"{name:30} {time.perf_counter() - start:5.1f} s {peak_megabytes():6,.0f} MB  {said}")


def main() -> None:
    for name in INPUTS:
        subprocess.run([sys.executable, "-m", "benchmarks.limits", name], check=True, timeout=_MOST_SECONDS)


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
