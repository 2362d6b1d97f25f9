"""docs/reference.md: a table of fields for every shape."""

import json
from collections.abc import Iterator

from samedeal.transport.openapi import Schema
from scripts.protocol.description import Exchange, Protocol, alternatives, name_in

_HEAD = """\
<!-- Made from server/samedeal/protocol/ by `python -m scripts.protocol`. Change that, not this. -->
# Reference

Every [request](#requests), [push](#pushes), [route](#routes), [shape](#shapes) and [reason](#reasons),
field by field. [The socket protocol](protocol.md) and [HTTP](http.md) say how they fit together.
A field marked ? may be left out.
"""


def reference(protocol: Protocol) -> str:
    return "\n\n".join([_HEAD.strip(), *_sections(protocol)]) + "\n"


def _sections(protocol: Protocol) -> Iterator[str]:
    yield "## Requests"
    for kind, request in protocol.requests.items():
        yield from _shape(f"`{kind}`", protocol.shapes[request.asked], taken=True)
        if request.reply:
            yield f"Its `ok` adds {_link(request.reply)}."
    yield "## Pushes"
    for kind, name in protocol.pushes.items():
        yield from _shape(f"`{kind}` push", protocol.shapes[name])
    yield "## Routes"
    for where, route in protocol.routes.items():
        yield from _shape(f"`{where}`", protocol.shapes[route.asked], taken=True)
        yield _route_terms(route)
    yield "## Shapes"
    exchanges = (*protocol.requests.values(), *protocol.routes.values())
    shown = {*protocol.pushes.values(), *(exchange.asked for exchange in exchanges)}
    for name, shape in protocol.shapes.items():
        if name not in shown:
            yield from _shape(name, shape)
    yield "## Reasons"
    rows = [(f"`{name}`", f"`{reason.code}`", reason.text) for name, reason in protocol.reasons.items()]
    yield _table(("Reason", "Code", "Text"), rows)


def _route_terms(route: Exchange) -> str:
    reply = _link(route.reply) if route.reply else "a document"
    return (
        f"Returns {reply}. Access: `{route.access}`. Limit: {f'`{route.limit}`' if route.limit else 'none'}."
    )


def _shape(title: str, shape: Schema, *, taken: bool = False) -> Iterator[str]:
    yield f"### {title}"
    if "description" in shape:
        yield shape["description"]
    is_message = "type" in shape["properties"]
    envelope = ("type", "id") if is_message and taken else ("type",)
    rows = [
        (
            f"`{name}`" + "?" * (name not in shape["required"]),
            _type(field),
            _notes(field, name in shape["required"]),
        )
        for name, field in shape["properties"].items()
        if name not in envelope
    ]
    if rows:
        yield _table(("Field", "Type", "Notes"), rows)


def _notes(field: Schema, required: bool) -> str:
    has_default = not required and field.get("default") not in (None, {})
    default = f" The default is `{json.dumps(field['default'])}`." if has_default else ""
    return " ".join((field.get("description", "") + default).split())


def _type(schema: Schema) -> str:
    return " or ".join(map(_one_type, alternatives(schema)))


def _one_type(schema: Schema) -> str:
    match schema:
        case {"$ref": _}:
            return _link(name_in(schema))
        case {"enum": values}:
            return ", ".join(f"`{value}`" for value in values)
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"items": items}:
            return f"list of {_type(items)}"
        case {"additionalProperties": values}:
            return f"map to {_type(values)}"
        case {"minimum": least, "maximum": most} if most < 2**31:
            return f"{least:,} to {most:,}"
        case {"maxLength": most}:
            return f"string of up to {most}"
    return str(schema["type"])


def _link(name: str) -> str:
    return f"[{name}](#{name.lower()})"


def _table(head: tuple[str, str, str], rows: list[tuple[str, str, str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ("---",) * 3, *rows))
