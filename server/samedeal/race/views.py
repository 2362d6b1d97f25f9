"""Who sees what. Everything that a client learns of a room or a card is built here."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Any, Final, TypeAlias

from msgspec.structs import asdict, replace

from samedeal import timers
from samedeal.protocol.base import Push
from samedeal.protocol.moves import ACK, AHEAD, Compact, OwnBoard, WatchedBoard
from samedeal.protocol.rooms import ChatLine, Listing, Member, RaceView, RoomSummary, RoomView, SummaryRow
from samedeal.race.race import Race
from samedeal.race.racer import Racer
from samedeal.race.room import Remark, Room
from samedeal.race.settings import in_effect
from samedeal.race.standings import standings
from samedeal.rules.cards import Card
from samedeal.rules.options import uncoverable

Message: TypeAlias = Push | Compact
Have: TypeAlias = Mapping[int, tuple[int, int]]
"""For each seat, how many moves a client holds and their checksum."""

NOTHING: Final = -1
"""As a count of moves: not even the deal."""


class Audience(IntEnum):
    RACERS = 0
    WATCHERS = 1
    FINISHED = 2
    """In a race that spectators see late: racers who have solved the deal, and all racers after its end."""


def audience_of(room: Room, player: str | None) -> Audience:
    """Someone still racing is a racer however they came in, so they cannot watch their rivals."""
    if room.policy.guards_cards and not _is_trusted(room.race, player):
        return Audience.RACERS
    race = room.race
    if race is None or player not in race.seats:
        return Audience.WATCHERS
    racer = race.racers[race.seats[player]]
    if racer.playing and race.ended is None:
        return Audience.RACERS
    # Giving up costs nothing, so a racer's second identity could do it at once in order to watch live.
    is_done = racer.won or race.ended is not None
    is_ahead = race.settings.watching == "delayed" and is_done and not racer.removed
    return Audience.FINISHED if is_ahead else Audience.WATCHERS


def _is_trusted(race: Race | None, player: str | None) -> bool:
    """Anyone else could be racing the same deal in another room, or be such a racer's second browser."""
    return race is not None and (player in race.seats or player in race.started.onlookers)


def delay_for(race: Race, audience: Audience) -> int:
    """How many milliseconds the audience's boards are behind the race.

    The end of a race ends the delay, except in a heat, whose deal other rooms may still be racing.
    """
    if audience is not Audience.WATCHERS or race.settings.watching != "delayed":
        return 0
    return timers.WATCH_DELAY_MS if race.ended is None or race.policy.guards_cards else 0


def boards_are_live(race: Race, audience: Audience) -> bool:
    if audience is Audience.RACERS or delay_for(race, audience):
        return False
    return race.ended is not None or race.settings.watching != "progress"


def moves_shown(race: Race, audience: Audience, now: int) -> list[int]:
    """By seat, how many moves of each board the audience may see."""
    if race.elapsed(now) < 0:
        return [NOTHING] * len(race.racers)
    if boards_are_live(race, audience):
        shown = race.moves_made(now)
    elif delay := delay_for(race, audience):
        # Every racer sees the deal at the start, so it need not wait for the delay.
        shown = [max(racer.moves_by(now - race.starts - delay), 0) for racer in race.racers]
    else:
        return [NOTHING] * len(race.racers)
    if hides_bots(race):
        return [NOTHING if racer.scripted else moves for racer, moves in zip(race.racers, shown, strict=True)]
    return shown


def hides_bots(race: Race) -> bool:
    """A host's bot plays the solver's line, which would be a hint to anyone who copied it.

    A ghost on a shared deal has turned cards that must stay secret after this race too.
    """
    if not race.has_scripts or race.policy.shared_deal is not None:
        return race.has_scripts
    return race.ended is None and race.settings.can_rank(race.started.origin)


def version(room: Room, now: int) -> tuple[int, bool]:
    """Changes whenever `room_message` must be sent again: at each revision, and when the countdown ends."""
    race = room.race
    return room.revision, race is not None and race.ended is None and now < race.starts


def room_message(room: Room, now: int) -> RoomView:
    """The same for every audience, so it holds neither the room's code nor a card of a running race."""
    return RoomView(
        phase=room.phase(now),
        occasion=room.occasion,
        settings=in_effect(room.settings, room.policy),
        deal=room.deal,
        host=room.host,
        members=[
            Member(
                id_,
                m.entrant.name,
                m.entrant.kind,
                m.ready,
                m.online,
                m.wins,
                m.deals_won,
                m.points,
                m.lagging,
            )
            for id_, m in room.members.items()
        ],
        race=None if room.race is None else _race(room.race, room.races, now),
        match=room.match,
    )


def room_message_for(audience: Audience, room: Room, now: int) -> RoomView:
    """Those from whom the cards are guarded are told so, by the settings as they apply to them."""
    view = room_message(room, now)
    if room.race is not None and view.race is not None:
        view.race.delay = delay_for(room.race, audience)
        if audience is Audience.RACERS and room.policy.guards_cards:
            view.settings = view.race.settings = replace(view.settings, watching="progress")
    return view


def summary(room: Room, now: int) -> RoomSummary:
    phase = room.phase(now)
    if room.race is None or phase == "lobby":
        waiting = [SummaryRow(id_, m.entrant.name, m.entrant.kind) for id_, m in room.members.items()]
        return RoomSummary(room.settings.game, phase, room.deal.deal if room.deal else None, None, waiting)
    view = _race(room.race, room.races, now)
    rows = [SummaryRow(**asdict(racer)) for racer in sorted(view.racers, key=lambda racer: racer.place)]
    return RoomSummary(view.settings.game, phase, view.deal, view.id, rows)


def listing(room: Room, now: int) -> Listing | None:
    """The room's line among the open races, if it has one."""
    host = room.members.get(room.host or "")
    if host is None or not room.settings.public or not any(m.claim for m in room.members.values()):
        return None
    return Listing(room.code, room.settings.game, room.phase(now), host.entrant.name, len(room.members))


def own_board(race: Race, seat: int, now: int, have: Have) -> OwnBoard | None:
    if race.elapsed(now) < 0:
        return None
    racer = race.racers[seat]
    return OwnBoard(**asdict(watched_board(race, seat, racer.moves, have)), last=racer.steps[-1].command)


def watched_board(race: Race, seat: int, moves: int, have: Have) -> WatchedBoard:
    racer = race.racers[seat]
    kept, checksum = have.get(seat, (0, 0))
    if kept > moves or racer.checksum(kept) != checksum:
        kept = 0
    seen = set(racer.steps[moves].board.seen)
    added = [step.move for step in racer.steps[kept + 1 : moves + 1]]
    return WatchedBoard(race.id, seat, kept, added, [card if card in seen else None for card in race.cards])


def timed_board(race: Race, seat: int, moves: int, have: Have) -> WatchedBoard:
    """With the time of each move, so that a late spectator's screen can play out the finish."""
    board = watched_board(race, seat, moves, have)
    board.times = [step.ms for step in race.racers[seat].steps[1 : moves + 1]]
    return board


def ack(racer: Racer, seq: int) -> Compact:
    return [ACK, seq, *_turned(racer, seq)]


def cards_ahead(race: Race, seat: int, moves: int, told: set[Card]) -> list[Card]:
    """For a racer's own client alone: the unseen cards that they could look at now at no risk.

    Redeals are unlimited, so that is the whole stock. With undo, it is also whatever one move would turn up.
    Those that the client has been `told` are left out.
    """
    racer = race.racers[seat]
    board = racer.steps[moves].board
    if board.all_seen or not racer.playing or race.ended is not None:
        return []
    cards = [card for card in board.position.stock if card not in told and card not in board.seen]
    if race.settings.undo:
        under = uncoverable(race.game, board.position)
        cards += [card for card in under if card not in told and card not in board.seen]
    return cards


def ahead(race: Race, cards: Iterable[Card]) -> Compact:
    return [AHEAD, *(number for card in cards for number in (race.cards.index(card), card))]


def step(racer: Racer, seat: int, seq: int) -> list[Any]:
    return [seat, racer.steps[seq].move, *_turned(racer, seq)]


def totals(racer: Racer, seat: int, moves: int) -> list[int]:
    position = racer.steps[moves].board.position
    return [seat, position.banked, sum(down for down in position.down), moves]


def chat_messages(remarks: Iterable[Remark]) -> list[ChatLine]:
    """A line without text is one that a deleted player said."""
    return [ChatLine(remark.n, remark.at, **asdict(remark.said)) for remark in remarks if remark.said.text]


def _race(race: Race, number: int, now: int) -> RaceView:
    started = race.started
    # A shared deal outlives the race. The archive gives it out once it is over for everyone.
    over = race.ended is not None and race.policy.shared_deal is None
    secret = started.salt is not None and not over
    racers = standings(race, now)
    return RaceView(
        id=race.id,
        number=number,
        settings=race.settings,
        origin=started.origin,
        commitment=race.commitment,
        deal=None if secret else started.deal,
        salt=None if secret else started.salt,
        cards=list(race.cards) if over else None,
        starts=race.starts,
        # A bot's win is fixed in advance, and an early deadline would give it away.
        deadline=race.deadline if any(racer.status == "won" for racer in racers) else race.time_up,
        ended=race.ended,
        mistimed=race.mistimed,
        racers=racers,
        retired=[racer.retired_ms for racer in race.racers],
        last_move=race.last_move,
        stalls_after=timers.STALL_MS,
    )


def _turned(racer: Racer, seq: int) -> list[int]:
    """Slot and card, for each card that move `seq` showed for the first time."""
    board, seen_before = racer.steps[seq].board, racer.steps[seq - 1].board.seen
    if board.seen is seen_before:
        return []
    return [number for card in board.seen[len(seen_before) :] for number in (board.deal.index(card), card)]
