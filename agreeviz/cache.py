"""A cache that all users share, for things too large to make twice or to keep without a limit."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache, cached

T = TypeVar("T")


class SharedCache(Generic[T]):
    """Whoever asks for something while it is being made waits for that result."""

    def __init__(self, limit: int, size: Callable[[T], int]) -> None:
        # Something larger than the limit is still kept, alone.
        self._held: LRUCache[Hashable, T] = LRUCache(limit, lambda value: min(size(value), limit))
        remembering = cached(self._held, key=lambda key, _: key, condition=threading.Condition())
        self.get: Callable[[Hashable, Callable[[], T]], T] = remembering(lambda _, make: make())

    def __contains__(self, key: Hashable) -> bool:
        return key in self._held
