"""Run steps with a file's names in scope, and report all that each of them does.

A recording finds an answer by the request's name and fields, so those must stay as they are.
"""

import ast
import builtins
import io
import sys
from contextlib import suppress
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

from msgspec import Struct

from grader.authoring import (
    OverBudget,
    Request,
    Submission,
    WrongResult,
    allow_recursion,
    off_the_clock,
)
from grader.kinds.steps.objects_worker import Objects, without_addresses
from grader.values import effects
from grader.values.exceptions import classes_of

MAX_VALUES = 100_000
BUILT_INS = dict(vars(builtins))
"""As they were before any submission could replace one."""
EQUALITIES = (ast.Eq, ast.NotEq, ast.In, ast.NotIn)


class Raised(Struct):
    """The exception that ended a step."""

    classes: list[str]
    """Its class and that class's bases, each as MODULE.NAME."""
    message: str
    on_purpose: bool

    @property
    def name(self) -> str:
        return "".join(self.classes[:1]).rpartition(".")[2]


class Result(Struct, omit_defaults=True):
    """What one step did."""

    values: list[object] = []
    """The packed values that the interpreter would show. A loop may show many, and None is left out."""
    printed: str = ""
    printed_by_step: str = ""
    """The part of `printed` that comes from the step's own calls of `print`."""
    raised: Raised | None = None
    not_plain: list[int] = []
    """The operands of `==` and `in` that were no plain data, by their numbers within the step."""
    own_equality: list[int] = []
    """Those of them that had an `__eq__` of the submission's."""


class Outcome(Struct, omit_defaults=True):
    """What a run of steps did."""

    results: list[Result] = []
    files: effects.Files = {}
    unlisted: list[str] = []
    """See `Objects.unlisted`."""
    was_fresh: bool = True
    """Whether these were the first steps since the file was loaded."""


class Run(Struct, frozen=True, omit_defaults=True):
    """Some steps, and what they find in their scope."""

    module: str
    steps: tuple[str, ...]
    names: tuple[str, ...] = ()
    """What the steps need from the file."""
    imports: tuple[str, ...] = ()
    views: dict[str, tuple[str, ...]] = {}
    given: tuple[str, ...] = ()


class _Latest:
    """What this process has to remember of its latest run."""

    module: ModuleType | None = None
    run: Run | None = None
    errors: dict[int, BaseException] = {}  # noqa: RUF012


class RunSteps(Request, frozen=True):
    """Run the steps in turn. As in the interpreter, an exception ends only its own step."""

    run: Run
    fresh: bool
    """Whether to load the file anew, if other steps have used it."""

    def answer(self, submission: Submission) -> Outcome:
        allow_recursion(effects.RECURSION)
        with effects.copying_prints():
            module = submission.load(self.run.module)
            if self.fresh and module is _Latest.module:
                submission.reload()
                module = submission.load(self.run.module)
            outcome = Outcome(was_fresh=module is not _Latest.module)
            _Latest.module = module
            _Latest.run = self.run
            _Latest.errors = {}
            interpreter = self.interpreter(submission, module)
            effects.printed()  # What a file prints as it loads is no part of a step.
            with effects.watching_files() as outcome.files:
                outcome.results = self.results(interpreter)
        outcome.unlisted = sorted(interpreter.objects.unlisted)
        return outcome

    def interpreter(self, submission: Submission, module: ModuleType) -> "_Interpreter":
        return _Interpreter(self.run, submission, module)

    def results(self, interpreter: "_Interpreter") -> list[Result]:
        return [interpreter.execute(n) for n in range(len(self.run.steps))]


class TrySteps(RunSteps, frozen=True):
    """Run the solution on steps that it was not written for. If it runs on, there are no results."""

    def results(self, interpreter: "_Interpreter") -> list[Result]:
        with effects.limited_steps(), suppress(OverBudget):
            return super().results(interpreter)
        return []


class EchoSteps(RunSteps, frozen=True):
    """Run the steps of a docstring's examples, and print each value as the interpreter does."""

    def interpreter(self, submission: Submission, module: ModuleType) -> "_Interpreter":
        return _EchoingInterpreter(self.run, submission, module)


class RaiseAgain(Request, frozen=True):
    """Raise the exception of one step, so that it is reported as any crash is."""

    run: Run
    step: int

    def answer(self, submission: Submission) -> None:
        if _Latest.run != self.run:
            RunSteps(self.run, fresh=True).answer(submission)
        if self.step in _Latest.errors:
            raise _Latest.errors[self.step]


class _Unfit(BaseException):
    """A step's value cannot be compared. It is no Exception, so that no step can catch it."""


class _Interpreter:
    """Runs steps in one scope."""

    def __init__(self, run: Run, submission: Submission, module: ModuleType) -> None:
        self.objects = Objects(submission, module, run.views, run.given)
        self._run = run
        self._module = module
        with off_the_clock():
            self._code = list(map(_compiled, run.steps))
        self._submission = submission
        self._result = Result()
        # A variable of the student's that is named as a built-in does not reach the steps.
        self._scope = {name: one for name, one in vars(module).items() if name not in BUILT_INS}
        self._scope["__name__"] = "__main__"
        self._scope["__builtins__"] = BUILT_INS | {
            "print": self._print,
            "__import__": self._import,
            "__show__": self._show,
            "__operand__": self._operand,
        }
        for line in run.imports:
            exec(_compiled(line), self._scope)
        for name in run.names:
            if name not in vars(module):
                submission.find(run.module, name)  # This says what is missing.
            self._scope[name] = getattr(module, name)

    def execute(self, number: int) -> Result:
        result = self._result = Result()
        try:
            exec(self._code[number], self._scope)
        except _Unfit as error:
            line = self._run.steps[number].partition("\n")[0][:60]
            raise WrongResult(f"The value of `{line}` cannot be checked, as {error}.") from None
        except (Exception, SystemExit) as error:
            if isinstance(error, MemoryError) or type(error).__name__ == "BdbQuit":
                raise
            _Latest.errors[number] = error
            result.raised = self._raised(error)
        result.printed = without_addresses(effects.printed())
        result.printed_by_step = without_addresses(result.printed_by_step)
        return result

    def _raised(self, error: BaseException) -> Raised:
        message = ""
        with suppress(Exception):  # The class may have a faulty `__str__`.
            message = without_addresses(_as_utf8(str(error)[:200]))
        on_purpose = effects.is_raised_on_purpose(error, self._submission)
        return Raised(classes_of(error), message, on_purpose)

    def _import(self, name: str, *arguments: Any, **options: Any) -> ModuleType:
        """A step that imports the file gets the loaded one, and not a copy with other classes."""
        if name == self._run.module:
            return self._module
        return __import__(name, *arguments, **options)

    def _show(self, value: object) -> None:
        if value is None:
            return
        self._scope["_"] = value
        if len(self._result.values) >= MAX_VALUES:
            raise _Unfit(f"it shows more than {MAX_VALUES:,} values")
        try:
            self._result.values.append(self.objects.packed(value))
        except WrongResult as error:
            raise _Unfit(error) from None

    def _print(self, *values: object, file: Any = None, **options: Any) -> None:
        """Note what the step itself prints, apart from what the code that it calls prints."""
        if file is not None:
            print(*values, file=file, **options)
            return
        text = io.StringIO()
        print(*values, file=text, **options)
        sys.stdout.write(text.getvalue())
        room = effects.MAX_BYTES + 1 - len(self._result.printed_by_step)
        if room > 0:
            self._result.printed_by_step += _as_utf8(text.getvalue()[:room])

    def _operand(self, number: int, value: object) -> object:
        result = self._result
        if number not in result.own_equality and not self.objects.is_plain(value):
            result.not_plain = sorted({*result.not_plain, number})
            if self.objects.has_own_equality(value):
                result.own_equality.append(number)
        return value


class _EchoingInterpreter(_Interpreter):
    def _show(self, value: object) -> None:
        if value is not None:
            self._scope["_"] = value
            print(repr(value))


def _as_utf8(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


@lru_cache(maxsize=2_000)
def _compiled(step: str) -> CodeType:
    tree = ast.fix_missing_locations(_Observer().visit(ast.parse(step)))
    return compile(tree, "<step>", "exec", dont_inherit=True)


class _Observer(ast.NodeTransformer):
    """Passes each expression's value to `__show__`, and each operand of `==` to `__operand__`."""

    def __init__(self) -> None:
        self._operands = 0

    def visit_FunctionDef(self, node: ast.AST) -> ast.AST:
        return node

    visit_AsyncFunctionDef = visit_ClassDef = visit_Lambda = visit_FunctionDef

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        node.value = _call("__show__", self.visit(node.value))
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if any(isinstance(operator, EQUALITIES) for operator in node.ops):
            node.left = self._observed(node.left)
            node.comparators = list(map(self._observed, node.comparators))
        return node

    def _observed(self, operand: ast.expr) -> ast.expr:
        self._operands += 1
        return _call("__operand__", ast.Constant(self._operands), operand)


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])
