"""A server that starts while its machine's clock is wrong."""

from tests.faults.test_clock import NOON, SAMPLE, YEAR, machine  # noqa: F401
from tests.support.clubs import DAY, HOUR
from tests.support.sockets import play_all, start_race
from tests.support.waiting import wait_until

QUICK = {"ROUTINE_SCALE": 0.2, "NODE_SILENCE_MS": 2000}


async def club_with_a_round(pi):
    club = await pi.found_club()
    round = (await pi.north.request("open_round", club=club, closes=NOON + DAY))["round"]
    await wait_until(lambda: pi.jobs()[f"round {round}"] > NOON + HOUR)
    return club, round


async def test_a_start_a_year_ahead_closes_nothing_and_is_undone_when_the_clock_returns(machine):  # noqa: F811
    pi = await machine(**QUICK)
    club, round = await club_with_a_round(pi)
    lobby = await pi.north.create_room()
    await pi.north.leave()
    await pi.server.stop()
    pi.set_clock(YEAR)
    await pi.server.start()
    await pi.time_is(YEAR)
    await play_all(pi.north, await pi.sealed_race())
    await wait_until(lambda: pi.board("period=day"))

    pi.set_clock(0)
    await pi.time_is(0)
    await play_all(pi.north, await pi.sealed_race())
    today, _ = await pi.history(2)

    async def has_only_today():
        return await pi.board("period=day") == [today["ms"]]

    await wait_until(has_only_today)
    await wait_until(lambda: pi.jobs()[f"rhythm {club}"] == NOON + 6 * HOUR)
    await wait_until(lambda: pi.jobs()["backup "] == NOON + 16 * HOUR)
    assert not (await pi.get(f"rounds/{round}"))["closed"]
    await pi.north.join(lobby)


async def test_a_machine_that_was_off_for_a_year_catches_up_once_its_clock_has_stood(machine):  # noqa: F811
    pi = await machine(**QUICK, CLOCK_TRIAL_MS=2000)
    club, round = await club_with_a_round(pi)
    await pi.server.stop()
    pi.set_clock(YEAR)
    await pi.server.start()
    await wait_until(lambda: pi.jobs()[f"rhythm {club}"] > NOON + YEAR and f"round {round}" not in pi.jobs())
    assert (await pi.get(f"rounds/{round}"))["closed"]


async def test_a_race_across_a_reboot_does_not_rank_and_one_across_a_restart_does(machine):  # noqa: F811
    pi = await machine()
    for number, rebooted in enumerate([False, True], start=1):
        await start_race(pi.north, seed=SAMPLE.deal)
        await pi.north.play(SAMPLE.moves[0])
        if rebooted:
            with pi.redis() as client:  # As if the monotonic timer had begun again, after a minute's outage.
                for member in client.zrange("samedeal:clock:anchors", 0, -1):
                    client.zincrby("samedeal:clock:anchors", -60_000, member)
        await pi.server.restart()
        await play_all(pi.north, SAMPLE.moves[1:])
        assert (await pi.history(number))[0]["mistimed"] == rebooted
