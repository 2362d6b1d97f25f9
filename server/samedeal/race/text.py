"""Text that players type and others read."""

import unicodedata
from typing import Final

import regex

# Emoji and several scripts need the two joiners, and the flags of regions are spelled in tag characters.
# Every other format character only hides or reorders text.
_HIDDEN: Final = regex.compile(
    r"(\U0001f3f4[\U000e0030-\U000e007a]{3,6}\U000e007f|[\u200c\u200d\s\x1c-\x1f])|[\p{Cc}\p{Cf}\p{Cs}]"
)
_LONGEST_EMOJI: Final = 10
"""In code points: a kiss, with two skin tones."""


def one_line(text: str) -> str:
    """`text` without control characters, direction overrides or stray spacing."""
    return " ".join(unicodedata.normalize("NFC", _HIDDEN.sub(r"\1", text)).split())


def characters(text: str) -> list[str]:
    """Splits text into visible characters, so that a flag is one.

    An overlong cluster counts by code point.
    """
    clusters: list[str] = regex.findall(r"\X", text)
    return [part for each in clusters for part in ([each] if len(each) <= _LONGEST_EMOJI else each)]
