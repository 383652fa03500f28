"""Turn a CS188 test_cases folder into the files of a course, and say what does not carry over."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from grader.authoring import CourseError, Imported
from grader.search.common.spaces import MAX_STATES
from grader.search.cs188.convert import Data, convert, question_of
from grader.search.cs188.syntax import Entries

ALL_OR_NOTHING = ("PassAllTestsQuestion", "PartialCreditQuestion", "Q6PartialCreditQuestion")
REASONS = {
    "depends": "`depends` is left out: no question needs another to pass",
    "points": "a test's `points` is left out: its question's class does not use it",
    "leewayFactor": "`leewayFactor` is left out: the order rule replaces counts of expansions",
    "exactExpansionOrder": "`exactExpansionOrder` is left out: any legal order passes",
}


def import_tests(folder: Path) -> Imported:
    """Import a test_cases folder, or the project that holds one."""
    if (folder / "test_cases").is_dir():
        folder = folder / "test_cases"
    found = Import(folder)
    files = {f"layouts/{name}.lay": text for name, text in found.layouts.items()}
    notices = {reason: places for reason, places in found.notices.items() if places}
    return Imported(found.course, found.cases, files, notices)


class Import:
    """`cases` maps a path in the new course to its source, its comment and its keys."""

    def __init__(self, folder: Path) -> None:
        self.cases: dict[str, tuple[Path, str, Data]] = {}
        self.layouts: dict[str, str] = {}
        self.notices: dict[str, list[str]] = defaultdict(list)
        self._folder = folder
        self._questions: list[Data] = []
        for name in self._order():
            self._question(folder / name)
        if not self._questions:
            raise CourseError.at(folder, None, "It holds no tests. Name the test_cases folder.")

    @property
    def course(self) -> Data:
        return {
            "version": 1,
            "title": "Search",
            "interface": "cs188",
            "waive": ["no_goal", "start_on_corner", "reopening", "odd_states", "endless_states"],
            "layouts": "layouts",
            "limits": {"total_seconds": 900},
            "questions": self._questions,
        }

    def _order(self) -> list[str]:
        present = [path.name for path in self._folder.iterdir() if any(path.glob("*.test"))]
        present.sort(key=lambda name: (len(name), name))
        if not (self._folder / "CONFIG").is_file():
            return present
        config = Entries(self._folder / "CONFIG")
        order = list(dict.fromkeys(config.take("order", " ".join(present)).split()))
        self._left_over(config)
        for name in order:
            if name not in present:
                raise config.error(
                    "order", f"There are no tests in '{name}'. Take it out of `order`."
                )
        self.notices["Not imported, as `order` does not list it"] += sorted({*present} - {*order})
        return order

    def _question(self, folder: Path) -> None:
        config = Entries(folder / "CONFIG")
        style = config.take("class")
        points = config.numbers("max_points")[0]
        if style not in (*ALL_OR_NOTHING, "NumberPassedQuestion"):
            known = ", ".join((*ALL_OR_NOTHING, "NumberPassedQuestion"))
            raise config.error(
                "class", f"The class '{style[:80]}' cannot be imported. Use: {known}."
            )
        self._left_over(config)
        found = [
            case for path in sorted(folder.glob("*.test")) if (case := self._test(path, points))
        ]
        if not found:
            self._notice("Not imported, as all its tests are disabled", folder)
            return
        ids = {question_of(case) for _, _, case in found}
        taken = {question["id"] for question in self._questions}
        if len(ids) == 1 and not ids & taken:
            name = min(ids)
        else:
            name = folder.name
        question: Data = {"id": name, "points": points}
        if name != folder.name:
            question["aliases"] = [folder.name]
        if style == "NumberPassedQuestion":
            question["partial_credit"] = True
        if any(case["kind"].startswith("heuristic") for _, _, case in found):
            question["seconds"] = 120
        self._questions.append(question)
        self.cases |= {f"{name}/{case[0].stem}.yaml": case for case in found}

    def _test(self, path: Path, points: float) -> tuple[Path, str, Data] | None:
        test = Entries(path)
        if test.take("disabled", "false").lower() == "true":
            self._notice("Not imported, as it is disabled", path)
            return None
        case = convert(test)
        comment = test.take("diagram", "")
        solution = path.with_suffix(".solution")
        if case["kind"] == "heuristic_strength":
            case["tiers"] = self._tiers(test, solution, points)
        if solution.is_file():
            self._notice("Stored plans, costs and orders are left out: rules judge them", solution)
        name = test.take("layoutName", path.stem)
        if "layout" in case:
            case["layout"] = self._layout(name, case["layout"])
        self._left_over(test)
        return path, comment, case

    def _tiers(self, test: Entries, solution: Path, points: float) -> list[dict[str, Any]]:
        base = test.numbers("basePoints", "0")[0]
        if "gradingThresholds" in test.left:
            thresholds = test.numbers("gradingThresholds")
        else:
            thresholds = Entries(solution).numbers("thresholds")
        # The base points go to the question's other cases. Any heuristic but zero unlocks them.
        tiers = []
        if base:
            tiers = [{"at_most": MAX_STATES, "points": 0.0}]
        for n, threshold in enumerate(sorted(thresholds, reverse=True), 1):
            if base + n <= points:
                tiers.append({"at_most": int(threshold), "points": float(n)})
            else:
                reason = f"The tier of {threshold:g} is left out: it is extra credit"
                self._notice(reason, test.path)
        if base and len(list(test.path.parent.glob("*.test"))) == 1:
            tiers = [{**tier, "points": tier["points"] + base} for tier in tiers]
        return tiers

    def _layout(self, name: str, text: str) -> str:
        """Tests often give one name to different mazes."""
        stem = re.sub(r"\W+", "_", name).strip("_")[:60] or "layout"
        spellings = {known.lower(): known for known in self.layouts}
        name = stem
        number = 1
        while known := spellings.get(name.lower()):
            if self.layouts[known] == text:
                return known
            number += 1
            name = f"{stem}_{number}"
        self.layouts[name] = text
        return name

    def _left_over(self, entries: Entries) -> None:
        for key in entries.left:
            self._notice(REASONS.get(key, f"`{key}` is left out: it is not known"), entries.path)

    def _notice(self, reason: str, path: Path) -> None:
        self.notices[reason[0].upper() + reason[1:]].append(
            path.relative_to(self._folder).as_posix()
        )
