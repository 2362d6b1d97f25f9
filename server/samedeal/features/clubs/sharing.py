"""Serves the summaries that members share, and keeps their reactions to each other's results."""

from collections import defaultdict

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore
from samedeal.features.clubs.handlers import PageHandlers
from samedeal.features.clubs.rounds import RoundService
from samedeal.features.clubs.seasons import SeasonService
from samedeal.features.clubs.store import ClubStore, RoundStore
from samedeal.features.clubs.summaries import round_summary, season_summary
from samedeal.protocol import sharing as api
from samedeal.protocol.rooms import REACTIONS, NotAReaction
from samedeal.protocol.rounds import NoSuchRound, Person
from samedeal.transport.context import Service
from samedeal.transport.languages import language_named
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer


class SharingHandlers(Service):
    """Answers the requests and routes for summaries and reactions."""

    _clubs: ClubStore
    _store: RoundStore
    _rounds: RoundService
    _seasons: SeasonService
    _pages: PageHandlers
    _players: PlayerStore

    async def round_summary(self, viewer: Viewer, route: api.ReadRoundSummary) -> api.Summary:
        me, language = await viewer.player(), language_named(route.language)
        round = await self._rounds.find(route.round, me)
        club = await self._clubs.of_member(round.club or "", me)
        return api.Summary(round_summary(club, await self._pages.round_page(round, me), language, me))

    async def season_summary(self, viewer: Viewer, route: api.ReadSeasonSummary) -> api.Summary:
        club = await self._clubs.of_member(route.club, await viewer.player())
        season = await self._seasons.page(club, route.season, await self._database.now())
        return api.Summary(season_summary(club, season, language_named(route.language)))

    async def react(self, session: Session, request: api.ReactToResult) -> None:
        me = session.named()
        round = await self._rounds.find(request.round, me)
        if me not in await self._rounds.expected(round):  # Anyone can see a round whose link is still free.
            raise Refused(NoSuchRound())
        if request.emoji is not None and request.emoji not in REACTIONS:
            raise Refused(NotAReaction())
        _, finished = await self._rounds.begun_and_finished(round)
        if all(attempt.player != request.player for attempt in finished):
            raise Refused(api.NoResultYet())
        self._context.rate_limiters.chats.spend(me)
        await self._store.react(round.id, request.player, me, request.emoji)

    async def reactions(self, viewer: Viewer, route: api.ReadReactions) -> api.ResultReactions:
        round = await self._rounds.find(route.round, await viewer.player())
        stored, transfers = await self._store.reactions(round.id), await self._clubs.transfers(round.club)
        reactions = {(transfers.id_now(player), by): emoji for (player, by), emoji in stored.items()}
        profiles = await self._players.profiles(by for _, by in reactions)
        grouped = defaultdict[tuple[str, str], list[Person]](list)
        for (player, by), emoji in sorted(reactions.items(), key=lambda it: (REACTIONS.index(it[1]), it[0])):
            if profiles[by].welcome:
                grouped[player, emoji].append(Person(by, profiles[by].player.name))
        return api.ResultReactions([api.ResultReaction(*result, by) for result, by in grouped.items()])
