"""Every reader, patterns and finding a grammar, on a visitor's largest input.

Each has a process of its own, with a cap on memory and time, and two run at once. Name inputs to run only those.
"""

import gzip
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from agreeviz.corpus.finding import find
from agreeviz.errors import InputError
from agreeviz.formats.documents.pdf.reading import MOST_PAGES
from agreeviz.jobs import in_turn
from agreeviz.problems.problem_set import MOST_EXAMPLES
from agreeviz.storage.treebanks import TreebankStore
from agreeviz.storage.workspace import VISITOR_MEGABYTES, MemoryWorkspace
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.state.limits import VISITOR_WAIT
from benchmarks import inputs
from benchmarks.timing import peak_megabytes

_BYTES, _MOST_MEMORY, _MOST_SECONDS = VISITOR_MEGABYTES * 1_000_000, 2_000_000_000, 60
_HANDOUTS = Path(__file__).parents[1] / "tests" / "cases" / "handouts"
_ROWS = "".join(f"{at}\tw\t_\tNOUN\t_\t_\t{min(at - 1, 1)}\tdep\t_\t_\n" for at in range(1, 1001)) + "\n"


def _filled(text: str) -> Callable[[], bytes]:
    return lambda: text.encode() * (_BYTES // len(text.encode()))


def _longest_english() -> bytes:
    return "".join(f"{number} dogs{' and the cats' * 320} bark.\n" for number in range(2_000)).encode()


INPUTS: dict[str, Callable[[], bytes]] = {
    "CoNLL-U, longest sentences": _filled(_ROWS),
    "CoNLL-U, shortest sentences": _filled("1\tw\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n"),
    "brackets": _filled("(S (NP a) (VP b))\n"),
    "open brackets": _filled("(S "),
    "one line": _filled("a.B "),
    "a gzip bomb": lambda: gzip.compress(b"\n" * 20 * _BYTES, 1),
    "chapter.pdf": partial(inputs.pdf, MOST_PAGES),
    "handout.docx": partial(inputs.word_file, 15_000),
    "English": partial(inputs.english, 150_000),
    "English, longest sentences": _longest_english,
    "a problem set": partial(inputs.glossed, MOST_EXAMPLES),
    **{
        path.name: _filled(path.read_text("utf-8-sig", "replace") + "\n")
        for path in sorted(_HANDOUTS.iterdir())
    },
}


def _searched(treebank: Treebank) -> str:
    try:
        return f"{len(find(treebank, 'pattern { A << B; B << C; C [upos] } without { D << A }')):,} matches"
    except InputError:
        return "the pattern is stopped"


def _inferred(treebank: Treebank) -> str:
    from agreeviz.grammars.finding import find_grammar  # here, so that Torch's memory is not the others'

    with in_turn(VISITOR_WAIT) as check:
        return f"a grammar with {len(find_grammar(treebank, lambda _: check()).best.wrong)} wrong"


def measure(name: str) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    data, start = INPUTS[name](), time.perf_counter()
    try:
        with in_turn(VISITOR_WAIT) as check:
            treebank = TreebankStore(MemoryWorkspace(_BYTES), _BYTES).read(name, data, lambda _: check())
        then = _inferred if name == "a problem set" else _searched
        said = f"{len(treebank):,} sentences; {then(treebank)}"
    except InputError as error:
        said = f"refused: {str(error)[:70]}"
    print(f"{name:30} {time.perf_counter() - start:5.1f} s {peak_megabytes():6,.0f} MB  {said}")


def _apart(name: str) -> None:
    code = f"from benchmarks.limits import measure; measure({name!r})"
    subprocess.run([sys.executable, "-c", code], check=True, timeout=_MOST_SECONDS)


def main() -> None:
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(_apart, sys.argv[1:] or INPUTS))


if __name__ == "__main__":
    main()
