"""Whether a Canvas upload bears its student's own name, or a group's.

Canvas gives a group's work the group's name and one member's id, and names no other member.
A group may well be named after a member, so only the whole name, family name first, is sure.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from grader.classroom.roster.spellings import is_made_of, letters, orders, share_no_word, words_of
from grader.classroom.roster.students import Student


class Form(Enum):
    """How an upload's name is made from `Alpha, Ann`."""

    FAMILY_FIRST = auto()  # alphaann
    GIVEN_FIRST = auto()  # annalpha
    PART = auto()  # alpha
    OTHER = auto()  # teamalpha


def form_of(upload_name: str, name: str) -> Form:
    """A name with no comma is taken to start with the given name. Middle names may be left out."""
    if not is_made_of(upload_name, name):
        return Form.OTHER
    upload = letters(upload_name)
    family, comma, given = name.partition(",")
    if (comma and upload == letters(name)) or (not comma and upload in orders(name)[1:]):
        return Form.FAMILY_FIRST
    words = words_of(f"{given} {family}")
    if words[0] not in upload or words[-1] not in upload:
        return Form.PART
    if len(words) > 1 and upload.startswith(words[0]):
        return Form.GIVEN_FIRST
    return Form.FAMILY_FIRST


class UploadNames:
    """`names` has the students' real names, by their ids.

    `anyone_absent` says whether someone of the class has no work, and so may be a group's member.
    """

    def __init__(
        self, students: Sequence[Student], names: Mapping[str, str], anyone_absent: bool
    ) -> None:
        self._names = names
        self._anyone_absent = anyone_absent
        self._forms: dict[str, Form] = {}
        self._is_group_assignment = False
        for student in students:
            id = student.handin.id
            if not student.upload_name or not names.get(id):
                continue
            form = form_of(student.upload_name, names[id])
            self._forms[id] = form
            is_unlike = student.group or share_no_word(names[id], student.upload_name)
            if form is Form.OTHER and is_unlike:
                self._is_group_assignment = True
        self._counts = Counter(self._forms.values())

    def is_a_groups(self, student: Student) -> bool:
        """Whether the upload is taken for a group's, where a score depends on that."""
        id = student.handin.id
        form = self._forms.get(id)
        if form is None or form is Form.FAMILY_FIRST:
            return False
        if form is Form.GIVEN_FIRST and "," not in self._names[id]:
            return False
        if form is Form.OTHER or student.group:
            return True
        return self._anyone_absent and not self._is_usual(form)

    def is_surely_own(self, student: Student) -> bool:
        """Whether no one else can see a comment on the upload."""
        id = student.handin.id
        form = self._forms.get(id, Form.OTHER)
        if form is Form.OTHER:
            return False
        if not self._anyone_absent and not student.group:
            return True
        if self._anyone_absent and self._is_group_assignment:
            return False
        if form is Form.GIVEN_FIRST:  # A list may give family names first, with no comma.
            return "," not in self._names[id] and self._is_usual(form)
        return form is Form.FAMILY_FIRST

    def _is_usual(self, form: Form) -> bool:
        count = self._counts[form]
        return count > 1 and 2 * count > len(self._forms)
