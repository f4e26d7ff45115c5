"""Numba compiles the parser once for each installation, which takes some seconds. This does it before it is needed."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from agreeviz.paths import ROOT

_CHART = Path(__file__).with_name("chart.py")
_AFTER = 10  # seconds, by when the first page is drawn
_LEAST_URGENT = 19


def _is_cached() -> bool:
    """Without importing Numba. If it keeps its cache elsewhere, the process that looks there ends quickly."""
    indexes = (_CHART.parent / "__pycache__").glob("chart.best_derivation*.nbi")
    return any(index.stat().st_mtime >= _CHART.stat().st_mtime for index in indexes)


def compile_now() -> None:
    from agreeviz.rr.parsing.pcfg import Pcfg

    Pcfg({("S", ("NOUN", "VERB")): 1.0}, ["NOUN", "VERB"], "S").best([{"NOUN": 1.0}, {"VERB": 1.0}])


def _compile_apart() -> None:
    """In a process of its own, since compiling holds the GIL."""
    if not _is_cached():
        quiet = subprocess.DEVNULL
        subprocess.run([sys.executable, "-m", __name__], cwd=ROOT, stdin=quiet, stdout=quiet, stderr=quiet)


def compile_soon() -> None:
    timer = threading.Timer(_AFTER, _compile_apart)
    timer.daemon = True
    timer.start()


@contextmanager
def when_compiling(say: Callable[[], object]) -> Iterator[None]:
    """Calls `say` once, if Numba does start to compile."""
    from numba.core import event

    class Listener(event.Listener):
        has_said = False

        def on_start(self, _: object) -> None:
            if not self.has_said:
                self.has_said = True
                say()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_LEAST_URGENT)
    compile_now()
