"""Heavy work, one piece at a time, so that the app stays usable: in the background, or while a page waits."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, Generic, Literal, TypeVar

from agreeviz.errors import InputError

T = TypeVar("T")
MOST_WAITING = 40

stopping = threading.Event()  # cancels every job, since the program cannot end until they have
_one_at_a_time, _side_by_side = ThreadPoolExecutor(1), ThreadPoolExecutor(4)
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


class Job(Generic[T]):
    """`work` is given a function to call with its progress, which raises once the job is cancelled.

    Work that mostly waits, such as a download, need not take turns with the rest.
    """

    def __init__(self, work: Callable[[Callable[[float], None]], T], *, takes_turns: bool = True) -> None:
        _take_a_place()
        self.progress, self._cancelled = 0.0, False
        self._future = (_one_at_a_time if takes_turns else _side_by_side).submit(work, self._report)
        self._future.add_done_callback(_finished)

    @property
    def active(self) -> bool:
        return not self._future.done()

    @property
    def state(self) -> Literal["waiting", "running", "done", "failed", "cancelled"]:
        if self.active:
            return "running" if self._future.running() else "waiting"
        if self._future.cancelled() or isinstance(self._future.exception(), CancelledError):
            return "cancelled"
        return "failed" if self._future.exception() else "done"

    @property
    def result(self) -> T | None:
        return self._future.result() if self.state == "done" else None

    @property
    def error(self) -> str:
        if self.state != "failed":
            return ""
        error = self._future.exception()
        return (
            str(error)
            if isinstance(error, InputError)
            else "Something went wrong. The terminal has the details."
        )

    def cancel(self) -> None:
        self._cancelled = True
        self._future.cancel()

    def wait(self, seconds: float | None = None) -> None:
        if not self._future.cancelled():
            wait([self._future], seconds)

    def _report(self, share: float) -> None:
        if self._cancelled or stopping.is_set():
            raise CancelledError
        self.progress = share


def _finished(future: "Future[Any]") -> None:
    _places.release()
    error = None if future.cancelled() else future.exception()
    if error and not isinstance(error, InputError | CancelledError):
        logging.getLogger(__name__).error("A job failed", exc_info=error)
