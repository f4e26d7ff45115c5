"""Heavy work, one piece at a time, so that the app stays usable: in the background, or while a page waits.

A job gives up its turn whenever it reports progress and another is waiting, so no job waits for a whole other one.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext
from typing import Any, Generic, Literal, TypeVar

from agreeviz.errors import InputError

T = TypeVar("T")
Progress = Callable[[float], None]
MOST_WAITING = 40
_REST, _BUSY_SECONDS = 4, 0.5  # times as long as it worked, for so long after a slider moved
_UNDER_WAY = 4  # jobs that have started, each with its data in memory

stopping = threading.Event()  # cancels every job, since the program cannot end until they have
_computing, _downloading = ThreadPoolExecutor(_UNDER_WAY), ThreadPoolExecutor(4)
_places = threading.BoundedSemaphore(MOST_WAITING)


class _Turn:
    """A lock that goes to whoever has waited longest. Its holder may take it again."""

    def __init__(self) -> None:
        self._queue, self._changed = deque[int](), threading.Condition()

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._changed:
            is_new = threading.get_ident() not in self._queue
            if is_new:
                self._queue.append(threading.get_ident())
                self._wait()
        try:
            yield
        finally:
            if is_new:
                with self._changed:
                    self._queue.popleft()
                    self._changed.notify_all()

    def pass_on(self) -> None:
        with self._changed:
            self._queue.rotate(-1)
            self._changed.notify_all()
            self._wait()

    def _wait(self) -> None:
        self._changed.wait_for(lambda: self._queue[0] == threading.get_ident())


_turn = _Turn()


def _take_a_place() -> None:
    if not _places.acquire(blocking=False):
        raise InputError("Too many jobs are waiting. Try again in a minute.")


class _Clock:
    """The time that one piece of work has had."""

    slider_moved = float("-inf")  # when anyone's last did

    def __init__(self, seconds: float) -> None:
        self._seconds, self._worked, self._since = seconds, 0.0, time.monotonic()

    def check(self, give_way: Callable[[], None] = lambda: None) -> None:
        """Python runs one thread at a time, so heavy work rests while sliders move. That is not counted."""
        piece = time.monotonic() - self._since
        self._worked += piece
        if self._worked > self._seconds:
            raise InputError(
                f"This was stopped after {self._seconds:,.0f} seconds of work, which is the limit. Try less at once."
            )
        if time.monotonic() - _Clock.slider_moved < _BUSY_SECONDS:
            time.sleep(min(_REST * piece, _BUSY_SECONDS))
        give_way()
        self._since = time.monotonic()


def note_slider() -> None:
    _Clock.slider_moved = time.monotonic()


@contextmanager
def in_turn(seconds: float = float("inf")) -> Iterator[Callable[[], None]]:
    """For work that a page waits for. Yields a function to call now and then, which raises once its time is up."""
    _take_a_place()
    try:
        with _turn.taken():
            yield _Clock(seconds).check
    finally:
        _places.release()


class Job(Generic[T]):
    """`work` is given a function to call with its progress. That raises once the job is cancelled, has worked for
    `seconds`, or is no longer `wanted`. Work that mostly waits, such as a download, need not take turns."""

    def __init__(
        self,
        work: Callable[[Progress], T],
        seconds: float,
        wanted: Callable[[], bool] = lambda: True,
        *,
        takes_turns: bool = True,
    ) -> None:
        _take_a_place()
        self.progress, self._cancelled = 0.0, False
        self._seconds, self._wanted, self._takes_turns = seconds, wanted, takes_turns
        self._future = (_computing if takes_turns else _downloading).submit(self._run, work)
        self._future.add_done_callback(_finished)

    def _run(self, work: Callable[[Progress], T]) -> T:
        with _turn.taken() if self._takes_turns else nullcontext():
            self._clock = _Clock(self._seconds)
            self._report(0)
            return work(self._report)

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
        if self._cancelled or stopping.is_set() or not self._wanted():
            raise CancelledError
        self.progress = share
        self._clock.check(_turn.pass_on if self._takes_turns else lambda: None)


def _finished(future: "Future[Any]") -> None:
    _places.release()
    error = None if future.cancelled() else future.exception()
    if error and not isinstance(error, InputError | CancelledError):
        logging.getLogger(__name__).error("A job failed", exc_info=error)
