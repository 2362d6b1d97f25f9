"""The check that evicts open sockets."""

from types import SimpleNamespace
from unittest import mock

from samedeal.features.accounts import scope_key
from samedeal.protocol.clubs import NoLongerInClub
from samedeal.protocol.players import Banned


def subscribe(site, player, scope):
    """Adds a session with one subscription. Returns the reasons for which that is evicted."""
    session, reasons = mock.Mock(player=player, subscriptions={}), []

    def evict(reason):
        reasons.append(type(reason))
        session.subscriptions.clear()

    session.subscriptions[object] = SimpleNamespace(scope=scope, evict=evict)
    site.context.sessions[session] = None
    return reasons


async def commands_of_a_run(site):
    redis = site.database.redis
    with mock.patch.object(redis, "execute_command", wraps=redis.execute_command) as execute:
        await site.services.accounts.access.run()
    return execute.call_count


async def test_each_subscription_is_evicted_once_with_its_own_reason(site):
    await site.database.redis.sadd(scope_key("club:1"), site.north.id, site.south.id)
    await site.moderation.ban(site.south.id, banned=True)
    member, banned, outsider = (subscribe(site, each.id, "club:1") for each in site.members[:3])
    unscoped = subscribe(site, site.east.id, None)

    for _ in range(2):
        await site.services.accounts.access.run()

    assert [member, banned, outsider, unscoped] == [[], [Banned], [NoLongerInClub], []]


async def test_reads_of_redis_do_not_grow_with_the_sockets(site):
    await site.database.redis.sadd(scope_key("club:1"), site.north.id)
    assert await commands_of_a_run(site) == 0
    for _ in range(200):
        subscribe(site, site.north.id, "club:1")
    assert await commands_of_a_run(site) == 2
