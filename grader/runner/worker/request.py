"""What the grader can ask of a worker. Both ends know a request's fields and its answer's type."""

import json
import sys
from functools import cache
from types import GenericAlias
from typing import ClassVar, Protocol, TypeVar

import msgspec
from msgspec import Struct

from grader.runner.worker import randomness
from grader.runner.worker.submission import Submission, WrongResult
from grader.runner.worker.values import describe

Evidence_co = TypeVar("Evidence_co", covariant=True)


class Request(Struct, frozen=True):
    """A subclass lives in its topic's worker.py, and its fields are plain data."""

    PRELOADED: ClassVar[tuple[str, ...]] = ()
    """The libraries that `answer` imports. They are loaded once, and at no cost to the student."""

    def answer(self, submission: Submission) -> object:
        """Call the submission, in its worker.

        The grader accepts only evidence of the type that this method is annotated to return. The
        submission can forge any value of that type, so judge it, and trust no count in it.
        """
        raise NotImplementedError


class RequestFor(Protocol[Evidence_co]):
    """Any request whose answer has this type."""

    def answer(self, submission: Submission) -> Evidence_co: ...


class Call(Request, frozen=True):
    """Call any function on plain data. A new kind of case may need no other request."""

    module: str
    function: str
    arguments: list[object]

    def answer(self, submission: Submission) -> object:
        result = submission.find(self.module, self.function)(*self.arguments)
        return json.loads(json.dumps(result, allow_nan=False, default=_plain))


class UseSeed(Request, frozen=True):
    """Start this worker's later requests from another random state, to see what depends on it."""

    seed: int

    def answer(self, submission: Submission) -> None:
        randomness.SEED = self.seed


class Order(Struct):
    """Requests of one class on their way to a worker, and the time that they have in all."""

    module: str
    name: str
    requests: msgspec.Raw
    number: int
    """How many replies came before."""
    reload: bool
    seconds: float
    wall: float | None
    provisional: bool
    """The worker has served earlier work, so a fault will be tried again in a new one."""

    def unpacked(self) -> list[Request]:
        return _decoder(self.module, self.name).decode(self.requests)


@cache
def _decoder(module: str, name: str) -> "msgspec.json.Decoder[list[Request]]":
    return msgspec.json.Decoder(GenericAlias(list, getattr(sys.modules[module], name)))


def _plain(value: object) -> object:
    """A submission's own subclass of str or of a number counts as what it is made from."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int | float):
        return value.real
    message = f"The result holds {describe(value)}, which is not plain data. "
    raise WrongResult(message + "Return only numbers, strings, and lists or tuples of those.")


encode = msgspec.json.Encoder(enc_hook=_plain).encode
