"""Rewrite docs/assignment.md from the text that lies with the questions in test_cases."""

from pathlib import Path

from grader.assignment import open_course
from grader.publish.handout.text import assembled, stamped

if __name__ == "__main__":
    docs = Path(__file__).resolve().parent
    text = stamped(assembled(open_course(docs.parent / "test_cases")))
    (docs / "assignment.md").write_bytes(text.encode())
