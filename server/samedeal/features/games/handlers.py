"""The requests and routes for deals, practice and finished races."""

import dataclasses

from msgspec.structs import asdict

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore, ScopeStore
from samedeal.features.games.archive import RaceArchive, game_at
from samedeal.features.games.deals import Dealer
from samedeal.features.games.history import RaceHistory
from samedeal.protocol import results as api
from samedeal.protocol.base import Document
from samedeal.protocol.deals import DealRelaxed, DealtCards, NotADealNumber, ReadDeal
from samedeal.race.days import day_of
from samedeal.race.names import player_behind
from samedeal.race.race import Race
from samedeal.race.standings import standings
from samedeal.rules.deals import typed_number
from samedeal.rules.games import game_named
from samedeal.rules.record import write_record
from samedeal.rules.standard import has_standard_notation
from samedeal.runtime.cache import Cache
from samedeal.storage.pacing import give_way
from samedeal.transport.context import Service
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer


class DealHandlers(Service):
    """Gives out the cards of a numbered deal, and deals for practice."""

    _dealer: Dealer

    async def deal(self, viewer: Viewer, route: ReadDeal) -> DealtCards:
        number = deal_number(route.number)
        return DealtCards(str(number), list(game_named(route.game).deal(number)))

    async def practice_deal(self, session: Session, request: DealRelaxed) -> DealtCards:
        game = game_named(request.game)
        self._context.rate_limiters.solver.spend(session.address)
        async with self._context.solver_lock(session.address):
            number = await self._dealer.sealed(game, "easy")
        return DealtCards(str(number), list(game.deal(number)))


class RaceHandlers(Service):
    """Serves the replays and records of finished races, and players' histories."""

    _race_archive: RaceArchive
    _history: RaceHistory
    _players: PlayerStore
    _scopes: ScopeStore

    def __post_init__(self) -> None:
        self._replays = Cache[object, api.Replay](size=8, seconds=10)

    async def replay(self, viewer: Viewer, route: api.ReadReplay) -> api.Replay:
        race = await self._race_archive.race(route.race, await viewer.player())
        players = [player_behind(racer.entrant) for racer in race.racers]
        profiles = await self._players.profiles(players)
        linked = tuple(player and profiles[player].linked for player in players)
        inputs = race, linked, await self._history.void_seats(race), await self._history.is_in_play(race)
        return await self._replays.get(inputs, lambda: _replay(*inputs))

    async def record(self, viewer: Viewer, route: api.ReadRecord) -> Document:
        race = await self._race_archive.race(route.race, await viewer.player())
        standing, record = game_at(race, route.seat)
        standard = route.notation == "standard"
        if standard and not has_standard_notation(race.game):
            raise Refused(api.NoStandardNotation())
        day = race.policy.day or day_of(race.starts)
        notes = {"player": standing.name, "date": day, "result": standing.status}
        if standing.removed:
            notes["result"] = "removed"
        if route.seat in await self._history.void_seats(race):
            notes["result"] = "void"
        elif standing.status == "won":
            notes["seconds"] = f"{standing.ms / 1000:.3f}"
        text = write_record(dataclasses.replace(record, notes=notes), standard=standard)
        filename = f"{race.game.id}-{record.deal}-{route.seat}.txt"
        return Document(text.encode(), "text/plain; charset=utf-8", filename)

    async def history(self, viewer: Viewer, route: api.ReadHistory) -> api.History:
        await self._players.with_a_page(route.player)
        shared = await self._scopes.admitting(await self._results.scopes(route.player), await viewer.player())
        total, results = await self._results.history(route.player, route.skip, route.size, shared)
        races = await self._history.past_races(route.player, results, await viewer.player())
        return api.History(page=route.page, size=route.size, total=total, races=races)


async def _replay(
    race: Race, linked: tuple[str | None, ...], void: tuple[int, ...], in_play: bool
) -> api.Replay:
    assert race.ended is not None
    racers = []
    for seat, (player, standing) in enumerate(zip(linked, standings(race, race.deadline), strict=True)):
        # A bot's script can run on past the end of the race.
        steps = race.racers[seat].steps[1 : standing.moves + 1]
        racer = api.ReplayRacer(
            **{field: value for field, value in asdict(standing).items() if field not in ("id", "void")},
            player=player,
            stopped_ms=race.stopped_ms(seat, standing.moves),
            void=seat in void,
            steps=[(step.ms, step.move, step.board.position.banked) for step in steps],
        )
        racers.append(racer)
        await give_way()  # A club's round can have hundreds of seats.
    return api.Replay(
        id=race.id,
        game=race.game.id,
        occasion=race.occasion,
        origin=race.started.origin,
        settings=race.settings,
        deal=race.started.deal,
        salt=race.started.salt,
        commitment=race.commitment,
        cards=list(race.cards),
        starts=race.starts,
        ended=race.ended,
        mistimed=race.mistimed,
        in_play=in_play,
        racers=racers,
    )


def deal_number(typed: str) -> int:
    """Refuses a phrase, which names no one deal: a room moves on from it to the next winnable one."""
    if (number := typed_number(typed)) is None:
        raise Refused(NotADealNumber())
    return number
