"""Heavy work, one piece at a time, so that the app stays usable: in the background, or while a page waits."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, Literal, TypeVar

from agreeviz.errors import InputError

T = TypeVar("T")
MOST_WAITING = 40

_turn = threading.Lock()
_places = threading.BoundedSemaphore(MOST_WAITING)


_page_turn = threading.RLock()


def _take_a_place() -> None:
    if not _places.acquire(blocking=False):
        raise InputError("Too many jobs are waiting. Try again in a minute.")


@contextmanager
def in_turn() -> Iterator[None]:
    """For work that takes seconds, which should not have to wait for training."""
    _take_a_place()
    try:
        with _page_turn:
            yield
    finally:
        _places.release()


class _Cancelled(Exception):
    pass


class Job(Generic[T]):
    """`work` is given a function to call with its progress, which raises once the job is cancelled.

    Work that mostly waits, such as a download, need not take turns with the rest.
    """

    def __init__(self, work: Callable[[Callable[[float], None]], T], *, takes_turns: bool = True) -> None:
        _take_a_place()
        self._turn = _turn if takes_turns else threading.Lock()
        self.state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
        self.progress = 0.0
        self.result: T | None = None
        self.error = ""
        self._cancelled = False
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")

    def cancel(self) -> None:
        self._cancelled = True

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def _report(self, share: float) -> None:
        if self._cancelled:
            raise _Cancelled
        self.progress = share

    def _run(self, work: Callable[[Callable[[float], None]], T]) -> None:
        try:
            while not self._turn.acquire(timeout=0.1):
                self._report(0)
            try:
                self.state = "running"
                self.result = work(self._report)
            finally:
                self._turn.release()
            self.state = "done"
        except _Cancelled:
            self.state = "cancelled"
        except InputError as error:
            self.error, self.state = str(error), "failed"
        except Exception:
            logging.getLogger(__name__).exception("A job failed")
            self.error, self.state = "Something went wrong. The terminal has the details.", "failed"
        finally:
            _places.release()
