import pytest

from tests.office.readers.files import docx, package, part, read, relations


def run(text, settings=""):
    return f"<r><rPr>{settings}</rPr><t>{text}</t></r>"


def p(*runs, settings=""):
    return f"<p><pPr>{settings}</pPr>{''.join(r if r.startswith('<') else run(r) for r in runs)}</p>"


def cell(text, layout=""):
    return f"<tc><tcPr>{layout}</tcPr>{p(str(text))}</tc>"


def table(*rows):
    return f"<tbl>{''.join(f'<tr>{row}</tr>' for row in rows)}</tbl>"


def field(code, result, data=""):
    marks = [
        f'<r><fldChar fldCharType="{kind}">{data}</fldChar></r>' for kind in ("begin", "separate", "end")
    ]
    return f"{marks[0]}<r><instrText>{code}</instrText></r>{marks[1]}{run(result)}{marks[2]}"


def text(body, **parts):
    return read(docx(body, **parts), "a.docx").text


STYLES = '<style styleId="Secret"><rPr><vanish/></rPr></style><style styleId="Aside"><basedOn val="Secret"/></style>'


@pytest.mark.parametrize(
    "body",
    [
        "<sdt>" + p("Fee: ", "<del><r><delText>10</delText></r></del>", f"<ins>{run(12)}</ins>") + "</sdt>",
        p("Fee: ", f"<moveFrom>{run(10)}</moveFrom>", f"<moveTo>{run(12)}</moveTo>"),
        p("Fee: ", settings="<rPr><del/></rPr>") + p("12"),
        p("Fee: ", run(10, "<strike/>"), run(11, "<dstrike/>"), run(12, '<strike val="0"/>')),
        p("Fee: ", run(10, "<vanish/>"), run(11, '<rStyle val="Aside"/>'), run(12, "<webHidden/>")),
        p("Fee: ", run(12, "<rPrChange><rPr><strike/></rPr></rPrChange>")),
        p("Fee: ", run(10, '<color val="FFFFFF"/>'), run(11, '<sz val="2"/>'), run(12)),
        p(run("Fee: 12", '<color val="FFFFFF"/>'), settings='<shd fill="000080"/>'),
        p("Fee: 10", settings='<pStyle val="Aside"/>') + p("Fee: 12"),
        p(run("Fee: 12", '<vanish val="false"/>'), settings='<pStyle val="Aside"/>'),
        p(
            "Fee: 12",
            f"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{run('Click here')}</sdtContent></sdt>",
        ),
        p("Fee: ", field("MERGEFIELD fee", "12")),
        p(
            "Fee: ",
            field(
                "FORMDROPDOWN",
                "",
                '<ffData><ddList><result val="1"/><listEntry val="10"/><listEntry val="12"/></ddList></ffData>',
            ),
        ),
        p(
            f"<r><AlternateContent><Choice><txbxContent>{p('Fee: 12')}</txbxContent></Choice>"
            f"<Fallback><txbxContent>{p('Fee: 12')}</txbxContent></Fallback></AlternateContent></r>"
        ),
        p("Fee: ", f"<r><ruby><rt>{run('twelve')}</rt><rubyBase>{run(12)}</rubyBase></ruby></r>"),
        table(cell("Fee: 12"), "<trPr><del/></trPr>" + cell("Fee: 10")),
    ],
)
def test_only_what_the_document_says_is_read(body):
    assert text(body, styles=STYLES) == "Fee: 12"


UP, DOWN = '<vertAlign val="superscript"/>', '<vertAlign val="subscript"/>'


@pytest.mark.parametrize(
    ("runs", "said"),
    [
        (["10", run("-", UP), run(3, UP), " on the 1", run("st", UP)], "10⁻³ on the 1st"),
        (["40 m", run(2, UP), " of CO", run(2, DOWN)], "40 m² of CO2"),
        (["3", "<oMath><f><num><r><t>1</t></r></num><den><r><t>2</t></r></den></f></oMath>"], "3 1/2"),
        (["5 ", '<r><sym font="Symbol" char="F06D"/></r>', "g"], "5 μg"),
        ([field("FORMCHECKBOX", "", "<ffData><checkBox><checked/></checkBox></ffData>"), " Paid"], "☒ Paid"),
        ([f'<hyperlink r:id="web">{run("the form")}</hyperlink>'], "the form (link: https://x.example/a)"),
        ([field('HYPERLINK "mailto:a@x.example?subject=b"', "Ada")], "Ada (a@x.example)"),
        (
            [field('HYPERLINK "https://x.example/a" \\l "b" \\o "tip"', "It")],
            "It (link: https://x.example/a#b)",
        ),
        (['<r><sym font="Wingdings" char="F0FE"/></r>', " Paid"], "☑ Paid"),
        (
            [f'<fldSimple instr="DATE">{run("4 May")}</fldSimple>', '<r><br type="page"/></r>', "2"],
            "4 May\n2",
        ),
        ([field('HYPERLINK \\l "_Toc1"', "Fees")], "Fees"),
    ],
)
def test_figures_symbols_and_links_keep_their_meaning(runs, said):
    assert text(p(*runs), links={"web": "https://x.example/a", "image": "NULL"}) == said


def test_notes_follow_their_paragraph_and_comments_are_marked():
    notes = f'<footnote id="2">{p("Before tax.")}</footnote><footnote id="3">{p("Deleted.")}</footnote>'
    body = p(
        "Fee: 12", '<r><footnoteReference id="2"/></r><del><r><footnoteReference id="3"/></r></del>'
    ) + p("End")
    comments = f'<comment author="Ada">{p("Why not 10?")}</comment>'
    assert text(body, footnotes=notes, comments=comments, header1=p("Ref 7"), header2=p("Ref 7")).split(
        "\n"
    ) == [
        "Fee: 12 [1]",
        "[1] Before tax.",
        "End",
        "Ref 7",
        "Comment by Ada: Why not 10?",
    ]


def test_paragraphs_have_their_numbers():
    forms = [("chineseCounting", "第%1条", 10), ("lowerRoman", "(%2)", 3)]
    levels = "".join(
        f'<lvl ilvl="{n}"><start val="{start}"/><numFmt val="{form}"/><lvlText val="{label}"/></lvl>'
        for n, (form, label, start) in enumerate(forms)
    )
    numbering = (
        f'<abstractNum abstractNumId="0">{levels}</abstractNum><num numId="1"><abstractNumId val="0"/></num>'
    )
    body = "".join(
        p("x", settings=f'<numPr><ilvl val="{n}"/><numId val="1"/></numPr>') for n in (0, 1, 1, 0, 1)
    )
    assert text(body, numbering=numbering).split("\n") == [
        "第十条 x",
        "(iii) x",
        "(iv) x",
        "第十一条 x",
        "(iii) x",
    ]


START, MORE = '<vMerge val="restart"/>', "<vMerge/>"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([cell("A", START) + cell(1), cell("", MORE) + cell(2)], (("A", "1"), ("A", "2"))),
        (
            [cell("A") + cell(2000, START), cell("B") + cell("", MORE), cell("C") + cell(5)],
            (("A", "2000"), ("B", ""), ("C", "5")),
        ),
        ([cell(2026, START) + cell(1), cell("", MORE) + cell(2)], (("2026", "1"), ("2026", "2"))),
        ([cell("A") + cell(1), '<trPr><gridBefore val="1"/></trPr>' + cell(2)], (("A", "1"), ("", "2"))),
    ],
)
def test_a_merged_label_is_repeated_and_a_merged_amount_counts_once(rows, expected):
    assert read(docx(table(cell("team") + cell("cost"), *rows)), "a.docx").tables[0].rows == expected


def test_a_long_cell_or_a_table_in_one_leaves_the_table_whole():
    inner = table(cell("part") + cell("size"), cell("blade") + cell(3))
    body = table(cell("item") + cell("cost"), f"<tc>{p('saw') * 6}{inner}</tc>" + cell(8))
    assert [found.rows[0][1] for found in read(docx(body), "a.docx").tables] == ["8", "3"]


def test_a_table_is_known_by_the_heading_above_it():
    body = p("Tools") + table(cell("item") + cell("cost"), cell("saw") + cell(8))
    assert read(docx(body), "a.docx").tables[0].title == "Tools"


def test_a_header_of_two_rows_names_each_column():
    rows = [
        cell("Item", START) + cell("Cost", '<gridSpan val="2"/>'),
        cell("", MORE) + cell("net") + cell("tax"),
    ]
    [found] = read(docx(table(*rows, cell("Saw") + cell(10) + cell(2))), "a.docx").tables
    assert (found.columns, found.rows) == (("Item", "Cost net", "Cost tax"), (("Saw", "10", "2"),))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("chunk.html", "<p>Fee: <s>10</s>12"),
        ("chunk.dat", "<html><p>Fee: 12"),
        ("chunk.txt", "Fee: 12"),
        ("chunk.rtf", r"{\rtf1\ansi Fee: {\strike 10}\v 11\v0 12\par}"),
        ("chunk.docx", docx(p("Fee: 12"))),
        (
            "chunk.mht",
            "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\nFee: 12",
        ),
    ],
    ids=lambda value: value[:10] if isinstance(value, str) else "",
)
def test_a_body_that_is_another_file(name, content):
    found = text(
        '<altChunk r:id="chunk"/>', links={"chunk": f"/word/{name}"}, files={f"word/{name}": content}
    )
    assert found.split() == ["Fee:", "12"]


def test_a_scan_in_a_document_and_a_missing_part_are_named():
    problems = []
    read(
        docx(p("<r><blip/></r>") + '<altChunk r:id="chunk"/>', links={"chunk": "a.htm"}),
        "a.docx",
        problems.append,
    )
    assert problems == [
        "skipped its part a.htm: it is not in the file",
        "found no text in it but pictures; a scan needs OCR first",
    ]


def shape(words, y=0, role="", more=""):
    placeholder = f'<nvPr><ph type="{role}"/></nvPr>' if role else ""
    place = f'<spPr><xfrm><off x="0" y="{y}"/></xfrm></spPr>'
    return f"<sp><nvSpPr><cNvPr {more}/>{placeholder}</nvSpPr>{place}<txBody><p>{words}</p></txBody></sp>"


def test_slides_are_read_in_their_order_with_notes_tables_and_charts():
    def tc(words, more=""):
        return f"<tc {more}><txBody><p>{run(words)}</p></txBody></tc>"

    rows = table(
        tc("Item") + tc("Cost"), tc("Hall") + tc(300, 'rowSpan="2"'), tc("Tea") + tc("", 'vMerge="1"')
    )
    points = '<cat><pt idx="0"><v>May</v></pt></cat><val><pt idx="0"><v>7</v></pt></val>'
    first = [
        f"<grpSp>{shape(run('Below'), 900_000)}</grpSp>",
        shape('<r><rPr strike="sngStrike"/><t>Old</t></r>' + run("Plan"), 500_000, "title"),
        shape(run("Unseen"), more='hidden="1"'),
        shape(run("3"), role="sldNum"),
    ]
    order = "".join(f'<sldId r:id="{name}"/>' for name in "bca")
    data = package(
        {
            "_rels/.rels": relations(officeDocument="ppt/presentation.xml"),
            "ppt/presentation.xml": part(f"<sldIdLst>{order}</sldIdLst>"),
            "ppt/_rels/presentation.xml.rels": relations(a="a.xml", b="b.xml", c="c.xml"),
            "ppt/b.xml": part("".join(first)),
            "ppt/_rels/b.xml.rels": relations(notesSlide="notes.xml"),
            "ppt/notes.xml": part(shape(run("Speak up"))),
            "ppt/c.xml": f'<sld show="0">{shape(run("Dropped"))}</sld>',
            "ppt/a.xml": part(
                f'<graphicFrame>{rows}</graphicFrame><graphicFrame><chart r:id="chart"/></graphicFrame>'
            ),
            "ppt/_rels/a.xml.rels": relations(chart="chart.xml"),
            "ppt/chart.xml": part(f"<ser><tx><v>Visits</v></tx>{points}</ser>"),
        }
    )
    problems = []
    document = read(data, "a.pptx", problems.append)
    assert document.text.startswith("Plan\nBelow\nNotes: Speak up\n\nItem | Cost")
    assert [found.rows for found in document.tables] == [(("Hall", "300"), ("Tea", "")), (("May", "7"),)]
    assert problems == ["left out its hidden slides (2)"]


def test_a_libreoffice_document():
    styles = '<style name="T1"><text-properties text-line-through-style="solid"/></style>'
    body = '<tracked-changes><p>9</p></tracked-changes><p>Fee:<s/><span style-name="T1">10</span>12</p>'
    rows = "".join(
        f"<table-row><table-cell><p>{a}</p></table-cell><table-cell><p>{b}</p></table-cell></table-row>"
        for a, b in [("Item", "Cost"), ("Saw", 8)]
    )
    document = read(
        package({"content.xml": part(f"{styles}<body>{body}<table>{rows}</table></body>")}), "a.odt"
    )
    assert (document.title, document.tables[0].rows) == ("Fee: 12", (("Saw", "8"),))
