"""The bytes in which finished races and their results are kept for good."""

import re
import struct
import zlib
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import Final

import msgspec

from samedeal.race.events import Entry, Event, Moved
from samedeal.race.results import Result

# Each value is too short to compress well by itself, so zlib starts from the words that they all share.
# Stored data cannot be read without exactly these bytes.
_DICTIONARY: Final = (
    b"\xa8freecell\xa8klondike\xaathoughtful\xa6medium\xa4hard\xa7delayed\xa4live\xa8numbered\xa4open"
    b"\xa5daily\xa3day\xa4ends\xa6circle\xa7retired\xa8resigned\xaaunfinished\xa4lost\x91\xa8finished"
    b"\xa7started\x8b\xa4game\xa6trigon\xa4seed\xc0\xaadifficulty\xa4easy\xa4undo\xc3\xa5hints\xc2"
    b"\xaatime_limit\xcd\x03\x84\xa5grace\xc0\xa9countdown\x03\xa8watching\xa8progress\xa6public\xc2"
    b"\xa8first_to\xc0\xa6sealed\x84\xa4kind\xa5round\xa5round\xb0\xa4club\xaa\xa5rival\xc0"
    b"\x83\xa2id\xaa\xa4name\xa0\xa4kind\xa6person\x85\xa2id\xb0ghost:\xa4name\xa0\xa4kind\xa5ghost"
    b"\xa6script\x90\xa6source\x92\xac\xc0\xa6person\xc2\xa3won\xc0\xa5ghost\xc3\xa3won"
)
_ARRAY_OF_6: Final = b"\x96"
_GAP_BYTES: Final = 8
_TRANSFER: Final = re.compile(r"(\w)(\w):(\w)>(\w)")
"""A card's rank and suit, and where it goes from and to."""

_decode_race = msgspec.msgpack.Decoder(
    tuple[dict[int, Event], bytes, bytes, list[int], str, list[str]]
).decode
_decode_result = msgspec.msgpack.Decoder(Result).decode


def pack_race(entries: Sequence[Entry]) -> bytes:
    """Leaves out the ids of commands. They only identify a resend, and would be half of the bytes.

    The rest is laid out in columns, which compress best: the events that are not moves, by their position,
    the gaps between all events, the moves' seats, their text with a star for each transfer, and each of the
    transfers' four letters.
    """
    others = {index: event for index, (_, event) in enumerate(entries) if not isinstance(event, Moved)}
    moved = [event for _, event in entries if isinstance(event, Moved)]
    gaps = [later - earlier for earlier, later in pairwise([0, *(entry.at for entry in entries)])]
    # The lowest byte of a gap is random, and the higher ones are mostly zero.
    raw = struct.pack(f"<{len(gaps)}q", *gaps)
    low, *high = (raw[byte::_GAP_BYTES] for byte in range(_GAP_BYTES))
    seats, moves = [event.seat for event in moved], ",".join(event.moves for event in moved)
    letters = list(map("".join, zip(*_TRANSFER.findall(moves), strict=True)))
    columns = others, low, b"".join(high), seats, _TRANSFER.sub("*", moves), letters
    first, *rest = map(msgspec.msgpack.encode, columns)
    return _compressed(_ARRAY_OF_6 + first, *rest)


def unpack_race(packed: bytes) -> list[Entry]:
    others, low, high, seats, starred, letters = _decode_race(_decompressed(packed))
    moves = starred.replace("*", "%s%s:%s>%s") % tuple(chain.from_iterable(zip(*letters, strict=True)))
    count, columns = len(low), low + high
    raw = bytearray(len(columns))
    for byte in range(_GAP_BYTES):
        raw[byte::_GAP_BYTES] = columns[byte * count : (byte + 1) * count]
    moved = (Moved(seat, 0, move) for seat, move in zip(seats, moves.split(","), strict=False))
    events = (others.get(index) or next(moved) for index in range(count))
    return list(map(Entry, accumulate(struct.unpack(f"<{count}q", raw)), events))


def pack_result(result: Result) -> bytes:
    return _compressed(msgspec.msgpack.encode(result))


def unpack_result(packed: bytes) -> Result:
    return _decode_result(_decompressed(packed))


def _compressed(*parts: bytes) -> bytes:
    """Each part gets a block of its own, with the codes that suit it."""
    stream = zlib.compressobj(zdict=_DICTIONARY)
    return b"".join(stream.compress(part) + stream.flush(zlib.Z_BLOCK) for part in parts) + stream.flush()


def _decompressed(packed: bytes) -> bytes:
    return zlib.decompressobj(zdict=_DICTIONARY).decompress(packed)
