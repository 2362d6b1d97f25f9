"""The generated files, as they should be."""

from pathlib import Path
from typing import Final

from scripts.protocol.description import describe
from scripts.protocol.reference import reference
from scripts.protocol.typescript import typescript

ROOT: Final = Path(__file__).parents[2]


def generated() -> dict[Path, str]:
    protocol = describe()
    return {
        ROOT / "docs/reference.md": reference(protocol),
        ROOT / "client_js/src/protocol/generated.ts": typescript(protocol, ROOT / "client_js"),
    }
