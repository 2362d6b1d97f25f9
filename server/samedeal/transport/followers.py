"""Tracks the sessions on this node that have subscribed to a topic, such as a tournament."""

import asyncio
from collections.abc import Callable, Hashable
from functools import partial
from typing import Generic, TypeVar

from samedeal.errors import Reason
from samedeal.transport.session import Session
from samedeal.transport.sockets import frame

_Topic = TypeVar("_Topic", bound=Hashable)


class Follower:
    """One session's subscription to one topic. It ends with the session."""

    def __init__(self, session: Session, scope: str | None, end: Callable[[], object]) -> None:
        self.session = session
        self.scope = scope
        self.up_to_date_with: object = None
        """Whatever the sender needs to remember of what this follower has been sent."""
        self._end = end

    def renew(self) -> None:
        """What a follower is sent does not depend on which player it is."""

    def evict(self, reason: Reason) -> None:
        self.end()

    def end(self) -> None:
        self._end()


class Followers(Generic[_Topic]):
    """Keeps the followers of each topic of one kind.

    `start` starts the task that sends a topic's news. That task runs for as long as the topic has a follower.
    """

    def __init__(self, start: Callable[[_Topic], asyncio.Task[None]] | None = None) -> None:
        self._start = start
        self._followers: dict[_Topic, dict[Session, Follower]] = {}
        self._topics: dict[Session, list[_Topic]] = {}
        """Oldest first."""
        self._tasks: dict[_Topic, asyncio.Task[None]] = {}

    def add(self, session: Session, topic: _Topic, scope: str | None = None, most: int = 1) -> None:
        """The session keeps its latest `most` topics, and is evicted from one if its player leaves `scope`.

        A session that follows a topic again starts as a newcomer.
        """
        others = [each for each in self._topics.get(session, ()) if each != topic]
        topics = self._topics[session] = [*others, topic]
        follower = Follower(session, scope, partial(self._end, session, topic))
        self._followers.setdefault(topic, {})[session] = session.subscriptions[self, topic] = follower
        for oldest in topics[:-most]:
            self._end(session, oldest)
        if self._start is not None and (topic not in self._tasks or self._tasks[topic].done()):
            self._tasks[topic] = self._start(topic)

    def remove(self, session: Session) -> None:
        for topic in list(self._topics.get(session, ())):
            self._end(session, topic)

    def _end(self, session: Session, topic: _Topic) -> None:
        if session.subscriptions.pop((self, topic), None) is None:
            return
        self._topics[session].remove(topic)
        if not self._topics[session]:
            del self._topics[session]
        del self._followers[topic][session]
        if not self._followers[topic]:
            del self._followers[topic]
            if task := self._tasks.pop(topic, None):
                task.cancel()

    def of(self, topic: _Topic) -> list[Follower]:
        return list(self._followers.get(topic, {}).values())

    def send(self, topic: _Topic, message: object) -> None:
        framed = frame(message)
        for follower in self.of(topic):
            follower.session.socket.write(framed)
