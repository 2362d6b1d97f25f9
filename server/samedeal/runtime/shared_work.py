"""Work that many ask for at once, and that is done once for them all."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Generic, TypeVar

_Key = TypeVar("_Key")
_T = TypeVar("_T")


class SharedWork(Generic[_Key, _T]):
    def __init__(self, kept: int) -> None:
        self._kept = kept
        self._answers: dict[_Key, asyncio.Future[_T]] = {}
        """The latest, done or under way. A failure is not kept."""

    async def get(self, key: _Key, begin: Callable[[], Awaitable[_T]]) -> _T:
        """Only the first to ask calls `begin`, so a refusal that it raises at once is theirs alone."""
        if (answer := self._answers.get(key)) is None:
            answer = self._answers[key] = asyncio.ensure_future(begin())
            answer.add_done_callback(partial(self._drop_if_failed, key))
            if len(self._answers) > self._kept:
                del self._answers[next(iter(self._answers))]
        return await asyncio.shield(answer)

    def _drop_if_failed(self, key: _Key, answer: asyncio.Future[_T]) -> None:
        if answer.cancelled() or answer.exception():
            self._answers.pop(key, None)
