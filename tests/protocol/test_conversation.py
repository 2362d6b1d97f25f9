"""A recorded `samedeal.v1` conversation. Every release must still hold it: add to it, and never edit it.

In the recording, `$name` is a value that the server makes up, and `<int>` or `<str>` any of that type.
The server may add messages and fields.
"""

import json

import msgpack
import pytest

from tests.support.samples import DATA
from tests.support.sockets import kind_of


def filled(value, names):
    if isinstance(value, dict):
        return {key: filled(item, names) for key, item in value.items()}
    return names.get(value, value) if isinstance(value, str) else value


def matches(recorded, sent, names):
    if isinstance(recorded, dict):
        return isinstance(sent, dict) and all(
            k in sent and matches(v, sent[k], names) for k, v in recorded.items()
        )
    if isinstance(recorded, list):
        same_length = isinstance(sent, list) and len(sent) == len(recorded)
        return same_length and all(matches(*pair, names) for pair in zip(recorded, sent, strict=True))
    if recorded in ("<int>", "<str>"):
        return f"<{type(sent).__name__}>" == recorded
    if isinstance(recorded, str) and recorded.startswith("$"):
        return isinstance(sent, str) and names.setdefault(recorded, sent) == sent
    return recorded == sent


async def test_a_first_release_client_is_still_understood(start_server, wire):
    server = await start_server()
    lines = [json.loads(line) for line in (DATA / "conversation-v1.jsonl").read_text("utf-8").splitlines()]
    ends, names = {}, {}
    for line in lines:
        recorded = line["message"]
        if "from" in line:
            if line["from"] not in ends:
                ends[line["from"]] = await wire(server, hello=False)
            await ends[line["from"]].socket.send(msgpack.packb(filled(recorded, names)))
        else:
            if kind_of(recorded) == "room" and recorded["settings"]["seed"] is None:
                recorded["settings"]["watching"] = "delayed"  # The default for a ranked race since 1.2.
            end, kind = ends[line["to"]], kind_of(recorded)
            try:
                sent = await end.next(
                    kind_of(recorded), where=lambda m, r=recorded: matches(r, m, dict(names))
                )
            except TimeoutError:
                pytest.fail(f"Never sent: {line}\nOf that kind: {end.all(kind)}")
            matches(recorded, sent, names)  # Takes note of the values that the server made up.


@pytest.mark.parametrize(
    "changes", [{"type": "error"}, {"now": "0"}, {"code": "CCCCCC"}, {"seats": [0]}, {"seats": None}]
)
def test_a_message_that_differs_from_the_recording_does_not_pass_for_it(changes):
    recorded = {"type": "ok", "now": "<int>", "code": "$code", "seats": [0, 1]}
    sent = {"type": "ok", "now": 0, "code": "AAAAAA", "seats": [0, 1], "added": True}
    assert matches(recorded, sent, {"$code": "AAAAAA"})
    assert not matches(recorded, sent | changes, {"$code": "AAAAAA"})
