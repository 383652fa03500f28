"""A question's generated case: its inputs, and a program's result on it."""

from programs import BY_ID
from support import default_course, invoke, run_json

from grader.grading.selection import select


def graded(program, folder, command=invoke, **options):
    """The run, and the program's generated case."""
    case = f"{BY_ID[program].question}/generated"
    done, result = run_json(BY_ID[program].submit(folder), "-t", case, command=command, **options)
    return done, result["questions"][0]["cases"][0]


def inputs(question, seed=1):
    [part] = select(default_course(), cases=[f"{question}/generated"])
    [item] = part.items
    return item.case.inputs(f"{seed}/{item.id}")
