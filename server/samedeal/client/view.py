"""What a client knows of its room. No I/O."""

from typing import Any

from samedeal.client.tables import Hand, Table
from samedeal.errors import IllegalMove
from samedeal.protocol.moves import ACK, PROGRESS, STEPS, TOTALS
from samedeal.rules.games import GAMES


class View:
    def __init__(self) -> None:
        self.room: dict[str, Any] = {}
        self.hand: Hand | None = None
        self.watched: dict[int, Table] = {}
        self.chat: list[dict[str, Any]] = []
        self.waiting = False
        self.stuck_at: int | None = None

    @property
    def race(self) -> dict[str, Any]:
        return self.room.get("race") or {}

    def have(self, player: str | None) -> dict[str, Any] | None:
        if not self.race:
            return None
        tables = dict(self.watched)
        for seat, racer in enumerate(self.race["racers"]):
            if racer["id"] == player and self.hand is not None:
                tables[seat] = self.hand.table
        return {"race": self.race["id"], "boards": [table.have(seat) for seat, table in tables.items()]}

    def hear(self, message: Any) -> list[dict[str, Any]]:
        """Takes a message in, and gives the commands to send again."""
        if isinstance(message, list):
            self._hear_diff(message[0], message[1:])
            return []
        match message["type"]:
            case "room":
                self._hear_room(message)
            case "board" if message["race"] == self.race.get("id"):
                self.hand = self.hand or Hand(message["race"], GAMES[self.race["settings"]["game"]])
                return self.hand.reconcile(message)
            case "watched":
                table = Table(GAMES[self.race["settings"]["game"]])
                self.watched.setdefault(message["seat"], table).load(message)
            case "error" if self.hand is not None:
                self.hand.refused(message["id"], message["code"], message["text"])
            case "chat" if not self.chat or message["n"] > self.chat[-1]["n"]:
                self.chat.append(message)
            case "waiting":
                self.waiting = message["waiting"]
            case "stuck":
                self.stuck_at = message["moves"]
        return []

    def _hear_room(self, room: dict[str, Any]) -> None:
        if (room["race"] or {}).get("id") != self.race.get("id"):
            if self.hand is not None:
                self.hand.give_up(IllegalMove("The race is over.", "not_racing"))
            self.hand, self.watched, self.stuck_at = None, {}, None
        self.room = room

    def _hear_diff(self, kind: int, fields: list[Any]) -> None:
        if kind == ACK and self.hand is not None:
            self.hand.acked(fields[0], fields[1:])
        elif kind == TOTALS:
            for start in range(0, len(fields), 4):
                seat, foundation, down, moves = fields[start : start + 4]
                self.race["racers"][seat].update(foundation=foundation, down=down, moves=moves)
        elif kind == PROGRESS:
            for seat, progress in zip(fields[::2], fields[1::2], strict=True):
                racer = self.race["racers"][seat]
                racer["progress"] = progress
                if racer["best_progress"] is not None:
                    racer["best_progress"] = max(racer["best_progress"], progress)
        elif kind == STEPS:
            for seat, move, *turned in fields:
                self.watched[seat].step(move, turned)
