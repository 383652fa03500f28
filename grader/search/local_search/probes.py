"""Find the misconception behind a failure, by running the program on some more inputs.

One small failure fits many mistakes. So each misconception is a changed rule or a changed model of
the probabilities, and it must explain every probe. Each function returns all that do, with None
for right code.
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TypeVar

from grader.authoring import Diagnosis, Fault, Session, Violation, replace
from grader.search.common import frequencies
from grader.search.common.run_worker import Group
from grader.search.common.runs import Rule, first_violation
from grader.search.local_search import diagnoses, rules, step_models
from grader.search.local_search.landscape_check import LandscapeCheck
from grader.search.local_search.rules import LandscapeTable
from grader.worlds.landscapes import Line

Fitting = list[Diagnosis | None]
Probe = TypeVar("Probe", bound=LandscapeCheck)
TRIALS = 600
STAIRS = (1, 1, 2, 2, 3, 3, 4, 4, 5, 0)
PLATEAU = (1, 4, 4, 4, 2)


def probe(case: Probe, values: Sequence[float], starts: Group, **keys: object) -> Probe:
    plain = {"reach": 1, "queens": None, "trials": 1, "seed": 0}
    return replace(case, values=tuple(values), starts=starts, **(plain | keys))


def by_rules(
    probes: Sequence[Probe],
    theories: Mapping[Diagnosis, Callable[[Probe], Rule]],
    session: Session,
) -> Fitting:
    fitting: Fitting = [None, *theories]
    for one in probes:
        run = one.runs(session)[0][0]
        for name in [*fitting]:
            if name:
                found = first_violation(run, theories[name](one))
            else:
                found = first_violation(run, one.rule())
            if not found:
                continue
            # A run that was cut off did not stop of its own accord.
            at_cut_off = found[0] == len(run) and len(run) > one.budget
            if not at_cut_off:
                fitting.remove(name)
        if not fitting:
            break
    return fitting


def by_counts(probes: Sequence[LandscapeCheck], session: Session) -> Fitting:
    fitting: Fitting = [*probes[0].models()]
    for one in probes:
        runs = one.runs(session)
        rule = one.rule()
        models = one.models()
        broken = {found[1].rule for run, _ in runs if (found := first_violation(run, rule))}
        if broken - {"refused_move", "not_in_pool"}:
            return []
        for name in [*fitting]:
            steps = (step_models.counted(runs, models[name], n) for n in range(1, one.longest()))
            if any(frequencies.misfits(counts, frequencies.CLOSE) for counts in steps):
                fitting.remove(name)
    return fitting


def _hills(case: Probe, starts: Group, **keys: object) -> list[Probe]:
    """Make probes on landscapes with no ties."""
    random = Random(0)
    return [probe(case, random.sample(range(1, 16), 15), starts, **keys) for _ in range(12)]


def _upside_down(one: LandscapeCheck) -> LandscapeTable:
    return LandscapeTable(Line([-value for value in one.values], one.reach))


class _FirstHigher(LandscapeTable):
    """A landscape in which the only neighbour is the first higher one, if there is one."""

    def _around(self, state: int) -> dict[int, float]:
        around = super()._around(state)
        return next(({to: v} for to, v in around.items() if v > self.value(state)), around)


class _WithOldBeam(LandscapeTable):
    def pool(self, beam: Group) -> dict[int, float]:
        return super().pool(beam) | {state: self.value(state) for state in beam}


class _WithoutOldBeam(LandscapeTable):
    def pool(self, beam: Group) -> dict[int, float]:
        return {state: v for state, v in super().pool(beam).items() if state not in beam}


def steepest(case: LandscapeCheck, session: Session) -> Fitting:
    def climb(one: LandscapeCheck, table: LandscapeTable | None = None, more: int = 0) -> Rule:
        return rules.climbing(table or one.table, one.starts[0], max(cap(one) + more, 0), True)

    def cap(one: LandscapeCheck) -> int:
        return int(one.as_data().get("sideways", 0))

    level = [probe(case, PLATEAU, (0,), sideways=sideways) for sideways in (0, 2, 3)]
    stairs = [probe(case, STAIRS, (0,), sideways=sideways) for sideways in (1, 2, 3)]
    theories: dict[Diagnosis, Callable[[LandscapeCheck], Rule]] = {
        diagnoses.NOT_RESET: lambda p: rules.climbing(p.table, p.starts[0], cap(p), True, False),
        diagnoses.ONE_MORE: lambda p: climb(p, more=1),
        diagnoses.ONE_FEWER: lambda p: climb(p, more=-1),
        diagnoses.NO_SIDEWAYS: lambda p: climb(p, more=-cap(p)),
        diagnoses.ENDLESS_SIDEWAYS: lambda p: climb(p, more=p.budget),
        diagnoses.LOWEST: lambda p: climb(p, _upside_down(p)),
        diagnoses.FIRST_HIGHER: lambda p: climb(p, _FirstHigher(p.spec.build())),
    }
    return by_rules([*level, *stairs, *_hills(case, (7,), reach=3, sideways=0)], theories, session)


def restarts(case: LandscapeCheck, session: Session) -> Fitting:
    def latest_end(one: LandscapeCheck) -> Rule:
        def rule(run: Sequence[Group], n: int) -> Violation | None:
            ends = [{*group} for group in run] == [*map(one.table.tops, one.starts)]
            if ends:
                return None
            return Violation("", "")

        return rule

    return by_rules(_hills(case, (2, 12, 7, 0)), {diagnoses.LAST_CLIMB: latest_end}, session)


def uphill(case: LandscapeCheck, session: Session) -> Fitting:
    lines = (2, 9, 1, 2, 3, 0, 4), (5, 1, 7, 2, 3, 9, 0)
    return by_counts([probe(case, line, (3,), reach=3, trials=100) for line in lines], session)


def annealing(case: LandscapeCheck, session: Session) -> Fitting:
    inputs = ((3, 5, 4), (4, 0.5)), ((4, 5, 6), (0.5,)), ((7, 5, 3), (3,)), ((4, 5, 4), (1.5,))
    probes = [probe(case, line, (1,), temperatures=heat, trials=TRIALS) for line, heat in inputs]
    fitting = by_counts(probes, session)
    # Many slips take every move. Only a reversed sign makes the exponent of a drop huge.
    if fitting == [diagnoses.ALWAYS] and overflows(case, 1, session):
        return [diagnoses.SIGN]
    return fitting


def overflows(case: LandscapeCheck, start: int, session: Session) -> bool:
    """Whether one very cold step overflows: uphill from 0, or downhill from 1."""
    try:
        probe(case, (0, 1), (start,), temperatures=(1e-6,)).runs(session)
    except Fault as fault:
        if fault.rule != "OverflowError":
            raise
        return True
    return False


def best_of_pool(case: LandscapeCheck, session: Session) -> Fitting:
    def pooling(table: Callable[[LandscapeCheck], LandscapeTable]) -> Callable[..., Rule]:
        return lambda one: rules.beaming(table(one), one.starts, 1, False)

    def separate(one: LandscapeCheck) -> Rule:
        moved = sorted(map(one.table.best, one.starts))
        kept = sorted(max(s, one.table.best(s), key=one.table.value) for s in one.starts)
        beams = [tuple(moved)], [tuple(kept)]

        def rule(run: Sequence[Group], n: int) -> Violation | None:
            if [*run[1:2]] in beams:
                return None
            return Violation("", "")

        return rule

    theories = {
        diagnoses.SEPARATE: separate,
        diagnoses.LOWEST: pooling(_upside_down),
        diagnoses.OLD_BEAM: pooling(lambda one: _WithOldBeam(one.spec.build())),
        diagnoses.LEFT_OUT: pooling(lambda one: _WithoutOldBeam(one.spec.build())),
    }
    starts = (2, 7, 12), (5, 6, 7)
    probes = [one for beam in starts for one in _hills(case, beam, reach=2, rounds=1)]
    return by_rules(probes, theories, session)


def draws(case: LandscapeCheck, session: Session) -> Fitting:
    inputs = ((1, 5, 3, 5, 8), (1, 3)), ((1, 9, 4, 2), (1, 2))
    probes = [probe(case, line, beam, rounds=1, trials=TRIALS) for line, beam in inputs]
    return by_counts(probes, session)
