from datetime import UTC, datetime

import pytest

from cogloop import limits
from cogloop.errors import InputError
from cogloop.office import read_documents
from cogloop.office.readers.problems import Unreadable
from tests.office.readers.files import CHANGED, docx, lines, pdf, read


@pytest.mark.parametrize(
    "data",
    [
        "item,cost\nnails,1200.5\nglue,30\n",
        "item;cost\r\nnails;1.200,5\r\nglue;30\r\n".encode("utf-8-sig"),
        "item\tcost\nnails\t1 200,5\nglue\t30\n".encode("utf-16"),
        "sep=|\nitem|cost\nnails|1'200.5\nglue|30",
        '"Costs, May",,\n\nitem, cost,\nnails,"1200,5",\n,,\nglue,="30",\nTotal,"1230,5",\n',
        "item,cost\nnails,１２００．５\nglue,30",
        "item,cost\nnails,1.2005E+03\nglue,3.00E+01",
        "item,cost\rnails,1200.5\ritem,cost\rglue,30",
    ],
)
def test_tables_as_spreadsheets_save_them(data):
    [table] = read(data, "costs.csv").tables
    assert (table.columns, table.rows) == (("item", "cost"), (("nails", "1200.5"), ("glue", "30")))


def test_a_doubtful_number_is_named_with_how_it_was_read():
    problems = []
    assert read("item;cost\nnails;1.200", "a.csv", problems.append).tables[0].rows == (("nails", "1200"),)
    assert "read 1.200 in the column 'cost' as 1200" in problems[0]


def test_a_word_in_a_column_of_numbers_does_not_make_its_row_the_header():
    assert read("item,cost\nnails,lots\nglue,2\nsaw,3", "a.csv").tables[0].columns == ("item", "cost")


def test_brackets_mean_a_negative_amount():
    assert read("item,cost\nrefund,(12.50)", "a.csv").tables[0].rows == (("refund", "-12.50"),)


def test_a_quote_that_never_closes_costs_no_rows():
    assert len(read('item,cost\n"nails,1\nglue,2\n', "a.csv").tables[0].rows) == 2


def test_a_markdown_table_is_a_table():
    document = read("# Costs\n\n| item | cost |\n|---|--:|\n| nails | 12 |\n| **Total** | 12 |\n", "a.md")
    assert (document.title, document.tables[0].rows) == ("Costs", (("nails", "12"),))


@pytest.mark.parametrize(
    ("name", "text", "dated"),
    [
        ("20260504_notes.txt", "Notes", True),
        ("notes.txt", "例会纪要\n日期：2026年5月4日", True),
        ("notes.md", "---\ntitle: Notes\ndate: 2026-05-04\n---", True),
        ("notes.md", "# Minutes, May 4th, 2026", True),
        ("notes.md", "# Lease\nThe lease ends on 4 May 2026.", False),
    ],
)
def test_a_document_is_dated_by_its_name_or_heading(name, text, dated):
    assert read(text, name).at == (datetime(2026, 5, 4, tzinfo=UTC) if dated else CHANGED)


def test_what_cannot_be_read_says_why(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    for data, name, reason in [
        (pdf(lines("Secret"), password="x"), "a.pdf", "password"),
        (docx("<p/>" * 1000), "a.docx", "larger"),
        (docx("", '<!DOCTYPE d [<!ENTITY a "b">]>'), "a.docx", "entities"),
        (bytes(range(256)), "a.txt", "not text"),
    ]:
        with pytest.raises(Unreadable, match=reason):
            read(data, name)


def test_documents_are_read_from_a_file_or_a_folder(tmp_path):
    (tmp_path / "notes").mkdir()
    for name in ("notes/a.txt", "bad.docx", "photo.png"):
        (tmp_path / name).write_text("Words")
    problems = []
    assert [document.source for document in read_documents(tmp_path, problems.append)] == ["notes/a.txt"]
    assert [document.text for document in read_documents(tmp_path / "notes/a.txt")] == ["Words"]
    assert list(read_documents(tmp_path / "photo.png", problems.append)) == []
    assert [problem.partition(":")[0] for problem in problems] == ["bad.docx", "photo.png"]
    with pytest.raises(InputError, match="nowhere"):
        read_documents(tmp_path / "nowhere")


def test_rtf_keeps_raised_figures_apart_and_has_its_notes_and_text_boxes():
    box = r"{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Gate {\b 44}71}}}"
    found = read(r"{\rtf1 Up to 10{\super\b 3}{\*\footnote Or so.} tiles." + box + "}", "a.rtf")
    assert found.text == "Up to 10³ tiles.\nOr so.\nGate 4471"
