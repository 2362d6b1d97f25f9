"""The structs are the protocol's one source: all else follows from them, and they only grow."""

import ast
import copy
import string
from pathlib import Path

import msgspec
import pytest

import samedeal
from samedeal.protocol.registry import REASONS
from scripts.protocol.compatibility import breaks
from scripts.protocol.description import Protocol, describe
from scripts.protocol.files import generated
from tests.support.samples import DATA

NOW = describe()
REMOVED = set()
"""The deliberate breaks since the last release. Each has its upgrade step in the changelog."""


def test_no_generated_file_is_stale():
    stale = [path.name for path, text in generated().items() if path.read_text("utf-8") != text]
    assert not stale, "Run python -m scripts.protocol"


def test_every_released_protocol_has_only_been_added_to_but_for_the_listed_removals():
    releases = [
        msgspec.json.decode(path.read_bytes(), type=Protocol) for path in DATA.glob("protocol-*.json")
    ]
    assert releases
    assert {each for released in releases for each in breaks(released, NOW)} == REMOVED


def field(protocol, shape, name):
    return protocol.shapes[shape]["properties"][name]


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda p: p.requests.pop("kick"), "kick is gone"),
        (lambda p: p.pushes.pop("stuck"), "stuck is gone"),
        (lambda p: p.reasons["room_full"].params.clear(), "room_full"),
        (lambda p: p.shapes["Standing"]["properties"].pop("down"), "racers[].down is gone"),
        (lambda p: p.shapes["Standing"]["required"].remove("down"), "may now be missing"),
        (lambda p: p.shapes["Join"]["required"].append("tab"), "join.tab is now required"),
        (lambda p: field(p, "Standing", "ms").update(type="string"), "changed its type"),
        (lambda p: field(p, "Member", "wins").update(anyOf=[{"type": "integer"}, {"type": "null"}]), "null"),
        (lambda p: field(p, "AddBot", "speed")["enum"].pop(), "lost a value"),
        (lambda p: field(p, "Chat", "text").update(maxLength=10), "other bounds"),
        (lambda p: field(p, "Ready", "ready").update(default=False), "another default"),
        (lambda p: setattr(p.routes["GET /api/rooms"], "access", "player"), "closed to some"),
    ],
)
def test_a_change_that_is_no_addition_is_caught(change, error):
    changed = copy.deepcopy(NOW)
    change(changed)
    assert error in "\n".join(breaks(NOW, changed))


def test_no_two_shapes_or_reasons_share_a_name():
    assert len(NOW.reasons) == len(REASONS)
    assert [name for name in NOW.shapes if not name.isalnum()] == []


@pytest.mark.parametrize("name", NOW.reasons)
def test_a_reason_s_text_uses_its_fields_and_no_others(name):
    reason = NOW.reasons[name]
    assert {part[1] for part in string.Formatter().parse(reason.text)} - {None} == set(reason.params)


def test_the_server_refuses_with_reasons_and_never_with_bare_text():
    root, bare = Path(samedeal.__file__).parent, []
    for path in (
        path for part in ("race", "runtime", "transport", "features") for path in (root / part).rglob("*.py")
    ):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            match call:
                case ast.Call(
                    ast.Name("Refused" | "IllegalMove" | "Unreadable"), [ast.Constant() | ast.JoinedStr(), *_]
                ):
                    bare.append(f"{path.name}:{call.lineno}")
    assert bare == []
