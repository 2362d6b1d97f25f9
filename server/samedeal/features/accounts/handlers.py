"""Saying who you are."""

from samedeal.errors import Refused
from samedeal.features.accounts.changes import PlayerService
from samedeal.features.accounts.store import PlayerStore
from samedeal.protocol import players as api
from samedeal.transport.context import Context
from samedeal.transport.session import Session
from samedeal.transport.viewer import TOKEN_COOKIE, Viewer


class PlayerHandlers:
    def __init__(self, context: Context, players: PlayerStore) -> None:
        self._context = context
        self._players = players
        self._names = context.rate_limiters.names

    async def hello(self, session: Session, request: api.Hello) -> api.Welcome:
        if session.player is not None:
            raise Refused(api.AlreadyNamed())
        player = token = recovery = None
        if request.token is not None:
            player = await self._players.identify(request.token)
        elif request.recovery is not None:
            self._names.spend(session.address)
            if redeemed := await self._players.redeem(request.recovery, request.once):
                player, token, recovery = redeemed
            else:
                player, token = await self._players.recover(request.recovery)
        elif request.name is not None:
            self._names.spend(session.address)
            player, token, recovery = await self._players.register(request.name, request.bot, request.once)
        session.greeted(None if player is None else player.id)
        shown = None if player is None else api.Player(player.id, player.name)
        node, build = self._context.node, self._context.pages.build
        return api.Welcome(shown, token, recovery, node.clock.now(), build, node.heartbeat.alone)

    async def rename(self, session: Session, request: api.Rename) -> api.Renamed:
        id = session.named()
        self._names.spend(session.address)
        async with PlayerService(self._context).to(id, wait=False):
            player = await self._players.rename(id, request.name)
        return api.Renamed(api.Player(id, player.name))

    async def new_recovery(self, session: Session, request: api.NewRecovery) -> api.Recovery:
        return api.Recovery(await self._players.new_recovery(session.named()))

    async def check_recovery(self, session: Session, request: api.CheckRecovery) -> api.RecoveryChecked:
        return api.RecoveryChecked(await self._players.has_recovery(session.named(), request.recovery))

    async def read_session(self, viewer: Viewer, route: api.ReadSession) -> api.Remembered:
        if (id := await viewer.player()) is None:
            return api.Remembered(None, None)
        return api.Remembered(await self._shown(id), viewer.token)

    async def keep_session(self, viewer: Viewer, route: api.KeepSession) -> api.SessionKept:
        assert viewer.token is not None
        old = viewer.cookie_token
        viewer.cookies[TOKEN_COOKIE] = viewer.token
        player = await self._shown(await viewer.named())
        return api.SessionKept(player, viewer.token, None if old == viewer.token else old)

    async def _shown(self, id: str) -> api.Player:
        return api.Player(id, (await self._players.get(id)).name)
