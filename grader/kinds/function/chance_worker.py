"""Call a function that draws at random many times, and report its outcomes."""

import io
import os
import random
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from time import process_time

import msgspec
from msgspec import Raw, Struct

from grader.authoring import Request, Submission, allow_recursion, seconds_left
from grader.kinds.function.work_worker import steps_per_call
from grader.kinds.function.worker import CallFunction, packed_argument, packed_result
from grader.values import effects, features
from grader.values.exceptions import classes_of, counts_as, required_exception
from grader.values.packing import unpacked
from grader.values.structures import Described

MIN_DRAWS = 250
MAX_DRAWS = 64_000
MAX_BYTES = 600_000
"""Of the different outcomes, each of which must be sent and measured."""
BYTES_OF_AN_OUTCOME = 16
"""What an outcome costs beyond its text."""
COUNTED_DRAWS = 100
TRIAL_DRAWS = 1_000
TRIAL_SHARE = 32
"""The trial takes at most one step in so many of those that the sample may take."""
CLOCK_SHARE = 3
"""The backstop for work that no step shows: a sample may take one part in so many of the time left."""
WATCHED_DRAWS = 50
"""In so many calls, the arguments are checked for changes."""
MAX_SHUFFLED = 1_000
UNCHANGEABLE = (int, float, str, bytes, type(None))


class Watch(Struct, frozen=True):
    """What belongs to an outcome, besides the result."""

    arguments: bool
    printed: bool
    raises: tuple[str, ...]


class Sample(Struct):
    """Each outcome, packed, with how often it came up."""

    outcomes: list[tuple[Raw, int]]
    changed: dict[str, tuple[object, object]]
    """An argument that some call changed, before and after that call."""


class Summary(Struct):
    """What the solution's outcomes come to. It is far smaller than they are."""

    draws: int
    tallies: list[features.Tally]
    start: list[features.Measure]
    changes_arguments: bool
    raises: tuple[str, ...]


class Draw(Request, frozen=True):
    """Take a sample of a submission's outcomes."""

    call: CallFunction
    watch: Watch
    work: int

    def answer(self, submission: Submission) -> Sample:
        drawer = _Drawer(self.call, self.watch, submission)
        draws = drawer.affordable(self.work)
        with _seeded(1):
            counts = drawer.sample(draws)
        return Sample([(Raw(data), times) for data, times in counts.items()], drawer.changed)


class Summarise(Request, frozen=True):
    """Take a sample of the solution's outcomes, and count their features."""

    call: CallFunction
    watch: Watch
    work: int
    unordered: bool

    def answer(self, submission: Submission) -> Summary:
        drawer = _Drawer(self.call, self.watch, submission)
        start = drawer.start()
        draws = drawer.affordable(self.work)

        def measured(counts: Counter[bytes]) -> features.Weighted:
            outcomes = [(unpacked(msgspec.json.decode(data)), n) for data, n in counts.items()]
            return [(features.features_of(one, start, self.unordered), n) for one, n in outcomes]

        with _seeded(2):
            sample = measured(drawer.sample(draws))
            pilot = measured(drawer.sample(max(draws // 8, MIN_DRAWS)))
        tallies = features.tallies(pilot, sample)
        return Summary(draws, tallies, start, bool(drawer.changed), tuple(drawer.raises))


class _Drawer:
    """Makes one call again and again, each time with new arguments."""

    def __init__(self, call: CallFunction, watch: Watch, submission: Submission) -> None:
        allow_recursion(effects.RECURSION)
        self._call = call
        self._watch = watch
        self._submission = submission
        self._function, self._scope = call.find(submission)
        self._first = call.make_arguments(self._scope)
        self._mutable = [
            key for key, one in self._first.items() if not isinstance(one, UNCHANGEABLE)
        ]
        self._output = io.StringIO()
        self._to_watch = 0
        self.changed: dict[str, tuple[object, object]] = {}
        self.raises = list(watch.raises)

    def start(self) -> list[features.Measure]:
        """The items of the first argument that could be shuffled."""
        for value in self._first.values():
            if isinstance(value, list | tuple | str) and len(value) <= MAX_SHUFFLED:
                return features.items_of(unpacked(packed_argument(value)))
        return []

    def affordable(self, work: int) -> int:
        """How many draws fit in so many steps. It is settled beforehand, as the bound requires."""
        self._draw(1)  # The first call may import a library.
        with _seeded(0), redirect_stdout(self._output):
            steps = steps_per_call(self._encoded, COUNTED_DRAWS, work // MIN_DRAWS)
            tried = min(1 + int(work / TRIAL_SHARE / steps), TRIAL_DRAWS)
            began = process_time()
            trial = self._draw(tried)
            seconds = (process_time() - began) / tried
        size = sum(len(data) + BYTES_OF_AN_OUTCOME for data in trial) / tried
        draws = MAX_DRAWS
        while draws > MIN_DRAWS:
            is_in_time = draws * seconds <= seconds_left() / CLOCK_SHARE
            if draws * steps <= work and draws * size <= MAX_BYTES and is_in_time:
                break
            draws //= 2
        return draws

    def sample(self, draws: int) -> Counter[bytes]:
        """How often each outcome comes up. The first draws also show whether arguments change."""
        self._to_watch = WATCHED_DRAWS
        return self._draw(draws)

    def _draw(self, draws: int) -> Counter[bytes]:
        with redirect_stdout(self._output):
            return Counter(self._encoded() for _ in range(draws))

    def _encoded(self) -> bytes:
        return msgspec.json.encode(packed_result(self._outcome()))

    def _outcome(self) -> object:
        given = self._first
        if self._mutable:
            given = self._call.make_arguments(self._scope)
        before = {}
        if self._to_watch:
            self._to_watch -= 1
            before = {key: packed_argument(given[key]) for key in self._mutable}
        self._output.seek(0)
        self._output.truncate()
        result = self._result(given)
        for key, data in before.items():
            if (after := packed_argument(given[key])) != data:
                self.changed[key] = data, after
        if not (self._watch.arguments or self._watch.printed):
            return result
        observed: list[object] = []
        if self._watch.arguments:
            observed += [given[key] for key in self._mutable]
        if self._watch.printed:
            observed.append("\n".join(map(str.rstrip, self._output.getvalue().splitlines())))
        if result is not None or not observed:
            observed.append(result)
        if len(observed) == 1:
            return observed[0]
        return tuple(observed)

    def _result(self, given: dict[str, object]) -> object:
        try:
            result = self._call.call(self._function, given)
            if isinstance(result, Iterator):
                return self._call.run(lambda: result, self._submission).value
            return result
        except (NotImplementedError, MemoryError):
            raise
        except Exception as error:
            if name := self._as_outcome(error):
                return Described(f"a {name} that is raised")
            raise

    def _as_outcome(self, error: Exception) -> str | None:
        """The class that the exception counts as, or None if it is a bug."""
        classes = classes_of(error)
        for name in self.raises:
            if counts_as(classes, name):
                return name
        on_purpose = effects.is_raised_on_purpose(error, self._submission)
        required = required_exception(classes, on_purpose, ())
        if required:
            self.raises.append(required)
        return required


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Make the draws repeatable, also those of `secrets` and of numpy's `default_rng()`."""
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed)
    entropy = random.Random(f"entropy {seed}")
    vars(random)["_urandom"] = entropy.randbytes  # SystemRandom reads this, and both use that.
    try:
        yield
    finally:
        vars(random)["_urandom"] = os.urandom
