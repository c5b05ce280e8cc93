"""Seeded damage to files that were good."""

import json
import struct

from tests.campaigns.test_odd_values import ODD
from tests.guards.awkward import BROKEN, MARKUP
from tests.guards.heavy import chunk

VALUES = [*ODD, *BROKEN, MARKUP, 0.01, 0.5, 999_999, -999_999, 10**400, float("nan"), float("inf"), "1e999", "²", "٣"]
SCRAPS = [b"\0", b"\xff" * 4, b"\x7f\xff\xff\xff", bytes(4), b'"', b",", b";", b"\n", b"\r", b"\t", b"-", b"[", b"{"]
SCRAPS += [b"9" * 5_000, b"1e999", b"nan", "²".encode(), b"\xef\xbb\xbf", b"\xed\xa0\x80", b":", b"(", b"x" * 140_000]


def mangled(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 5])):
        # Headers are at the start, and a zip's are at the end.
        size = len(data)
        at = chance.choice(
            [chance.randint(0, size), chance.randint(0, min(size, 200)), size - chance.randint(0, min(size, 200))]
        )
        scrap = chance.choice([chance.randbytes(1), chance.choice(SCRAPS), data[chance.randint(0, size) :][:40]])
        data[at : at + chance.choice([0, *[len(scrap)] * 4, 1, 30, size])] = scrap
    return bytes(data)


def mangled_png(data, chance):
    """One chunk, with a right checksum, so that the damage is read."""
    chunks, at = [], 8
    while at < len(data):
        (size,) = struct.unpack_from(">I", data, at)
        chunks.append([data[at + 4 : at + 8], data[at + 8 : at + 8 + size]])
        at += size + 12
    victim = chance.choice(chunks)
    victim[1] = mangled(victim[1], chance)
    return data[:8] + b"".join(chunk(*each) for each in chunks)


def _holders(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _holders(value[key])


def mangled_json(data, chance):
    """Mostly still JSON, with an odd value or a missing one."""
    if chance.random() < 0.2:
        return mangled(data, chance)
    return json.dumps(with_an_odd_value(json.loads(data), chance)).encode()


def with_an_odd_value(document, chance):
    holder, key = chance.choice(list(_holders(document)))
    holder[key] = chance.choice(VALUES)
    if chance.random() < 0.1:
        del holder[key]
    return document
