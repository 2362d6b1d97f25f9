"""Room codes, which people read out and type."""

import re
import unicodedata
from typing import Final

from samedeal.errors import Refused
from samedeal.protocol.rooms import NoSuchRoom

ALPHABET: Final = "34679ACDEFHJKMNPQRTWXY"
"""Leaves out characters that are easily confused: 0 O, 1 I L, 2 Z, 5 S, 8 B, U V, and G, which looks like 6.
"""
LENGTH: Final = 6

_IN_LINK: Final = re.compile(r"/R/(\w+)")
_CODE: Final = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")


def read_code(typed: str) -> str:
    """The code in what a player typed or pasted: any case, spaced out, or a whole invite link."""
    text = unicodedata.normalize("NFKC", typed).upper()
    links = _IN_LINK.findall(text)
    code = links[-1] if links else re.sub(r"[\W_]", "", text)
    if not _CODE.fullmatch(code):
        raise Refused(NoSuchRoom())
    return code
