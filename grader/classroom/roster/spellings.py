"""The ways in which one id or one name is written."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, product

MAX_WORDS = 10
CODE_PAGES = [f"cp{n}" for n in (1250, 1251, 1253, 1254, 1255, 1256, 1257, 874, 932, 936, 949, 950)]


def folded(text: str) -> str:
    """The same in any letter case, and however its accents are encoded."""
    return unicodedata.normalize("NFC", text).casefold().strip()


def id_in(cell: str) -> str:
    """Moodle writes `Participant 5513`, Brightspace `#5513`, and a spreadsheet `'5513`."""
    id = re.sub(r"^(?:Participant\s|[#']+)", "", " ".join(cell.split()))
    return re.sub(r"^(\d+)\.0$", r"\1", id)


def loose(id: str) -> str:
    """Without an address's domain, unseen marks, and the zeros that a spreadsheet drops or adds."""
    id = "".join(filter(str.isprintable, folded(id))).partition("@")[0]
    if id.isdecimal():
        return id.lstrip("0")
    return id


def letters(name: str) -> str:
    """Only the letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def orders(name: str) -> list[str]:
    """With the family name first or last, wherever it starts."""
    words = name.replace(",", " ").split()[:MAX_WORDS]
    return [letters("".join(words[n:] + words[:n])) for n in range(len(words))]


def share_no_word(name: str, other: str) -> bool:
    """Whether both are names, and have nothing in common but perhaps an initial."""
    if not _share_no_word(name, other):
        return False
    if not all(_share_no_word(meant, other) for meant in _misread_for(name)):
        return False
    return all(_share_no_word(name, meant) for meant in _misread_for(other))


def is_made_of(upload_name: str, name: str) -> bool:
    """Whether an upload's name holds nothing but words of a person's name, in any order.

    >>> is_made_of("alphaann", "Ann B. Alpha"), is_made_of("annsteam", "Ann B. Alpha")
    (True, False)
    """
    rest = letters(upload_name)
    if not rest:
        return False
    if rest in orders(name):
        return True
    for word in sorted(words_of(name), key=len, reverse=True):
        rest = rest.replace(word, "", 1)
    return not rest


def _misread_for(name: str) -> Iterator[str]:
    """What the name may have been, if its file was in another code page than Windows-1252."""
    if name.isascii():
        return
    for ours, theirs in product(("cp1252", "latin_1"), CODE_PAGES):
        with suppress(UnicodeError):
            yield name.encode(ours).decode(theirs)


def _share_no_word(name: str, other: str) -> bool:
    fewer, more = sorted((words_of(name), words_of(other)), key=len)
    if not fewer or set(orders(name)) & set(orders(other)):
        return False
    if len(fewer) > 1:
        return not any(word in fewer for word in _without_initials(more))
    # Canvas, and some scripts, write a whole name as one word.
    return fewer[0] not in more and not any(word in fewer[0] for word in _without_initials(more))


def words_of(name: str) -> list[str]:
    """The words of a name, each as its `letters`."""
    return list(filter(None, map(letters, re.split(r"[\s,-]", name))))


def _without_initials(words: list[str]) -> list[str]:
    return [word for word in words if len(word) > 1 or not word.isascii()] or words


class FolderNames:
    """Names such as `search-hw-USERNAME`, where the same words surround each student's id."""

    def __init__(self, names: Sequence[str]) -> None:
        self._total = len(names)
        self._inside: dict[tuple[str, str], dict[str, str]] = {}
        """For the words before and after, what each name has between them."""
        for name in names:
            parts = re.split(r"([-_ ])", folded(name), maxsplit=MAX_WORDS)
            for start, end in combinations(range(0, len(parts) + 2, 2), 2):
                before = "".join(parts[:start])
                after = "".join(parts[end - 1 :])
                self._inside.setdefault((before, after), {})[name] = "".join(parts[start : end - 1])
        # `jo-ann` alone among plain names is not Ann's folder.
        self._inside = {
            around: inside
            for around, inside in self._inside.items()
            if len(inside) > 1 or self._total == 1
        }

    def ids(self, known: Container[str]) -> dict[str, str]:
        """The id in each name, with the surrounding words that leave most of the `known` ids."""
        hits = Counter[tuple[str, str]]()
        for around in sorted(self._inside, key=lambda around: len("".join(around))):
            inside = self._inside[around]
            found = sum(loose(id) in known for id in inside.values())
            if any(around) and (found > 1 or 2 * len(inside) > self._total):
                hits[around] = found
        if not any(hits.values()):
            return {}
        [(around, _)] = hits.most_common(1)
        return self._inside[around]
