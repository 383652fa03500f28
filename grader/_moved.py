"""The one table of what has moved or been renamed since the first release.

Old imports work through it, so no other file needs to know an old name. Every process imports
this module, so it imports next to nothing itself.
"""

import sys
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

COMMON, SEARCH = "topics.common", "topics.graph_search"
LOCAL, HEURISTICS = "topics.local_search", "topics.heuristics"
HOMES = {
    "checks": "",
    "checks.agents": "topics.agents.checks",
    "checks.annealing": f"{LOCAL}.annealing_check",
    "checks.base": "grading.check",
    "checks.beam": f"{LOCAL}.beam_check {LOCAL}.diagnoses",
    "checks.closest_dot": "topics.problems.checks",
    "checks.corners": "topics.problems.checks",
    "checks.dominance": f"{HEURISTICS}.dominance_checks",
    "checks.games": "topics.agents.games",
    "checks.genetic": "topics.genetic.checks",
    "checks.heuristic": f"{HEURISTICS}.checks",
    "checks.hill_climbing": f"{LOCAL}.hill_check",
    "checks.inputs": "",
    "checks.inputs.graphs": f"{SEARCH}.inputs",
    "checks.inputs.layouts": f"{COMMON}.mazes",
    "checks.inputs.smaller_graphs": f"{SEARCH}.shrinking",
    "checks.local_search": f"{LOCAL}.landscape_check {LOCAL}.inputs",
    "checks.on_layout": f"{COMMON}.layout_check",
    "checks.probes": f"{SEARCH}.probes",
    "checks.puzzle": f"{HEURISTICS}.puzzle_checks {HEURISTICS}.puzzle_diagnoses",
    "checks.registry": "",
    "checks.search": f"{SEARCH}.checks",
    "checks.seeded": f"{COMMON}.seeded {COMMON}.runs {COMMON}.run_worker",
    "checks.state_space": "topics.problems.counting_checks topics.problems.worker",
    "checks.strength": f"{HEURISTICS}.strength_checks",
    "checks.tree_search": f"{SEARCH}.tree_checks",
    "cli.run": f"{SEARCH}.demo topics.agents.demo",
    "course.document": "course.yaml_parser",
    "course.graph": f"{SEARCH}.graph {SEARCH}.worker",
    "course.layouts": f"{COMMON}.layouts",
    "course.model": "",
    "grading.cases": "grading.shrink",
    "grading.questions": "grading.job",
    "grading.verify": "grading.recording",
    "record": f"figures {COMMON}.route_figures {COMMON}.run_figures {COMMON}.spaces "
    f"{HEURISTICS}.figures topics.agents.figures",
    "reports.chapter_pictures": f"reports.text {COMMON}.run_figures topics.agents.figures",
    "reports.failure": "reports.text",
    "reports.film": f"{COMMON}.animation {SEARCH}.demo",
    "reports.html.trials": f"{COMMON}.route_figures",
    "reports.html.scenes": f"{SEARCH}.figures",
    "reports.json_file": "grading.results",
    "reports.pictures": f"{SEARCH}.figures",
    "reports.terminal": "reports.progress",
    "rules": "",
    "rules.chances": f"{LOCAL}.step_models {LOCAL}.diagnoses",
    "rules.climbs": f"{LOCAL}.rules {COMMON}.runs",
    "rules.games": "topics.agents.rules",
    "rules.genes": "topics.genetic.rules topics.genetic.mutation_counts",
    "rules.heuristics": f"{HEURISTICS}.rules",
    "rules.misconceptions": f"{SEARCH}.diagnoses",
    "rules.order": f"{SEARCH}.order",
    "rules.plans": f"{COMMON}.plans",
    "rules.problems": f"{COMMON}.walks",
    "rules.puzzles": f"{HEURISTICS}.puzzle_rules",
    "rules.rates": f"{COMMON}.frequencies",
    "rules.search": f"{SEARCH}.rules",
    "rules.sizes": "topics.problems.rules",
    "rules.space": f"{COMMON}.spaces",
    "rules.tours": f"{COMMON}.tours",
    "rules.trees": f"{SEARCH}.tree_rules",
    "runner.launch": "runner.launch",
    "runner.worker.files": "runner.worker.files",
    "grading.scoring": "grading.scoring",
    "classroom.gradebook": "classroom.enrolment classroom.feedback",
    "classroom.local": "grading.pool",
    "cli.batch": "cli.progress",
    "runner.remains": "runner.captured_output",
    "runner.worker.chapter": f"{SEARCH}.tree_worker topics.problems.worker",
    "runner.worker.climbing": f"{LOCAL}.worker topics.genetic.worker {COMMON}.run_worker",
    "runner.worker.estimating": f"{COMMON}.walk_worker",
    "runner.worker.exploring": f"{SEARCH}.demo_worker",
    "runner.worker.keeper": "runner.worker.forkserver runner.worker.processes",
    "runner.worker.naming": "runner.worker.values",
    "runner.worker.searching": f"{COMMON}.worker runner.worker.values",
    "runner.worker.serve": "",
    "runner.worker.submission": f"{SEARCH}.worker",
    "runner.worker.syscalls": "",
    "runner.worker.tasks": "",
    "runner.worker.values": f"{COMMON}.worker",
    "trials": "",
    "trials.agents": "topics.agents.demo",
    "trials.outcomes": "",
    "trials.searches": f"{SEARCH}.trials",
    "trials.setting": f"{SEARCH}.setting",
    "classroom.staging": "classroom.wanted",
    "classroom.platforms.places": "classroom.platforms.source_locations",
    "classroom.platforms.shield": "classroom.platforms.privileges",
    "classroom.handout.program": "files",
    "classroom.sources": "",
    "classroom.tables": "",
    "classroom.times": "",
    "cli.animate": "",
    "cs188.adapter": "",
    "reports.html.report": "",
    "runner.debugging": "",
    "runner.session": "",
}
"""For each module of `grader` that has lost names, the modules in which to look for them."""
KEPT = {
    "constants": {
        "checks.beam": "PROBES",
        "checks.genetic": "AFTER_PARTS",
        "checks.heuristic": "DIAGNOSES",
        "checks.hill_climbing": "AFTER_PARTS",
        "checks.registry": "CLASSES",
        "classroom.gradebook": "T",
        "classroom.platforms.places": "USUAL",
        "classroom.sources": "ON_TOPIC",
        "classroom.staging": "CS188_BLANK MODULES",
        "classroom.tables": "ENCODINGS",
        "classroom.times": "NAMED_MONTH TIME WEEKDAY",
        "cli.animate": "ENTER LEAVE",
        "cs188.adapter": "SEARCHES",
        "grading.cases": "EXHAUSTED",
        "reports.film": "Cell STYLES",
        "reports.html.report": "MAX_SAVED",
        "rules.sizes": "ENUMERATED",
        "runner.debugging": "T",
        "runner.session": "Arguments",
        "runner.worker.climbing": "Run",
        "runner.worker.serve": "ENCODER",
        "trials.searches": "Number",
    },
    "figures": {
        "record": "Counterexample",
        "reports.chapter_pictures": "blocks",
        "reports.film": "Film Reel",
        "reports.html.scenes": "scenes",
        "reports.pictures": "bad_state",
    },
    "names": {
        "checks.corners": "walk",
        "checks.heuristic": "Subject",
        "checks.probes": "diagnose",
        "checks.registry": "KINDS Kinds",
        "checks.seeded": "ask_numbers ask_runs",
        "course.model": "Demand",
        "grading.cases": "WAIVED",
        "rules.misconceptions": "HINTS named",
        "runner.launch": "launch",
        "runner.worker.syscalls": "filter_syscalls",
        "trials.agents": "try_agent",
        "trials.outcomes": "ended faulted",
        "trials.setting": "Setting find",
    },
    "tasks": {
        "runner.worker.chapter": "tree_search count_states puzzle_values maximum witnesses act",
        "runner.worker.climbing": "local_search genetic fitness",
        "runner.worker.estimating": "open_food walk_corners revisit_corners estimate",
        "runner.worker.exploring": "explore",
        "runner.worker.searching": "search closest_dot",
        "runner.worker.tasks": "TASKS call",
    },
    "worker": {"runner.worker.serve": "Prints main"},
}
"""The names that have no equal in today's code, by the file of `_released` that keeps them."""
RENAMED = {
    "Breach": "Violation",
    "Count": "Frequency",
    "DISCIPLINES": "TREE_DISCIPLINES",
    "Discipline": "TreeDiscipline",
    "Flaw": "StateViolation PuzzleViolation",
    "Keeper": "ForkServer",
    "MAX_NODES": "MAX_TREE_NODES",
    "MAX_STATES": "MAX_GAME_STATES",
    "Place": "Location",
    "Places": "SourceLocations",
    "Remains": "CapturedOutput",
    "Terrain": "LandscapeTable",
    "Unfolding": "LazyMoves",
    "combinations": "count_combinations",
    "NO_EFFORT": "ONLY_TRIVIAL",
    "Progress": "ProgressLog",
    "fence_files": "restrict_files",
    "first_breach": "first_violation",
    "flaws": "violations",
    "judge_appetite": "judge_eating",
    "peaceful": "peaceful_pairs",
    "shield": "drop_privileges",
}
"""A new name counts only in a module that lacks the old one."""
PATCHED = {
    "cli.animate": "keep_animate",
    "counterexample": "keep_empty_keys",
    "grading.cases": "keep_waive_list",
    "grading.check": "keep_check_methods",
    "rules.chances": "keep_keywords",
    "rules.climbs": "keep_keywords",
    "rules.problems": "keep_keywords",
    "rules.search": "keep_keywords",
    "runner.connection": "keep_lone_connection",
    "runner.launch": "keep_start",
    "runner.session": "keep_task_names",
    "runner.watchdog": "keep_file_limit",
    "runner.worker.serve": "keep_lone_worker",
    "runner.worker.submission": "keep_adapter_methods",
    "runner.worker.template": "keep_no_template",
    f"{HEURISTICS}.checks": "keep_accept",
    f"{LOCAL}.landscape_check": "keep_terrain",
}
"""For each module whose classes or functions have changed, its function in `_released.patches`."""


def released(name: str) -> object:
    file = next(file for file in KEPT if name in " ".join(KEPT[file].values()).split())
    return getattr(import_module(f"grader._released.{file}"), name)


def _kept(module: str) -> dict[str, str]:
    """The file for each of its kept names."""
    return {name: file for file in KEPT for name in KEPT[file].get(module, "").split()}


def _home(module: str, name: str) -> tuple[ModuleType, str]:
    """Where an old name is now, and what it is called there."""
    if not name.startswith("__"):
        if file := _kept(module).get(name):
            found = import_module(f"grader._released.{file}")
            own_name = f"{module.rpartition('.')[2].upper()}_{name}"
            return found, own_name if own_name in vars(found) else name
        for new_name in (name, *RENAMED.get(name, "").split()):
            for home in HOMES[module].split():
                if new_name in vars(found := import_module(f"grader.{home}")):
                    return found, new_name
    raise AttributeError(f"module 'grader.{module}' has no attribute {name!r}")


def _patch(module: ModuleType) -> None:
    if patch := PATCHED.get(module.__name__.removeprefix("grader.")):
        getattr(import_module("grader._released.patches"), patch)(module)


class _Gone(ModuleType):
    """Stands for a module that is no longer there."""

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        # So that patching an old name reaches the code that uses it.
        with suppress(AttributeError):
            setattr(*_home(self.__name__.removeprefix("grader."), name), value)


class _Loader(SourceFileLoader):
    """Loads a module that is still there, and then gives it back what it has lost."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        old = module.__name__.removeprefix("grader.")
        if old in HOMES:
            vars(module)["__getattr__"] = lambda name: getattr(*_home(old, name))
        _patch(module)


class _Finder:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, old = name.partition(".")
        if package != "grader" or (old not in HOMES and old not in PATCHED):
            return None
        spec = PathFinder.find_spec(name, sys.modules[name.rpartition(".")[0]].__path__)
        if spec and spec.origin:  # A folder with nothing but old bytecode has no origin.
            spec.loader = _Loader(name, spec.origin)
            return spec
        return ModuleSpec(name, self, is_package=True) if old in HOMES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Gone(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.removeprefix("grader.")
        names = [*RENAMED, *_kept(old)]
        for home in HOMES[old].split():
            names += vars(import_module(f"grader.{home}"))
        for name in names:
            with suppress(AttributeError):
                vars(module)[name] = getattr(*_home(old, name))
        _patch(module)


def install() -> None:
    sys.meta_path.insert(0, _Finder())
