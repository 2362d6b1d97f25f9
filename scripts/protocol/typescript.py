"""The client's types, by way of json-schema-to-typescript."""

import json
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from samedeal.transport.openapi import REFERENCE, Schema
from scripts.protocol.description import Exchange, Protocol

_BANNER = "// Made from server/samedeal/protocol/ by `python -m scripts.protocol`. Change that, not this."


def typescript(protocol: Protocol, client: Path) -> str:
    routes = {
        where.removeprefix("GET /").replace(" /", " "): route for where, route in protocol.routes.items()
    }
    root = _object(
        {
            "requests": _object({kind: _exchange(request) for kind, request in protocol.requests.items()}),
            "routes": _object({where: _exchange(route) for where, route in routes.items()}),
            "push": {"anyOf": list(map(_named, protocol.pushes.values()))},
            "httpError": _named("HttpError"),
            "reason": {"enum": list(protocol.reasons)},
        }
    )
    schema = root | {"title": "Protocol", "components": {"schemas": _for_draft_7(protocol.shapes)}}
    options = ["--no-additionalProperties", "--style.printWidth=110", "--bannerComment", _BANNER]
    command = [
        shutil.which("node") or "node",
        "node_modules/json-schema-to-typescript/dist/src/cli.js",
        *options,
    ]
    done = subprocess.run(
        command, cwd=client, input=json.dumps(schema), stdout=subprocess.PIPE, encoding="utf-8", check=True
    )
    return done.stdout


def _exchange(exchange: Exchange) -> Schema:
    reply = _named(exchange.reply) if exchange.reply else {"tsType": "unknown"}
    return _object({"asked": _named(exchange.asked), "reply": reply})


def _object(fields: Mapping[str, Schema]) -> Schema:
    return {"type": "object", "properties": fields, "required": list(fields)}


def _named(name: str) -> Schema:
    return {"$ref": REFERENCE + name}


def _for_draft_7(schema: object) -> object:
    """The tool spells tuples the older way, and would copy a shape that has a note beside its `$ref`."""
    match schema:
        case {"prefixItems": items, **rest}:
            return {**rest, "items": _for_draft_7(items)}
        case {"$ref": reference, **rest} if rest:
            return {**rest, "allOf": [{"$ref": reference}]}
        case dict():
            return {key: _for_draft_7(value) for key, value in schema.items()}
        case list():
            return list(map(_for_draft_7, schema))
    return schema
