"""Turns changes in a room into the messages that each audience should get."""

from typing import Any

from samedeal.protocol.moves import PROGRESS, STEPS, TOTALS
from samedeal.race import views
from samedeal.race.race import Race
from samedeal.race.room import Room
from samedeal.race.views import NOTHING, Audience, Have, Message


class Feed:
    """Tracks what an audience has been sent, so that each update is built and encoded once for them all."""

    def __init__(self, room: Room, audience: Audience) -> None:
        self._room = room
        self._audience = audience
        self._room_version = -1, False, 0
        self._said = room.said
        self._race: Race | None = None
        self._shown: list[int] = []
        self._totalled: list[int] = []

    def advance(self, now: int) -> list[Message]:
        """The messages for everything that has changed since the last call."""
        room, race = self._room, self._room.race
        messages: list[Message] = []
        revision, counting_down = views.version(room, now)
        room_version = revision, counting_down, 0 if race is None else race.scripted_wins(now)
        if room_version != self._room_version:
            self._room_version = room_version
            messages.append(views.room_message_for(self._audience, room, now))
            self._totalled = [] if race is None else race.moves_made(now)
            if race is not self._race:
                self._race, self._shown = race, [NOTHING] * len(self._totalled)
        if race is not None:
            if not views.boards_are_live(race, self._audience) or views.hides_bots(race):
                self._add_totals(race, race.moves_made(now), messages)
            if self._audience is not Audience.RACERS:
                self._add_boards(race, views.moves_shown(race, self._audience, now), messages)
        if room.chat and room.said != self._said:
            messages += views.chat_messages(line for line in room.chat if line.n > self._said)
            self._said = room.said
        return messages

    def catch_up(self, now: int, have: Have) -> list[Message]:
        """The messages that bring a newcomer level with the audience.

        Call `advance` at the same `now` first.
        """
        messages: list[Message] = [views.room_message_for(self._audience, self._room, now)]
        if self._race is not None:
            shown = ((seat, moves) for seat, moves in enumerate(self._shown) if moves != NOTHING)
            board = views.timed_board if self._sends_times(self._race) else views.watched_board
            messages += (board(self._race, seat, moves, have) for seat, moves in shown)
        return messages + views.chat_messages(self._room.chat)

    def runs_by_itself(self, now: int) -> bool:
        """Whether `advance` can have more to send later, even if the room gets no new entry."""
        race = self._race
        if race is None:
            return False
        delay = views.delay_for(race, self._audience)
        if race.ended is None:
            return delay > 0 or race.has_scripts
        return delay > 0 and now < race.ended + delay

    def _sends_times(self, race: Race) -> bool:
        """Whether the race's end has lifted this audience's delay."""
        was_late = self._audience is Audience.WATCHERS and race.settings.watching == "delayed"
        return was_late and views.boards_are_live(race, self._audience)

    def _add_totals(self, race: Race, played: list[int], messages: list[Message]) -> None:
        changed: list[int] = []
        progressed: list[int] = []
        for seat, moves in enumerate(played):
            if moves != (before := self._totalled[seat]):
                racer = race.racers[seat]
                changed += views.totals(racer, seat, moves)
                if not racer.only_drew(before, moves):
                    progressed += seat, racer.steps[moves].progress
        self._totalled = played
        if changed:
            messages.append([TOTALS, *changed])
        if progressed:
            messages.append([PROGRESS, *progressed])

    def _add_boards(self, race: Race, shown: list[int], messages: list[Message]) -> None:
        steps: list[Any] = []
        timed = self._sends_times(race)
        for seat, moves in enumerate(shown):
            if moves == (before := self._shown[seat]):
                continue
            if timed:
                messages.append(views.timed_board(race, seat, moves, {}))
            elif before == NOTHING or moves < before:
                # A board steps back only if a scripted racer was shown past an end that another node stored.
                messages.append(views.watched_board(race, seat, moves, {}))
            else:
                for seq in range(before + 1, moves + 1):
                    steps.append(views.step(race.racers[seat], seat, seq))
        self._shown = shown
        if steps:
            messages.append([STEPS, *steps])
