"""Reviews: the move at which a finished game was lost, whether by a mistake, and what would have won."""

from samedeal.features.analysis.hints import reason_of
from samedeal.features.games import RaceArchive, game_at
from samedeal.protocol.coaching import ReadReview, Review
from samedeal.rules.notation import write_move
from samedeal.rules.record import Record, write_record
from samedeal.runtime.cache import StoredCache
from samedeal.solver import review as solver
from samedeal.transport.context import Service
from samedeal.transport.viewer import Viewer


class Reviews(Service):
    """Serves the review of a seat's game, which the solver makes once however many people ask."""

    _race_archive: RaceArchive

    def __post_init__(self) -> None:
        # Keyed by the game's record, so that a ghost shares the review of the game that it replays.
        self._reviews = StoredCache(self._database, "review", Review, size=64, seconds=7 * 86_400)

    async def review(self, viewer: Viewer, route: ReadReview) -> Review:
        standing, record = game_at(
            await self._race_archive.race(route.race, await viewer.player()), route.seat
        )
        if standing.status == "won":
            return Review("won")
        async with self._context.solver_lock(viewer.address):
            return await self._reviews.get(write_record(record), lambda: self._solve(record, viewer.address))

    async def _solve(self, record: Record, address: str) -> Review:
        self._context.rate_limiters.solver.spend(address)
        cards = record.game.deal(record.deal)
        found = await self._node.workers.run(solver.review, record.game, cards, record.moves)
        return _reply(found, record)


def _reply(found: solver.Review, record: Record) -> Review:
    line = list(map(write_move, found.line))
    if found.losing_move is None:
        return Review(found.outcome, line=line or None)
    played = write_move(record.moves[found.losing_move])
    better, reason = (None, None) if found.better is None else (line[0], reason_of(found.better))
    return Review(found.outcome, found.losing_move + 1, played, better, line, found.chance, reason)
