"""For `grader run`: run one elective search, judge it and draw it."""

from pkgutil import resolve_name

from msgspec.structs import replace

from grader.authoring import CourseError, Fault, Session, Trial
from grader.search.graph_search import ELECTIVES
from grader.search.graph_search.electives.base import ElectiveCheck
from grader.search.graph_search.electives.bidirectional import BidirectionalCheck
from grader.search.graph_search.electives.weighted import WeightedCheck
from grader.search.graph_search.rules import checked
from grader.search.graph_search.setting import FOR_POSITIONS, Setting
from grader.search.graph_search.trials import ended, stopped_after, trial_name, try_search


def try_elective(
    session: Session, setting: Setting, search: str, heuristic: str, budget: int
) -> Trial:
    kind: type[ElectiveCheck] = resolve_name(ELECTIVES[search])
    case = kind(kind=search, max_expansions=budget, any_heuristic_call=setting.any_heuristic_call)
    if search == setting.algorithm and setting.function:
        case = replace(case, function=setting.function)
    if isinstance(case, WeightedCheck):
        case = replace(case, weight=setting.weight)
    tabulated = setting.graph or setting.problem == "position"
    if not (tabulated and heuristic in ("zero", "given", *FOR_POSITIONS)):
        return _without_rules(session, case, setting, heuristic, budget)
    case = _on(case, setting, heuristic)
    if fault := case.unfit():
        raise CourseError(fault)
    name = trial_name(search, heuristic, case.informed)
    try:
        run = session.ask(replace(case.request(), whole=True))
        checked(run, case.space)
    except Fault as error:
        return Trial.faulted(name, error)
    result = case.reviewed(run)
    example = case.drawn(run, result, most=budget)
    example.input = {"problem": setting.problem, **case.as_data()}
    violation = result.violation
    if violation and violation.rule == "budget":
        violation = stopped_after(budget)
    return ended(name, example, run, violation)


def _on(case: ElectiveCheck, setting: Setting, heuristic: str) -> ElectiveCheck:
    if graph := setting.graph:
        blind = heuristic == "zero" and case.informed
        if blind:
            graph = replace(graph, heuristic={})
        return case.on(graph)
    keys = {"goal": setting.goal, "costs": setting.costs, "heuristic": heuristic}
    return replace(case, layout=setting.layout, **keys)


def _without_rules(
    session: Session, case: ElectiveCheck, setting: Setting, heuristic: str, budget: int
) -> Trial:
    """On the submission's own problem or heuristic, only the plan can be judged."""
    if isinstance(case, BidirectionalCheck):
        raise CourseError("Bidirectional search needs a graph, or a layout with --goal X,Y.")
    setting = setting._replace(arguments=())
    if isinstance(case, WeightedCheck):
        setting = setting._replace(arguments=(case.weight,))
    setting = setting._replace(
        algorithm="", function=case.function, finds="legal", informed=case.informed
    )
    return try_search(session, setting, case.function, heuristic, budget)
