"""The public client."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, TypeVar

from samedeal.client.connection import Connection, Reply
from samedeal.client.view import View
from samedeal.errors import IllegalMove, Refused, SameDealError, Unreadable
from samedeal.protocol.base import bucket_of
from samedeal.race.codes import read_code
from samedeal.rules.board import Board
from samedeal.rules.cards import UNSEEN, card_name
from samedeal.rules.notation import read_move, write_move
from samedeal.rules.options import legal_moves

_T = TypeVar("_T")


@contextlib.asynccontextmanager
async def connect(
    url: str,
    *,
    name: str | None = None,
    token: str | None = None,
    recovery: str | None = None,
    bot: bool = False,
    passphrase: str | None = None,
) -> AsyncIterator["Client"]:
    """Connects as a new player, a returning one, or with no argument a nameless spectator."""
    client = Client(url, {"name": name, "token": token, "recovery": recovery, "bot": bot}, passphrase)
    try:
        await client._unless_lost(client._connected.wait())
        yield client
    finally:
        client._running.cancel()
        await asyncio.gather(client._running, return_exceptions=True)


class Client:
    """Made by `connect`. It reconnects, takes its seat again and resends by itself."""

    def __init__(self, url: str, hello: Reply, passphrase: str | None = None) -> None:
        self.id: str | None = None
        self.name: str | None = None
        self.token: str | None = hello["token"]
        self.recovery: str | None = None
        self._hello = hello
        self._tab = secrets.token_hex(8)
        self._once = secrets.token_hex(16)
        self._view = View()
        self._entry: tuple[str, str] | None = None
        """The request (`join` or `watch`) and the room's code, to send again after a reconnect."""
        self._removal: Refused | None = None
        self._node_is_alone = True
        self._has_board = False
        """Whether this socket has had its board. Moves made before that wait to be sent with the resends."""
        self._command_lock = asyncio.Lock()
        self._connected = asyncio.Event()
        self._message_arrived = asyncio.Event()
        self._connection = Connection(url, self._greet, self._hear, passphrase)
        self._running = asyncio.create_task(self._connection.run(self._connected))

    @property
    def room(self) -> dict[str, Any]:
        """The latest `room` message, or {} outside a room."""
        return self._view.room

    @property
    def chat(self) -> list[dict[str, Any]]:
        """The room's `chat` messages."""
        return self._view.chat

    @property
    def waiting(self) -> bool:
        """Whether the server is holding requests until Redis is back."""
        return self._view.waiting

    @property
    def out_of_moves(self) -> bool:
        """Whether the server has proved that only undo or restart can help."""
        own, stuck_at = self._view.own, self._view.stuck_at
        return own is not None and stuck_at is not None and set(own.copy.moves[stuck_at:]) <= {"D"}

    def position(self, seat: int | None = None) -> dict[str, Any]:
        """Your cards, or those of a seat that you may watch. A face-down card or an empty cell is None."""
        position = self._board(seat).position
        piles = zip(position.tableau, position.down, strict=True)
        return {
            "tableau": [[None] * down + [card_name(card) for card in pile[down:]] for pile, down in piles],
            "stock": [None if card == UNSEEN else card_name(card) for card in position.stock],
            "waste": [card_name(card) for card in position.waste],
            "foundations": [[card_name(card) for card in pile] for pile in position.foundations],
            "cells": [card_name(cell[0]) if cell else None for cell in position.cells],
        }

    def legal_moves(self) -> list[str]:
        """The draws and card moves open to you, foundation moves first."""
        board = self._board(None)
        return (
            []
            if board.position.won
            else [write_move(move) for move in legal_moves(board.game, board.position)]
        )

    async def request(self, kind: str, /, **fields: Any) -> dict[str, Any]:
        """Sends any request of the protocol, and gives its `ok`. Raises Refused."""
        return await self._unless_lost(self._connection.request(kind, fields))

    async def create_room(self, **settings: Any) -> str:
        """Opens a room, joins it as host, and gives its code."""
        if isinstance(settings.get("seed"), int):
            settings["seed"] = str(settings["seed"])
        code: str = (await self.request("create", settings=settings, once=secrets.token_hex(16)))["code"]
        await self.join(code)
        return code

    async def join(self, code: str) -> None:
        await self._enter("join", code)

    async def watch(self, code: str) -> None:
        await self._enter("watch", code)

    async def leave(self) -> None:
        await self.request("leave")
        self._exit(None)

    async def ready(self) -> None:
        """After a finish, this asks for the rematch."""
        await self.request("ready")

    async def started(self) -> None:
        """Waits for the countdown to end and the cards to arrive."""

        def has_started() -> bool:
            seated = self._entry is not None and self._entry[0] == "join" and self._standing() is not None
            return self.room.get("phase") in ("racing", "finished") and (
                self._view.own is not None or not seated
            )

        await self.until(has_started)

    async def play(self, move: str) -> None:
        """Returns once the move is stored. Raises IllegalMove."""
        try:
            await self._command(write_move(read_move(move)))
        except Unreadable as error:
            raise IllegalMove(error.text, error.code) from None

    async def finish(self) -> None:
        """Has the server play out a game that draws and foundation moves can win. Raises IllegalMove."""
        await self._command(None)

    async def resign(self) -> None:
        race = self._view.race
        await self.request("resign", race=race["id"] if race and race["ended"] is None else None)

    async def finished(self) -> list[dict[str, Any]]:
        """Waits for the race to end, and gives its racers in order of place."""
        await self.until(lambda: self._view.race.get("ended") is not None)
        return sorted(self._view.race["racers"], key=lambda racer: racer["place"])

    async def until(self, condition: Callable[[], object]) -> None:
        """Waits until `condition()` holds, looking again after each message."""
        while not condition():
            if self._removal is not None:
                raise self._removal
            self._message_arrived.clear()
            await self._unless_lost(self._message_arrived.wait())

    def _standing(self) -> dict[str, Any] | None:
        return next((racer for racer in self._view.race.get("racers", ()) if racer["id"] == self.id), None)

    def _board(self, seat: int | None) -> Board:
        own = self._view.own
        mine = None if own is None else own.copy
        copy = mine if seat is None else self._view.watched.get(seat)
        if copy is None:
            raise Refused("not_racing", "You have not been shown that board.")
        return copy.board

    async def _command(self, move: str | None) -> None:
        if self._removal is not None:
            raise self._removal
        answer: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        async with self._command_lock:
            if self._view.own is None or self.room["phase"] == "lobby":
                await self.request("sync")  # A rival may have heard of the start a moment sooner.
            if self._view.own is None:
                raise IllegalMove("You have no cards yet: wait for the race to start.", "not_racing")
            message = self._view.own.add(move, answer)
            if self._has_board:
                self._connection.send(message)
        await self._unless_lost(answer)

    async def _enter(self, kind: str, room: str) -> None:
        with contextlib.suppress(Refused):  # If it is no code, the server gives the error.
            await self._move_to(bucket_of(read_code(room)))
        self._view.chat.clear()  # Each room numbers its own lines, and sends the recent ones on entry.
        reply = await self.request(kind, room=room, tab=self._tab)
        self._entry, self._removal = (kind, reply["code"]), None
        if kind == "watch":
            self._view.own = None

    async def _move_to(self, bucket: int) -> None:
        before, self._connection.bucket = self._connection.bucket, bucket
        if bucket != before and not self._node_is_alone:
            await self._connection.reopen()

    def _exit(self, why: Refused | None) -> None:
        if self._view.own is not None:
            self._view.own.give_up(why or IllegalMove("You have left the room.", "not_racing"))
        self._view, self._entry, self._removal = View(), None, why
        self._message_arrived.set()

    async def _greet(self) -> None:
        self._has_board = self._view.waiting = False
        hello = self._hello | {"once": self._once} if self.token is None else {"token": self.token}
        reply = await self._connection.request("hello", hello, greeting=True)
        self._node_is_alone = reply["alone"]
        if reply["player"] is not None:
            self.id, self.name = reply["player"]["id"], reply["player"]["name"]
        self.token, self.recovery = reply["token"] or self.token, reply["recovery"] or self.recovery
        if self._entry is not None:
            kind, code = self._entry
            fields = {"room": code, "tab": self._tab, "resume": True, "have": self._view.have(self.id)}
            try:
                await self._connection.request(kind, fields, greeting=True)
            except Refused as refusal:
                if refusal.code == "unavailable":
                    raise
                self._exit(refusal)

    def _hear(self, message: Any) -> None:
        kind = message["type"] if isinstance(message, dict) else None
        if kind == "removed":
            self._exit(Refused(message["code"], message["text"]))
        self._has_board |= kind == "board"
        for command in self._view.hear(message):
            self._connection.send(command)
        self._message_arrived.set()

    async def _unless_lost(self, work: Awaitable[_T]) -> _T:
        """Waits for `work`, and raises if the connection ends for good first."""
        waiting = asyncio.ensure_future(work)
        try:
            await asyncio.wait([waiting, self._running], return_when=asyncio.FIRST_COMPLETED)
            if waiting.done():
                return waiting.result()
            error = None if self._running.cancelled() else self._running.exception()
            raise error or SameDealError("The connection is closed.")
        finally:
            waiting.cancel()
