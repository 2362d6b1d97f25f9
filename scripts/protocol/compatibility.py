"""Whether the protocol has only been added to since a release.

`python -m scripts.protocol.compatibility > tests/data/protocol-VERSION.json` records a release.
"""

import sys
from collections.abc import Iterator

import msgspec

from samedeal.transport.openapi import Schema
from scripts.protocol.description import Protocol, alternatives, describe

_FLOORS = ("minimum", "minLength", "minItems")
_CEILINGS = ("maximum", "maxLength", "maxItems")


def breaks(released: Protocol, now: Protocol) -> list[str]:
    """What a program written against `released` could trip over."""
    shapes, found = _Comparison(released, now), list[str]()
    for were, are in ((released.requests, now.requests), (released.routes, now.routes)):
        for name, was in were.items():
            if name not in are or are[name].access not in (was.access, "public"):
                found.append(f"{name} is gone, or closed to some")
                continue
            found += shapes.compare_named(name, was.asked, are[name].asked, taken=True)
            if was.reply is not None:
                found += shapes.compare_named(f"{name} reply", was.reply, are[name].reply, taken=False)
    for name, shape in released.pushes.items():
        found += shapes.compare_named(name, shape, now.pushes.get(name), taken=False)
    for name, reason in released.reasons.items():
        kept = now.reasons.get(name)
        if kept is None or kept.code != reason.code or set(reason.params) - set(kept.params):
            found.append(f"the reason {name} has changed")
    return found


class _Comparison:
    def __init__(self, released: Protocol, now: Protocol) -> None:
        self._released = released
        self._now = now

    def compare_named(self, where: str, old: str, new: str | None, *, taken: bool) -> Iterator[str]:
        if new is None:
            yield f"{where} is gone"
        else:
            yield from self._compare(where, self._released.shapes[old], self._now.shapes[new], taken)

    def _compare(self, where: str, old: Schema, new: Schema, taken: bool) -> Iterator[str]:
        """The server must take all that it took, and give no type that it did not give."""
        olds, news = _by_kind(self._released, old), _by_kind(self._now, new)
        # A new tagged shape, like a new word in a list, is an addition that clients are told to expect.
        strangers = set() if taken else {kind for kind in news.keys() - olds.keys() if " " not in kind}
        for kind in sorted((olds.keys() - news.keys()) | strangers):
            yield f"{where} has changed its type: {kind}"
        for kind in sorted(olds.keys() & news.keys()):
            yield from self._compare_alike(where, olds[kind], news[kind], taken)

    def _compare_alike(self, where: str, old: Schema, new: Schema, taken: bool) -> Iterator[str]:
        if "enum" in new and ("enum" not in old or set(old["enum"]) - set(new["enum"])):
            yield f"{where} has lost a value"
        if any(new[bound] > old.get(bound, float("-inf")) for bound in _FLOORS if bound in new) or any(
            new[bound] < old.get(bound, float("inf")) for bound in _CEILINGS if bound in new
        ):
            yield f"{where} has other bounds"
        were, are = set(old.get("required", ())), set(new.get("required", ()))
        for name in sorted(are - were if taken else were - are):
            yield f"{where}.{name} {'is now required' if taken else 'may now be missing'}"
        for name, field in old.get("properties", {}).items():
            if (kept := new["properties"].get(name)) is None:
                yield f"{where}.{name} is gone"
                continue
            if taken and _default(kept) != _default(field):
                yield f"{where}.{name} has another default"
            yield from self._compare(f"{where}.{name}", field, kept, taken)
        for inner, kept in zip(_contents(old), _contents(new), strict=False):
            yield from self._compare(f"{where}[]", inner, kept, taken)


def _by_kind(protocol: Protocol, schema: Schema) -> dict[str, Schema]:
    kinds: dict[str, Schema] = {}
    for option in map(protocol.resolved, alternatives(schema)):
        tag = option.get("properties", {}).get("kind", {}).get("enum", [])
        kinds[option.get("type", "string") + (f" {tag[0]}" if len(tag) == 1 else "")] = option
    return kinds


def _default(field: Schema) -> bytes:
    """As JSON, since a tuple comes back from a release's file as a list."""
    return msgspec.json.encode(field.get("default"))


def _contents(schema: Schema) -> list[Schema]:
    inner = [*schema.get("prefixItems", ()), schema.get("items"), schema.get("additionalProperties")]
    return [each for each in inner if isinstance(each, dict)]


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.encode(describe()))
