"""Let a request reply from the middle of its work, and go on when the next request comes."""

from collections.abc import Callable

from grader.runner.worker.request import Request

_exchange: Callable[[object], Request] | None = None


def reply_and_wait(evidence: object) -> Request:
    """Send this as the answer to the latest request, and return the next one without answering it.

    What `answer` finally returns is the answer to the last request that was taken in this way.
    Only a worker process can do this. A session in the grader's own process cannot.
    """
    assert _exchange
    return _exchange(evidence)


def connect(exchange: Callable[[object], Request]) -> None:
    """A worker calls this once, when it starts."""
    global _exchange
    _exchange = exchange
