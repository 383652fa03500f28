"""What the elective kinds of case share. Each is a `search` with a rule of its own."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from msgspec.structs import replace

from grader.authoring import Check, Diagnosis, Invalid, Session, Verdict
from grader.search.common.route_figures import MAX_STEPS, solution_of
from grader.search.graph_search import diagnoses
from grader.search.graph_search.checks import SearchCheck
from grader.search.graph_search.elective_worker import Observe, Observed
from grader.search.graph_search.electives.figures import ElectiveExample
from grader.search.graph_search.graph import Graph
from grader.search.graph_search.rules import Review, checked, review

FIXED_KEYS = {"algorithm", "finds", "informed", "arguments", "exact_order"}
ORDER_RULES = ("bound", "no_rounds", "not_nearest", "too_far")
PROBES = 40
Probes = list[tuple["ElectiveCheck", Observed]]


class ElectiveCheck(SearchCheck, frozen=True, kw_only=True):
    EXAMPLE = ElectiveExample

    def prepared(self, layouts: Path) -> Check:
        for key in sorted(FIXED_KEYS & self.as_data().keys()):
            raise Invalid(f"The kind '{self.kind}' decides `{key}` by itself. Remove it.", key)
        case = super().prepared(layouts)
        if isinstance(case, ElectiveCheck) and not case.generate and (fault := case.unfit()):
            if self.graph:
                raise Invalid(fault, "graph")
            raise Invalid(fault, "layout")
        return case

    def unfit(self) -> str:
        """Say how this input breaks a promise of the stub, if it does."""
        return ""

    def is_fair(self) -> bool:
        """Whether a generated or shrunk input may be used."""
        return not self.unfit()

    def graphs(self, random: Random, count: int) -> list[Graph]:
        raise NotImplementedError

    def request(self) -> Observe:
        call = self.function, self.informed, (), self.any_heuristic_call
        return Observe("", self.spec, self.budget, len(self.space.moves), *call)

    def run(self, session: Session) -> Observed:
        run = session.ask(self.request())
        checked(run, self.space)
        return run

    def reviewed(self, run: Observed) -> Review:
        return review("", self.space, run, self.budget, self.best, self.promise)

    def drawn(self, run: Observed, result: Review, most: int = MAX_STEPS) -> ElectiveExample:
        """Draw the run, with at most `most` expansions."""
        example = ElectiveExample()
        self.show_run(example, run, result, most)
        return example

    def judge(self, session: Session) -> Verdict:
        run = self.run(session)
        result = self.reviewed(run)
        verdict = Verdict()
        if result.violation:
            verdict = Verdict.failed(result.violation, self.drawn(run, result))
        verdict.evidence = run
        verdict.measured = solution_of(run.plan, result.route)
        return verdict

    def on(self, graph: Graph) -> "ElectiveCheck":
        return replace(self, graph=graph, generate=None)

    def probe_on(self, graph: Graph) -> "ElectiveCheck":
        """Give this case on another graph, without its own layout and budget."""
        return replace(self, layout="", max_expansions=None).on(graph)

    def generated(self, random: Random) -> Sequence[Check]:
        if not self.generate:
            return ()
        cases = map(self.on, self.graphs(random, self.generate.count))
        return [case for case in cases if case.is_fair()]

    def smaller(self) -> Iterator[Check]:
        return (c for c in super().smaller() if isinstance(c, ElectiveCheck) and c.is_fair())

    def explains(self, demand: str, verdict: Verdict) -> bool:
        # Odd states can upset the order too. The same graph with plain ones then settles it.
        may_cause = demand == "odd_states" or verdict.rule not in ORDER_RULES
        return may_cause and super().explains(demand, verdict)

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        if not isinstance(run := verdict.evidence, Observed):
            return None
        if self.space.start in self.space.goals:  # No classic mistake is about that.
            return None
        if verdict.rule in ("illegal_action", "misses_goal"):
            probes = [(self, run), *self.probes(session)]
            found = diagnoses.diagnose("", [(case.space, one) for case, one in probes])
            if found and found.id in ("plan_reversed", "plan_off_by_one"):
                return found
        return self.mistake(verdict.rule or "", run, session)

    def mistake(self, rule: str, run: Observed, session: Session) -> Diagnosis | None:
        """Name the classic mistake that explains why this run broke the rule, if one does."""
        return None

    def probes(self, session: Session) -> Probes:
        """Run the search on ordinary graphs, as one small failure fits too many mistakes."""
        graphs = (g for g in self.graphs(Random(0), PROBES) if len(g.nodes) < 20)
        cases = (self.probe_on(replace(graph, states="names")) for graph in graphs)
        ordinary = (case for case in cases if case.is_fair() and not case.demands())
        return [(case, case.run(session)) for case in ordinary if not case.passes_trivially()]
