import io

import pytest
from batch_support import Class
from openpyxl import Workbook
from support import small_course


@pytest.fixture
def room(tmp_path):
    return Class(tmp_path, small_course(tmp_path / "course"))


@pytest.fixture
def workbook():
    def saved(*rows, **formats):
        """`formats` are the number formats of cells, such as B2."""
        book, data = Workbook(), io.BytesIO()
        for row in rows:
            book.active.append(row)
        for cell, number_format in formats.items():
            book.active[cell].number_format = number_format
        book.save(data)
        return data.getvalue()

    return saved
