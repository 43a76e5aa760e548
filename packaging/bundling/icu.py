"""Cuts the ICU data that Qt brings down to what sorting, case and time zones need.

Qt has its own locale data, and Python decodes the user's files. The data is one archive of items,
which ICU lets an application choose among: a header, a count, a sorted list of (name, item)
offsets, the names, and then the items.
"""

import re
import struct
from collections.abc import Mapping

from bundling import BundleError

_SIGNATURE = b"\xda\x27"
_FORMAT, _FORMAT_AT = b"CmnD", 12
_ALIGNMENT = 16
_UNUSED = re.compile(
    r"(brkitr|curr|lang|rbnf|region|translit|unit|zone)/.*"  # Word breaks, and names for things.
    r"|[^/]+\.(cnv|spp|cfu)|unames\.icu"  # Old encodings, checks on host names, character names.
    r"|(?!en[._]|res_)[a-z]{2,3}(_\w+)?\.res"  # How each language writes dates and numbers.
)


def slimmed(archive: bytes) -> bytes:
    header, items = read_archive(archive)
    kept = [name for name in items if not _UNUSED.fullmatch(name.partition("/")[2])]
    return write_archive(header, {name: items[name] for name in kept})


def read_archive(archive: bytes) -> tuple[bytes, dict[str, bytes]]:
    if archive[2:4] != _SIGNATURE or not archive.startswith(_FORMAT, _FORMAT_AT):
        raise BundleError("Qt's ICU data is not in the expected format.")
    (header_size,) = struct.unpack_from("=H", archive)
    body = archive[header_size:]
    (count,) = struct.unpack_from("=I", body)
    offsets = struct.unpack_from(f"={2 * count}I", body, 4)
    names = [body[at : body.index(0, at)].decode() for at in offsets[::2]]
    starts = offsets[1::2]
    items = [body[a:b] for a, b in zip(starts, [*starts[1:], len(body)], strict=True)]
    return archive[:header_size], dict(zip(names, items, strict=True))


def write_archive(header: bytes, items: Mapping[str, bytes]) -> bytes:
    names = [name.encode() + b"\0" for name in items]
    name_at = 4 + 8 * len(items)
    item_at = first_item = _aligned(name_at + sum(map(len, names)))
    listing = struct.pack("=I", len(items))
    padded = [item.ljust(_aligned(len(item)), b"\0") for item in items.values()]
    for name, item in zip(names, padded, strict=True):
        listing += struct.pack("=II", name_at, item_at)
        name_at, item_at = name_at + len(name), item_at + len(item)
    return b"".join([header, (listing + b"".join(names)).ljust(first_item, b"\0"), *padded])


def _aligned(size: int) -> int:
    return -(-size // _ALIGNMENT) * _ALIGNMENT
