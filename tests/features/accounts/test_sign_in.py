"""A new device signs in with the approval of an old one."""

from unittest import mock

import pytest

from samedeal.features.accounts.sign_in import LIFETIME_S, MOST_REQUESTS


@pytest.fixture
async def node(start_node):
    return await start_node()


async def player_of(node, token):
    player = (await node.get("/session", {"Samedeal-Token": token})).json()["player"]
    return player and player["name"]


async def is_asked(node, socket):
    return (await node.get("/api/sign-ins", {"Samedeal-Token": socket.me["token"]})).json()["waiting"]


async def test_the_token_works_only_once_its_number_is_typed_by_that_player(node, start_node, wire):
    north, south = await wire(await start_node(), name="North"), await wire(node, name="south")
    phone = await wire(node)
    asked, strangers = (
        await phone.ok("ask_sign_in", name=" north"),
        await south.ok("ask_sign_in", name="north"),
    )
    number = asked["number"]
    assert (asked["name"], await is_asked(node, north), await is_asked(node, south)) == ("North", True, False)

    assert await south.refusal("approve_sign_in", number=number) == "not_found"
    assert (await phone.ask("approve_sign_in", number=number))["reason"] == "name_first"
    for wrong in ("", "?", number[:5], number + "0"):
        assert await north.refusal("approve_sign_in", number=wrong) == "not_found"
    assert await phone.refusal("hello", token=asked["token"]) == "unknown_token"

    # As a Japanese keyboard types it, and then as a resend.
    for typed in ("".join(chr(0xFF10 + int(digit)) for digit in number), f"{number[:3]} {number[3:]}"):
        await north.ok("approve_sign_in", number=typed)
    assert [await player_of(node, each["token"]) for each in (asked, strangers)] == ["North", None]
    assert (await north.ok("check_recovery", recovery=north.me["recovery"]))["works"]

    await north.ok("approve_sign_in", number=strangers["number"])
    assert not await is_asked(node, north)


async def test_a_request_ends_with_time_or_with_newer_ones(node, wire, database):
    north, phone = await wire(node, name="north"), await wire(node)
    oldest, *_, newest = [await phone.ok("ask_sign_in", name="north") for _ in range(MOST_REQUESTS + 1)]
    assert await north.refusal("approve_sign_in", number=oldest["number"]) == "not_found"

    later = await database.now() + LIFETIME_S * 1000
    with mock.patch.object(database, "now", mock.AsyncMock(return_value=later)):
        assert await north.refusal("approve_sign_in", number=newest["number"]) == "not_found"
        assert not await is_asked(node, north)
    assert await player_of(node, newest["token"]) is None


async def test_nobody_can_ask_for_a_player_who_is_unknown_or_banned(node, wire):
    north, phone = await wire(node, name="north"), await wire(node)
    await node.services.admin.moderation.ban(north.me["player"]["id"], banned=True)
    for name in ("north", "nobody", ""):
        assert await phone.refusal("ask_sign_in", name=name) == "not_found"
