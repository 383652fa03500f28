"""Digests, by which a rerun tells what has changed. Stored marks depend on their values."""

import hashlib
from collections.abc import Mapping

import msgspec

Files = Mapping[str, bytes]


def digest(files: Files) -> str:
    """The digest of these files' names and contents."""
    total = hashlib.sha256()
    for name in sorted(files):
        total.update(f"{name!a}{len(files[name])}:".encode() + files[name])
    return total.hexdigest()


def short_digest(value: object) -> str:
    """The digest of a value's JSON, in 16 characters."""
    data = msgspec.json.encode(value, enc_hook=str, order="deterministic")
    return digest({"": data})[:16]
