"""Compares what clients saw with what Redis holds. Each check yields a line for each thing that is wrong.

Logs are read and replayed here with the rules alone, and with none of the server's code for rooms.
"""

import json
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate, zip_longest

from samedeal.rules.board import Board
from samedeal.rules.cards import card_name
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move
from samedeal.rules.progress import progress
from tests.faults.witness import Command

TIME_TOLERANCE_MS = 500


@dataclass
class LoggedRace:
    id: str
    game: str
    sealed: bool
    deal: int
    players: list[str]
    """By seat. Ghosts have the seats after them."""
    commands: list[list[Command]]
    resigned: set[int] = field(default_factory=set)
    ends: int = 0
    archivals: int = 0
    late_moves: int = 0
    times: dict[Command, int] = field(default_factory=dict)
    """The race clock at each command."""
    mistimed: bool = False

    def moves(self, seat):
        return [command.move for command in self.commands[seat]]

    def position(self, seat):
        dealt = Board.dealt(GAMES[self.game], deal_numbered(self.deal))
        return dealt.play_all(map(read_move, self.moves(seat))).position

    def best(self, seat):
        """The most cards that were ever home."""
        dealt = Board.dealt(GAMES[self.game], deal_numbered(self.deal))
        boards = accumulate(map(read_move, self.moves(seat)), Board.play, initial=dealt)
        return max(board.position.banked for board in boards)

    def best_progress(self, seat):
        dealt = Board.dealt(GAMES[self.game], deal_numbered(self.deal))
        return max(map(progress, accumulate(map(read_move, self.moves(seat)), Board.play, initial=dealt)))

    def standing(self, seat):
        position = self.position(seat)
        status = "won" if position.won else "resigned" if seat in self.resigned else "unfinished"
        return status, len(self.commands[seat]), position.banked


async def read_races(database, code):
    """The races in a room's log, by id."""
    races = {}
    for id, fields in await database.redis.xrange(f"samedeal:room:{{{code}}}:log"):
        [event], at = fields.values(), int(id.partition(b"-")[0])
        match json.loads(event):
            case ["started", name, settings, origin, deal, _, entrants, *_]:
                assert name not in races, f"Race {name} started twice"
                players = [entrant["id"] for entrant in entrants if entrant["kind"] != "ghost"]
                race = LoggedRace(
                    name, settings["game"], origin == "sealed", int(deal), players, [[] for _ in players]
                )
                races[name], starts = race, at  # The harness's races have no countdown.
            case ["m", seat, command, move, *_]:
                race.commands[seat].append(Command(command, move))
                race.times[Command(command, move)] = at - starts
                race.late_moves += race.ends > 0
            case ["retired", seat, *_]:
                race.resigned.add(seat)
            case ["mistimed"]:
                race.mistimed = True
            case ["finished", *_]:
                race.ends += 1
            case ["archived", name, *_]:
                races[name].archivals += 1
    return races


def check_acks(race, seat, account):
    """Every acked move is in the log once and in order, it never left, and nothing else is there."""
    yield from (f"lost: {occasion}" for occasion in account.taken_back)
    logged = dict(enumerate(race.commands[seat], start=1))
    for seq in sorted(logged.keys() | account.acked.keys()):
        if (acked := account.acked.get(seq)) != logged.get(seq):
            kind = "never acked" if acked is None else "lost"
            yield f"{kind}: move {seq} was acked as {acked} and logged as {logged.get(seq)}"
            break
    if doubles := len(logged) - len(set(logged.values())):
        yield f"doubled: {doubles} commands are in the log twice"


def check_times(race, account):
    """Unless the race says that its times do not rank, each is what the harness's own timer measured."""
    earliest, latest = account.start
    for seq, (sent, acked) in () if race.mistimed else account.spans.items():
        least, most = round((sent - latest) * 1000), round((acked - earliest) * 1000)
        ms = race.times.get(account.acked[seq])
        if ms is not None and not least - TIME_TOLERANCE_MS <= ms <= most + TIME_TOLERANCE_MS:
            yield f"time: move {seq} is logged at {ms} ms, and was made between {least} and {most}"
            break


def check_view(race, seat, account):
    """A client shows what the log holds. `seat` is None for a spectator, who must have every board."""
    seats = range(len(race.players))
    sights = {f"board {n}": (n, account.watched.get(n)) for n in (seats if seat is None else account.watched)}
    if seat is not None:
        sights["own board"] = seat, account.hand
    for which, (number, sight) in sights.items():
        if sight is None or sight.moves != race.moves(number):
            yield f"view: {which} has other moves than the log"
        elif not _shows(sight.position, race.position(number)):
            yield f"view: {which} has other cards than the log"
    if account.standings[: len(seats)] != (standings := [race.standing(n) for n in seats]):
        yield f"view: the standings are {account.standings} and should be {standings}"


def face(position):
    """A position in the form that the client gives, but with the whole stock showing."""

    def names(cards):
        return [card_name(card) for card in cards]

    piles = zip(position.tableau, position.down, strict=True)
    return {
        "tableau": [[None] * down + names(pile[down:]) for pile, down in piles],
        "stock": names(position.stock),
        "waste": names(position.waste),
        "foundations": list(map(names, position.foundations)),
        "cells": [card_name(cell[0]) if cell else None for cell in position.cells],
    }


def _shows(shown, position):
    truth = face(position)
    stock = [card or true for card, true in zip_longest(shown["stock"], truth["stock"], fillvalue="absent")]
    return shown | {"stock": stock} == truth


def check_end(race, accounts):
    if (race.ends, race.archivals, race.late_moves) != (1, 1, 0):
        yield f"end: {race.ends} ends, {race.archivals} archivals, {race.late_moves} moves after the end"
    told = {frozenset(account.ends) for account in accounts}
    if list(map(len, told)) != [1]:
        yield f"end: the clients should all have been told of one end, and were told {told}"


def check_history(races, history):
    listed, raced = Counter(history), Counter(race.id for race in races)
    if listed != raced:
        yield f"boards: the history lacks {list(raced - listed)} and has extra {list(listed - raced)}"


def check_boards(player, races, history, career):
    """A player's history has each of their races once, and the boards count each ranked one once."""
    yield from check_history(races, history)
    ranked = [race for race in races if race.sealed and not race.mistimed]
    wins = sum(race.position(race.players.index(player)).won for race in ranked)
    if career != (expected := {"races": len(ranked), "wins": wins, "wins board": wins}):
        yield f"boards: {career} should be {expected}"
