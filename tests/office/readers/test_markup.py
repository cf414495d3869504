import pytest

from cogloop.office.readers.lookalikes import as_typed
from cogloop.office.readers.markup import read_html
from cogloop.office.readers.problems import Unreadable
from tests.office.readers.files import read


@pytest.mark.parametrize(
    "html",
    [
        "Fee: <del>10</del><ins>12</ins>",
        'Fee: <span style="text-decoration: line-through !important">10</span>12',
        "<style>.old, a:hover {text-decoration:line-through}</style>Fee: <b class=old>10</b>12",
        "<style><!-- p.x {display:none} @media (max-width:9px) {div {display:none}} --></style>"
        "<p class=x>10</p><div>Fee: 12",
        '<div style="max-height:0;overflow:hidden">10</div>Fee: 12',
        '<font color="#FFFFFF">10</font><div style="background:navy;color:white">Fee: 12</div>',
        "<![if !supportLists]>Fee: <![endif]>12<!--[if mso]>10<![endif]-->",
        "Fee: <input type=hidden value=10><select><option>10<option selected>12</select>",
        "<div>" * 2000 + "Fee: 12",
    ],
    ids=lambda html: html[:40],
)
def test_only_what_is_shown_is_read(html):
    assert read_html(html).text == "Fee: 12"


@pytest.mark.parametrize(
    ("html", "said"),
    [
        ("10<sup>4</sup> of H<sub>2</sub>O", "10⁴ of H2O"),
        ('<a href="https://x.example/a">Join</a> now', "Join (link: https://x.example/a) now"),
        ('<a href="https://x.example/a"><div>Join</div></a>', "Join (link: https://x.example/a)"),
        ('<a href="https://x.example/a">x.example/a</a>', "x.example/a"),
        (
            '<a href="https://eu.safelinks.protection.outlook.com/?url=https%3A%2F%2Fx.example">Go</a>',
            "Go (link: https://x.example)",
        ),
        ("<ol start=3><li>Sand<li>Paint</ol>", "3. Sand\n4. Paint"),
        ("Yes<blockquote type=cite>Ready?<br>Now?</blockquote>", "Yes\n\n> Ready?\n> Now?"),
        ('<div style="white-space:pre-wrap">a\nb</div>', "a\nb"),
    ],
)
def test_what_markup_means(html, said):
    assert read_html(html).text == said


def test_a_table_inside_a_layout_is_a_table():
    rows = "<tr><th>team<th>cost<tr><td rowspan=2>A<td>1<tr><td rowspan=2>20<tr><td>B"
    [table] = read(f"<table><tr><td>Menu<td><table>{rows}</table></table>", "a.html").tables
    assert table.rows == (("A", "1"), ("A", "20"), ("B", ""))


def test_endless_nesting_is_refused():
    with pytest.raises(Unreadable, match="never close"):
        read_html("<div>" * 50_000)


def test_struck_out_markdown_is_not_read():
    assert read("Fee: ~~10~~12<!-- or 11 -->", "a.md").text == "Fee: 12"


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("仓 库 的 密 码 是 4 4 7 1 。", "仓库的密码是4471。"),
        ("仓库 的 密码 是 4471 。", "仓库的密码是4471。"),
        ("押金是 3 0 0 0 元", "押金是3000元"),
        ("第二条 见第 （一）、 （二）、 （三）项", "第二条 见第 （一）、 （二）、 （三）项"),
        ("姓　名：李娜", "姓名：李娜"),
        ("出席：张小明 李娜 王建国 刘洋 陈静", "出席：张小明 李娜 王建国 刘洋 陈静"),
        ("the deposit² for 40 m²", "the deposit ² for 40 m²"),
        ("oﬃce ⻢⻋⼾", "office 马车户"),
    ],
)
def test_text_is_read_as_it_would_be_typed(text, typed):
    assert as_typed(text) == typed
