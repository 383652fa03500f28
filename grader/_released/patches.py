"""Each function gives the classes of one module back an attribute or a way of being called."""

import os
from collections.abc import Callable, Mapping
from functools import cache, wraps
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any

from grader._moved import released

KEYWORDS = {"breach": "violation", "terrain": "table"}
CHECK_NAMES = {"effortless": "passes_trivially", "RATE": "PROBABILITY_RULE"}
LISTS = "trace allowed path estimates yields landscape boards game tallies"
OPTIONAL = "bad_step plan bad_action cost best_cost reference bad_yield"


def keep_empty_keys(module: ModuleType) -> None:
    """Every counterexample once had the fields of all the topics."""

    def empty(self: object, name: str) -> list[object] | None:
        if name not in f"{LISTS} {OPTIONAL}".split():
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return [] if name in LISTS.split() else None

    module.Counterexample.__getattr__ = empty


def keep_check_methods(module: ModuleType) -> None:
    def share(cls: Any) -> None:
        for one, other in (*CHECK_NAMES.items(), *map(reversed, CHECK_NAMES.items())):
            if one in vars(cls) and other not in vars(cls):
                setattr(cls, other, vars(cls)[one])

    share(module.Check)
    module.Check.__init_subclass__ = classmethod(share)
    module.Check.opening = lambda self: None
    module.Verdict.failed = staticmethod(_with_old_keywords(module.Verdict.failed))


def keep_adapter_methods(module: ModuleType) -> None:
    """An adapter once had a method for each thing that the search assignment asks for."""

    def search(self: Any, algorithm: str, problem: object, heuristic: object) -> object:
        function = plain(self, "search", module.SEARCHES[algorithm])
        return (
            function(problem, heuristic) if algorithm in ("greedy", "astar") else function(problem)
        )

    def given(function: Any, problem: object) -> Callable[[object], object]:
        return lambda state: function(state, problem)

    def food(maze: object) -> object:
        return import_module("grader.worlds.food").FoodProblem(maze)

    def plain(self: Any, file: str, name: str) -> Any:
        return getattr(type(self).find, "plain", type(self).find)(self, file, name)

    def ours(self: Any, file: str, name: str) -> Any:
        algorithm = {full: short for short, full in module.SEARCHES.items()}.get(name)
        if algorithm:
            return lambda problem, h=None: self.search(algorithm, problem, h)
        made = cache(lambda problem: self.food_heuristic(problem.maze))
        return {
            "CornersProblem": self.corners_problem,
            "corners_heuristic": lambda state, problem: self.corners_heuristic(problem)(state),
            "food_heuristic": lambda state, problem: made(problem)(state),
            "path_to_closest_dot": lambda problem: self.closest_dot(problem.maze),
        }.get(name) or plain(self, file, name)

    methods = {
        "search": search,
        "corners_problem": lambda self, maze: plain(self, "problems", "CornersProblem")(maze),
        "corners_heuristic": lambda self, problem: given(
            plain(self, "heuristics", "corners_heuristic"), problem
        ),
        "food_heuristic": lambda self, maze: given(
            plain(self, "heuristics", "food_heuristic"), food(maze)
        ),
        "closest_dot": lambda self, maze: plain(self, "problems", "path_to_closest_dot")(
            food(maze)
        ),
    }

    def through_old_methods(cls: Any) -> None:
        if methods.keys() & vars(cls).keys():
            inherited = getattr(cls.find, "plain", cls.find)
            cls.find = lambda *arguments: ours(*arguments)
            cls.find.plain = inherited

    for name, method in methods.items():
        setattr(module.Submission, name, method)
    module.Submission.__init_subclass__ = classmethod(through_old_methods)


def keep_keywords(module: ModuleType) -> None:
    for name, value in vars(module).items():
        if isinstance(value, FunctionType) and "table" in value.__annotations__:
            vars(module)[name] = _with_old_keywords(value)
        elif isinstance(value, type) and "violation" in getattr(value, "_fields", ()):
            record: Any = value
            record.breach = record.violation
            record.__new__ = staticmethod(_with_old_keywords(record.__new__))


def keep_terrain(module: ModuleType) -> None:
    module.LandscapeCheck.terrain = property(lambda self: self.table)


def keep_accept(module: ModuleType) -> None:
    """`accept` once took only the strength. Either form may call or override the other."""

    def take_both_forms(cls: Any) -> None:
        if not (accept := vars(cls).get("accept")):
            return

        @wraps(accept)
        def either(self: Any, *arguments: object, **keywords: object) -> object:
            if accept.__code__.co_argcount == 2:
                return accept(self, *arguments[-1:], **keywords)
            subject = [self.truth] if len(arguments) + len(keywords) == 1 else []
            return accept(self, *subject, *arguments, **keywords)

        cls.accept = either

    def on_subclass(cls: Any) -> None:
        super(module.HeuristicCheck, cls).__init_subclass__()
        take_both_forms(cls)

    take_both_forms(module.HeuristicCheck)
    module.HeuristicCheck.__init_subclass__ = classmethod(on_subclass)


def keep_animate(module: ModuleType) -> None:
    """It once chose the topic by itself."""
    animate = module.animate

    @wraps(animate)
    def with_any_demo(trials: object, demo: object = None) -> None:
        if demo is None:
            demos = _built_in().demos()
            demo = next((one for one in demos if one.animation(trials)), demos[0])
        animate(trials, demo)

    vars(module)["animate"] = with_any_demo


def keep_waive_list(module: ModuleType) -> None:
    create = module.CaseRun.__init__

    @wraps(create)
    def with_words(self: object, session: object, waive: Any, *more: bool, **named: bool) -> None:
        if not isinstance(waive, Mapping):
            waive = {demand: _built_in().waivers[demand] for demand in waive}
        create(self, session, waive, *more, **named)

    module.CaseRun.__init__ = with_words


def keep_task_names(module: ModuleType) -> None:
    """A request was once a task's name and its arguments, and every worker knew every task."""
    session = module.Session
    create, ask, expect = session.__init__, session.ask, session.expect

    def request_for(task: str, arguments: object) -> Any:
        return import_module("grader._released.tasks").request_for(task, arguments)

    @wraps(create)
    def with_built_in(self: Any, *arguments: object, **keywords: object) -> None:
        create(self, *arguments, **keywords)
        self._workers = self._workers or _built_in().workers

    @wraps(ask)
    def ask_by_name(
        self: Any, request: object, evidence: object = None, /, **keys: object
    ) -> object:
        if isinstance(request, str):
            return self._exchange(request_for(request, keys), evidence)
        return ask(self, request)

    @wraps(expect)
    def expect_by_name(self: Any, task: Any, calls: Any = None) -> None:
        expect(self, task if calls is None else [request_for(task, keys) for keys in calls])

    session.__init__, session.ask, session.expect = with_built_in, ask_by_name, expect_by_name


def keep_file_limit(module: ModuleType) -> None:
    module.Watchdog.__init__.__defaults__ = (module.MAX_FILES,)


def keep_start(module: ModuleType) -> None:
    start = module.ForkServer.start

    @wraps(start)
    def with_built_in(
        self: object, files: object, adapter: str, workers: Any = None, scratch: Any = None
    ) -> None:
        if scratch is None:
            workers, scratch = None, workers
        start(self, files, adapter, _built_in().workers if workers is None else workers, scratch)

    module.ForkServer.start = with_built_in


def keep_lone_connection(module: ModuleType) -> None:
    """A connection once had no template to share, and removed its own scratch folder."""
    create = module.Connection.__init__

    class Hello(module.Hello):  # type: ignore[misc,name-defined]
        copied_entries: int = 0
        copied_bytes: int = 0

    def from_setup(self: Any, setup: dict[str, object], prints: int) -> None:
        template = module.Template({**setup, "workers": None}, prints)
        create(self, template)
        self.scratch = template.scratch
        self._closing.callback(template.close)

    @wraps(create)
    def either(self: object, *arguments: Any, **keywords: Any) -> None:
        (from_setup if len(arguments) + len(keywords) == 2 else create)(
            self, *arguments, **keywords
        )

    module.Connection.__init__, vars(module)["Hello"] = either, Hello


def keep_no_template(module: ModuleType) -> None:
    """A keeper forked the worker itself."""
    main: Any = module.main

    def either() -> None:
        # A template's standard output is the file for the prints. A worker's was for its replies.
        (main if os.path.sameopenfile(1, 2) else _worker().main)()

    vars(module)["main"] = either


def keep_lone_worker(module: ModuleType) -> None:
    """A worker once read its own setup, which named no modules of requests."""
    prepare, create = module.prepare, module.Worker.__init__

    @wraps(prepare)
    def with_tasks(setup: dict[str, object]) -> object:
        if setup.get("workers") is None:
            setup = {**setup, "workers": _worker().take_tasks()}
        return prepare(setup)

    @wraps(create)
    def either(self: object, *arguments: object, **keywords: object) -> None:
        create(self, *(arguments if arguments or keywords else _worker().start(self)), **keywords)

    vars(module)["prepare"], module.Worker.__init__ = with_tasks, either


def _worker() -> Any:
    return import_module("grader._released.worker")


def _with_old_keywords(function: Callable[..., object]) -> Callable[..., object]:
    @wraps(function)
    def call(*arguments: object, **keywords: object) -> object:
        return function(*arguments, **{KEYWORDS.get(key, key): keywords[key] for key in keywords})

    return call


def _built_in() -> Any:
    return released("KINDS")
