"""Text that players type and others read."""

import unicodedata
from typing import Final

# Emoji and several scripts need these two joiners. Every other format character only hides or reorders text.
_JOINERS: Final = "\u200c\u200d"


def one_line(text: str) -> str:
    """`text` without control characters, direction overrides or stray spacing."""
    kept = (
        c for c in text if c.isspace() or c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
