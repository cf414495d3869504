import pytest

from cogloop.text.display import SHOWN_ROWS, RowTable


def test_text_stays_text_in_cells_headers_and_titles():
    html = RowTable([{"<i>": "<script>alert(1)</script>"}], title="<b>")._repr_html_()
    assert "&lt;script&gt;" in html
    assert not any(tag in html for tag in ("<script", "<i>", "<b>"))


def test_a_long_table_is_cut_and_says_so():
    assert "and 5 more rows" in RowTable({"n": n} for n in range(SHOWN_ROWS + 5)).html()


def test_rows_may_differ_in_their_columns():
    assert RowTable([{"a": 0.123456}, {"b": 12345.6}]).cells() == [["0.1235", ""], ["", "12346"]]


@pytest.mark.extra
def test_a_frame_has_every_row():
    assert RowTable({"n": n} for n in range(500)).to_frame()["n"].tolist() == list(range(500))
