import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.document import Document
from grader.decoding import decode, decode_source
from grader.search.common.layouts import read_layout_file
from grader.search.cs188.syntax import Entries

seeded = settings(derandomize=True, deadline=None, database=None)


@seeded
@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff")))
def test_unicode_is_read_whole_and_is_no_guess(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"):
        mark = "\ufeff" if "16" in encoding else ""
        decoded = decode((mark + text).encode(encoding))
        assert (decoded.text, decoded.guessed) == (text, False)


@seeded
@given(st.text(bytes(range(256)).decode("cp1252", errors="ignore")))
def test_western_text_is_read_as_a_guess(text):
    decoded = decode(f"José,{text}".encode("cp1252"))
    assert (*decoded, decoded.guessed) == (f"José,{text}", "Windows-1252", True)


@seeded
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"+/v8", b"\x81"]), st.binary())
def test_any_bytes_are_read(start, data):
    assert isinstance(decode(start + data).text, str)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("stray", [b"\xe9", b"\x81", b"\x85", "探索".encode("cp932")])
def test_a_stray_byte_in_a_comment_changes_no_code(encoding, stray):
    names = {}
    exec(decode_source("año = 'café' # ".encode(encoding) + stray + b" !\n"), names)
    assert names["año"] == "café"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_course_files_saved_on_windows(tmp_path, encoding):
    texts = {"a.yaml": "title: Café\r\n", "a.test": 'title: "Café"\r\n', "a.lay": "%%%\n%P%\n%%%"}
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode(encoding))
    assert Document(tmp_path / "a.yaml").data == {"title": "Café"}
    assert Entries(tmp_path / "a.test").take("title") == "Café"
    assert read_layout_file(tmp_path / "a.lay").width == 3
