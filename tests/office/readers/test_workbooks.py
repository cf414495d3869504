import io
import re
import zipfile
from datetime import date, datetime, time

import pytest
from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from cogloop.office.readers.problems import Unreadable
from tests.office.readers.files import package, read


def book(*rows):
    made = Workbook()
    for row in rows:
        made.active.append(row)
    return made, made.active


def saved(made, old=b"", new=b""):
    made.save(data := io.BytesIO())
    with zipfile.ZipFile(data) as archive:
        return package({name: re.sub(old, new, archive.read(name)) for name in archive.namelist()})


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (date(2026, 3, 4), "m/d/yy", "2026-03-04"),
        (46085, 'yyyy"年"m"月"d"日"', "2026-03-04"),
        (datetime(2026, 3, 4, 9, 30), "d.m.yy h:mm", "2026-03-04 09:30"),
        (time(9, 30), "h:mm", "09:30"),
        (0.075, "0.0%", "7.5%"),
        (0.1 + 0.2, "General", "0.3"),
        (1.125, "General", "1.125"),
        (12, '0.0" kg"', "12 kg"),
        (-1200, '"$"#,##0.00;("$"#,##0.00)', "-$1200"),
        (1200, "[$EUR] #,##0", "1200 EUR"),
        (42, "00000", "00042"),
        (13800138000, "General", "13800138000"),
    ],
)
def test_a_cell_is_read_with_what_its_format_means(value, form, shown):
    made, sheet = book(["a", value])
    sheet["B1"].number_format = form
    assert read(saved(made), "a.xlsx").text == f"a | {shown}"


def test_the_dates_of_old_macs():
    made, _ = book(["a", date(2026, 3, 4)])
    made.epoch = CALENDAR_MAC_1904
    assert read(saved(made), "a.xlsx").text == "a | 2026-03-04"


def test_a_formula_gives_its_stored_result_or_is_named():
    made, _ = book(["item", "cost"], ["saw", "=2*4"], ["nails", 1], ["glue", 2])
    stored = saved(made, b"<v></v>|<v ?/>", b"<v>8</v>")
    assert read(stored, "a.xlsx").tables[0].rows[0] == ("saw", "8")
    problems = []
    assert read(saved(made), "a.xlsx", problems.append).tables[0].rows[0] == ("saw", "#UNCALCULATED")
    assert "no result" in problems[0]


def test_merged_struck_and_hidden_cells_and_sheets():
    made, sheet = book(["Costs"], [], ["team", "cost"], ["A", 300], [None, 5], ["B", 40], ["C"], ["D", 9])
    sheet.title = "May"
    for cells in ("A1:B1", "A4:A5", "B6:B7"):
        sheet.merge_cells(cells)
    sheet["A8"].font = sheet["B8"].font = Font(strike=True)
    sheet.row_dimensions.group(5, 5, hidden=True)
    sheet["B4"].comment = Comment("Paid late", "Ada")
    sheet["XFD1048576"].font = Font(bold=True)
    made.create_sheet("Old").append(["team", 999])
    made["Old"].sheet_state = "hidden"
    problems = []
    document = read(saved(made), "costs.xlsx", problems.append)
    [table] = document.tables
    assert (table.name, table.rows) == ("costs May", (("A", "300"), ("A", "5"), ("B", "40"), ("C", "")))
    assert table.lines == (4, 5, 6, 7)
    assert document.text.endswith("Comment: A: Paid late")
    assert problems == ["left out its hidden sheet 'Old'"]


def test_hidden_rows_and_columns_are_left_out_but_filtered_rows_are_not():
    made, sheet = book(["item", "old", "cost"], ["saw", 7, 8], ["glue", 1, 2])
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True
    problems = []
    assert read(saved(made), "a.xlsx", problems.append).tables[0].rows == (("saw", "8"),)
    assert "hidden rows" in problems[0]
    sheet.auto_filter.ref = "A1:C3"
    sheet.auto_filter.add_filter_column(0, ["saw"])
    assert len(read(saved(made), "a.xlsx", problems.append).tables[0].rows) == 2


def test_a_stored_number_is_never_in_doubt():
    assert read(saved(book(["item", "kg"], ["saw", 1.125])[0]), "a.xlsx").tables[0].rows == (
        ("saw", "1.125"),
    )


def ods(repeats):
    cells = '<table:table-cell office:value-type="string"><text:p>saw</text:p></table:table-cell>'
    cells += f'<table:table-cell table:number-columns-repeated="{repeats}" office:value-type="float" office:value="8"/>'
    row = f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text"))
    content = f'<table:table {spaces} table:name="May">{row}</table:table>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return package({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def test_a_libreoffice_workbook():
    assert read(ods(1), "a.ods").text == "May\nsaw | 8"


def test_a_small_file_with_a_vast_range_is_refused():
    made, sheet = book(["a"])
    sheet.merge_cells("A1:B1")
    for data, name in [(saved(made, b"A1:B1", b"A1:XFD1048576"), "a.xlsx"), (ods(9000), "a.ods")]:
        with pytest.raises(Unreadable, match="5,000,000 cells"):
            read(data, name)


def test_two_tables_on_a_sheet_stay_apart():
    made, _ = book(
        ["item", "cost"], ["saw", 8], [], ["glue", 2], [], ["Staff"], ["name", "hours"], ["Ada", 30]
    )
    assert [table.rows for table in read(saved(made), "a.xlsx").tables] == [
        (("saw", "8"), ("glue", "2")),
        (("Ada", "30"),),
    ]


def test_styles_that_excel_forgives_do_not_lose_the_values():
    made, _ = book(["item", "cost"], ["saw", 8])
    assert read(saved(made, b'<family val="2"', b'<family val="34"'), "a.xlsx").tables[0].rows == (
        ("saw", "8"),
    )


@pytest.mark.parametrize(
    "data", ["<table><tr><th>item<th>cost<tr><td>saw<td>8</table>", "item\tcost\nsaw\t8\n"]
)
def test_what_web_services_save_as_xls(data):
    assert read(data, "a.xls").tables[0].rows == (("saw", "8"),)


@pytest.mark.parametrize(
    ("upper", "lower", "columns"),
    [
        (["Item", "Cost", None], [None, "net", "tax"], ("Item", "Cost net", "Cost tax")),
        (["Item", "Cost", "Cost"], [None, "net", "tax"], ("Item", "Cost net", "Cost tax")),
        (["About", "Cost", "Cost"], ["Item", "net", "tax"], ("Item", "net", "tax")),
        (
            [None, 2025, None, 2026],
            ["Item", "net", "tax", "net"],
            ("Item", "2025 net", "2025 tax", "2026 net"),
        ),
    ],
)
def test_a_header_of_two_rows_needs_no_merged_cells(upper, lower, columns):
    rows = [row[: len(columns)] for row in (("Saw", "10", "2", "11"), ("Rope", "5", "1", "6"))]
    [table] = read(saved(book(upper, lower, *rows)[0]), "a.xlsx").tables
    assert (table.columns, table.rows) == (columns, tuple(rows))


def test_hidden_and_struck_rows_of_a_libreoffice_sheet_are_left_out():
    def row(item, cost, of_row="", of_cell=""):
        cells = (
            f'<table:table-cell office:value-type="string" {of_cell}><text:p>{text}</text:p></table:table-cell>'
            for text in (item, cost)
        )
        return f"<table:table-row {of_row}>{''.join(cells)}</table:table-row>"

    rows = [
        row("Item", "Cost"),
        row("Old", 99, 'table:visibility="collapse" table:number-rows-repeated="2"'),
        row("Gone", 77, of_cell='table:style-name="S"'),
        row("Saw", 8, 'table:visibility="filter"'),
    ]
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text"))
    style = '<style name="S"><text-properties text-line-through-style="solid"/></style>'
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f'<all {spaces}>{style}<table:table table:name="May">{"".join(rows)}</table:table></all>',
    }
    problems = []
    assert read(package(parts), "a.ods", problems.append).tables[0].rows == (("Saw", "8"),)
    assert problems == ["left out hidden rows or columns of the sheet 'May'"]
