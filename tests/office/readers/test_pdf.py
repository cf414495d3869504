import zlib

import pytest

from cogloop import limits
from cogloop.office.readers.problems import Unreadable
from tests.office.readers.files import at, lines, pdf, read, stream

SCAN = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q\n"
LEFT = ["The choir meets in the old granary and the", "subscription for a whole year comes to", "55 pounds."]
RIGHT = [
    "Tickets for the spring concert are sold at",
    "the door on the night, and each of them is",
    "9 pounds.",
]


def text(*pages, **parts):
    return read(pdf(*pages, **parts), "a.pdf").text


@pytest.mark.parametrize("password", [None, ""])
def test_lines_are_joined_into_sentences(password):
    page = lines("Lease", "The deposit for the workshop on the ground floor is re-", "turned in June.")
    assert text(page, password=password) == (
        "Lease\nThe deposit for the workshop on the ground floor is returned in June."
    )


@pytest.mark.parametrize(
    ("first", "second", "whole"),
    [
        ("Write to jo@east-", "mill.example today.", "Write to jo@east-mill.example today."),
        ("The code is KX-", "2291.", "The code is KX-2291."),
        ("A state-of-the-", "art kiln.", "A state-of-the-art kiln."),
        (
            "See https://mill.example/forms/",
            "leave.html first.",
            "See https://mill.example/forms/leave.html first.",
        ),
        ("Pay it to", "Ada Quill.", "Pay it to Ada Quill."),
    ],
)
def test_a_break_inside_an_address_or_a_code_changes_nothing(first, second, whole):
    assert text(lines(first, second)) == whole


@pytest.mark.parametrize("drop", [0, 5])
@pytest.mark.parametrize("by_rows", [False, True])
def test_columns_are_read_one_after_the_other(by_rows, drop):
    left = [at(50, 700 - 12 * n, line) for n, line in enumerate(LEFT)]
    right = [at(320, 700 - drop - 12 * n, line) for n, line in enumerate(RIGHT)]
    drawn = [line for pair in zip(left, right, strict=True) for line in pair] if by_rows else left + right
    assert text(at(250, 730, "News from the choir, for all members") + "".join(drawn)).split("\n")[-2:] == [
        " ".join(LEFT),
        " ".join(RIGHT),
    ]


def test_three_columns():
    columns = [
        [f"The {room} room holds at", f"most {n}0 people on a", "weekday."] for n, room in enumerate("ABC", 1)
    ]
    page = "".join(at(40 + 180 * c, 700 - 12 * r, columns[c][r]) for r in range(3) for c in range(3))
    assert text(page).split("\n") == [" ".join(column) for column in columns]


def test_a_table_that_is_drawn_by_columns_keeps_its_rows_across_pages():
    pages = [
        lines("Item", *items) + lines("Cost", *costs, x=300) + at(290, 30, f"Page {number} of 2")
        for number, items, costs in [(1, ["Nails", "Glue"], ["12", "30"]), (2, ["Saw", "Rope"], ["8", "5"])]
    ]
    [table] = read(pdf(*pages), "a.pdf").tables
    assert table.rows == (("Nails", "12"), ("Glue", "30"), ("Saw", "8"), ("Rope", "5"))


def test_a_ruled_table_keeps_a_wrapped_cell_whole_and_a_merged_amount_once():
    rules = "50 640 100 20 re 150 640 100 20 re 50 610 100 30 re 50 590 100 20 re 150 590 100 50 re S\n"
    words = at(55, 645, "Item") + at(155, 645, "Cost") + lines("Hall with", "kitchen", x=55, y=628)
    [table] = read(pdf(rules + words + at(55, 595, "Chairs") + at(155, 610, "300")), "a.pdf").tables
    assert table.rows == (("Hall with kitchen", "300"), ("Chairs", ""))


def test_a_sentence_goes_on_past_a_page_number_and_a_running_head():
    head = at(50, 770, "Workshop lease")
    first = head + at(50, 80, "The deposit for the workshop on the ground floor comes") + at(300, 30, "1")
    assert text(first, head + at(50, 700, "to 900 pounds.") + at(300, 30, "2")).endswith(
        "comes to 900 pounds."
    )


def test_pages_that_end_alike_keep_their_figures():
    pages = [lines("Receipts"), lines("Ada", "Paid 120"), lines("Bo", "Paid 120")]
    assert text(*pages) == "Receipts\nAda\nPaid 120\nBo\nPaid 120"


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_turned_page_reads_as_an_upright_one(turn):
    assert text(lines("Gate", "Code 4471"), page=f"/Rotate {turn}") == "Gate\nCode 4471"


@pytest.mark.parametrize(
    ("page", "said"),
    [
        (
            "BT /F 10 Tf 50 700 Td (Limit 10) Tj /F 7 Tf 4 Ts (4) Tj /F 10 Tf 0 Ts ( per litre) Tj ET",
            "Limit 10⁴ per litre",
        ),
        (at(50, 700, "Fee 12") + at(50.3, 700, "Fee 12"), "Fee 12"),
        (at(50, 700, "Fee 1100 all"), "Fee 1100 all"),
        (at(50, 700, "Fee") + at(70, 700, "10") + at(84, 700, "12") + "70 703 m 81 703 l S", "Fee 12"),
        (at(50, 700, "Fee 12") + "50 698.5 m 80 698.5 l S", "Fee 12"),
        (at(50, 700, "Fee 12") + "1 g " + at(50, 680, "Fee 10"), "Fee 12"),
        ("40 690 100 20 re f 1 g " + at(50, 700, "Fee 12"), "Fee 12"),
        (at(50, 700, "Fee 12") + at(700, 700, "Fee 10"), "Fee 12"),
        (SCAN + "3 Tr " + at(50, 500, "Fee 12"), "Fee 12"),
        (at(50, 700, "Fee 12") + "BT /F 40 Tf .7 .7 -.7 .7 50 680 Tm (COPY) Tj ET", "Fee 12\nCOPY"),
        ("/Span<</ActualText(Fee)>>BDC " + at(50, 700, "Xyz") + "EMC " + at(70, 700, "12"), "Fee 12"),
        (at(50, 700, "Fee 10") + "1 g 69 696 20 13 re f 0 g " + at(70, 700, "12"), "Fee 12"),
        (at(120, 700, "Ada") + at(50, 700, "Tenant:"), "Tenant: Ada"),
    ],
)
def test_what_a_page_shows(page, said):
    assert text(page) == said


def test_a_layer_that_is_switched_off_is_not_read():
    page = at(50, 700, "Fee 12") + "/OC /L BDC " + at(50, 680, "Fee 10") + "EMC"
    catalog = "/OCProperties<</OCGs[4 0 R]/D<</OFF[4 0 R]>>>>"
    assert text(page, catalog=catalog, objects=["<</Type/OCG/Name(old)>>"]) == "Fee 12"


@pytest.mark.parametrize(
    ("mark", "said"),
    [
        ("/Widget/FT/Tx/T(f1)/V(900 pounds)/Rect[100 695 300 712]", "Deposit: 900 pounds"),
        ("/Widget/FT/Tx/T(f1)/V(900 pounds)/Rect[100 695 300 712]/F 2", "Deposit:"),
        (
            "/Widget/Parent<</FT/Tx/TU(Tenant)/V<FEFF674E5A1C>>>/Rect[50 600 300 615]",
            "Deposit:\n\nTenant: 李娜",
        ),
        ("/Widget/FT/Tx/T(f1)/V(900 pounds)/Rect[50 670 300 694]", "Deposit: 900 pounds"),
        ("/Widget/FT/Ch/V(2)/Opt[[(1)(paid)][(2)(due)]]/Rect[100 695 300 712]", "Deposit: due"),
        ("/Widget/FT/Btn/V/Yes/AS/Yes/Rect[100 698 110 708]", "Deposit: ☒"),
        ("/Widget/FT/Btn/V/Yes/AS/Off/Rect[100 698 110 708]", "Deposit: ☐"),
        ("/FreeText/Contents(900)/Rect[100 690 300 712]", "Deposit: 900"),
        ("/Text/T(Ada)/Contents(Paid in May)/Rect[400 690 420 712]", "Deposit:\nComment by Ada: Paid in May"),
        ("/Link/A<</URI(https://x.example/a)>>/Rect[48 695 90 712]", "Deposit: (link: https://x.example/a)"),
        ("/StrikeOut/Rect[0 0 600 800]/QuadPoints[84 710 90 710 84 695 90 695]", "Deposit"),
    ],
)
def test_forms_notes_and_links(mark, said):
    assert text(at(50, 700, "Deposit:"), page="/Annots[4 0 R]", objects=[f"<</Subtype{mark}>>"]) == said


def test_a_note_that_has_only_its_appearance_is_read():
    shown = stream(at(2, 2, "900")).replace("<<", "<</Resources<</Font<</F 3 0 R>>>>")
    objects = ["<</Subtype/Stamp/Rect[100 690 300 712]/AP<</N 5 0 R>>>>", shown]
    assert text(at(50, 700, "Deposit:"), page="/Annots[4 0 R]", objects=objects) == "Deposit: 900"


def test_a_field_on_no_page_and_an_attached_file_are_read():
    catalog = "/AcroForm<</Fields[4 0 R]>>/Names<</EmbeddedFiles<</Names[(a)<</F(a.txt)/EF<</F 5 0 R>>>>]>>>>"
    objects = ["<</FT/Tx/T(Deposit)/V(900)>>", stream("Gate 4471")]
    assert text(lines("Lease"), catalog=catalog, objects=objects) == "Lease\nDeposit: 900\nGate 4471"


@pytest.mark.parametrize("gap", ["", "0020"])
@pytest.mark.parametrize("spacing", [0, 6])
def test_chinese_is_read_as_it_is_typed(gap, spacing):
    system = "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>"
    font = "<</Type/Font/Subtype/Type0/Encoding/Identity-H/ToUnicode 5 0 R"
    font += f"/DescendantFonts[<</Subtype/CIDFontType0{system}>>]>>"
    codes = [f"{ord(character):04X}" for character in "⻓⽅形的⻋库"]
    pairs = " ".join(f"<{code}> <{code}>" for code in [*codes, "0020"])
    objects = [font, stream(f"begincmap 7 beginbfchar {pairs} endbfchar endcmap")]
    assert (
        text(
            f"BT /G 10 Tf {spacing / (1 + 9 * bool(gap))} Tc 50 700 Td <{gap.join(codes)}> Tj ET",
            objects=objects,
        )
        == "长方形的车库"
    )


def test_a_stream_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    packed = zlib.compress(b" " * 2000).decode("latin-1")
    data = pdf("", page="/Contents 4 0 R", objects=[stream(packed).replace("<<", "<</Filter/FlateDecode", 1)])
    with pytest.raises(Unreadable, match="larger than"):
        read(data, "a.pdf")


def test_scanned_pages_are_named():
    problems = []
    data = pdf(lines("Cover"), SCAN, SCAN + at(50, 20, "Scanned with a phone"), "", SCAN)
    assert read(data, "a.pdf", problems.append).text.startswith("Cover")
    assert read(pdf(""), "scan.pdf", problems.append).text == ""
    assert problems == [
        "found no text to read on pages 2–3, 5; a scan needs OCR first",
        "found no text in it; a scan needs OCR first",
    ]


@pytest.mark.parametrize(
    "damage",
    [
        lambda d: b"\r\n junk" + d,
        lambda d: d.replace(b"startxref\n", b"startxref\n1"),
        lambda d: d + b"\0" * 2000,
    ],
)
def test_a_slightly_damaged_file_is_read(damage):
    assert read(damage(pdf(lines("Lease"))), "a.pdf").text == "Lease"


def test_a_strike_is_seen_in_a_font_that_gives_no_descent():
    font = f"<</Subtype/TrueType/FirstChar 32/Widths[{'500 ' * 95}]/FontDescriptor<</Descent 0>>>>"
    page = "BT /G 10 Tf 50 700 Td (Fee 1012) Tj ET 70 702.7 m 80 702.7 l S"
    assert text(page, objects=[font]) == "Fee 12"
