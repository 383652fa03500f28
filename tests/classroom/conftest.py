import pytest
from batch_support import Class
from support import small_course


@pytest.fixture
def room(tmp_path):
    return Class(tmp_path, small_course(tmp_path / "course"))
