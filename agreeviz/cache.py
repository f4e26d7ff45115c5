"""A cache for things too large to make twice or to keep without a limit."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class _Turn:
    def __init__(self) -> None:
        self.lock = threading.Lock()


class SharedCache(Generic[T]):
    """Drops what was used least recently once the sizes pass `limit`, but always keeps the newest."""

    def __init__(self, limit: int, size: Callable[[T], int]) -> None:
        self._limit, self._size = limit, size
        self._held: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._turns: WeakValueDictionary[Hashable, _Turn] = WeakValueDictionary()
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._held

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            turn = self._turns.setdefault(key, _Turn())
        with turn.lock:  # whoever asks while it is being made waits for that result
            with self._lock:
                if key in self._held:
                    self._held.move_to_end(key)
                    return self._held[key][0]
            value = make()
            with self._lock:
                self._held[key] = value, self._size(value)
                while len(self._held) > 1 and sum(size for _, size in self._held.values()) > self._limit:
                    self._held.popitem(last=False)
            return value
