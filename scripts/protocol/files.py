"""The generated files, as they should be."""

import json
from pathlib import Path
from typing import Final

from samedeal.protocol.sharing import Phrase
from scripts.protocol.description import describe
from scripts.protocol.games import games_json
from scripts.protocol.reference import reference
from scripts.protocol.typescript import typescript

ROOT: Final = Path(__file__).parents[2]


def generated() -> dict[Path, str]:
    protocol = describe()
    reasons = {name: reason.text for name, reason in protocol.reasons.items()}
    return {
        ROOT / "docs/reference.md": reference(protocol),
        ROOT / "client_js/src/protocol/generated.ts": typescript(protocol, ROOT / "client_js"),
        ROOT / "client_js/src/protocol/reasons.json": _json(reasons),
        ROOT / "client_js/src/protocol/phrases.json": _json(list(Phrase)),
        ROOT / "client_js/src/rules/games.json": games_json(),
    }


def _json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"
