"""The result record as JSON."""

import msgspec

from grader.record import Result


def to_json(result: Result) -> bytes:
    return msgspec.json.encode(result) + b"\n"
