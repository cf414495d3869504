import pytest

from cogloop.text.numbers import find_numbers


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,250.50 and -3", [1250.5, -3]),
        ("two hundred and five, then nine thirty", [205, 9, 30]),
        ("one million two hundred thousand", [1_200_000]),
        ("twenty-one or 5k or 1.5 million", [21, 5000, 1_500_000]),
        ("pages 3-5", [3, 5]),
        ("两万五和一百零五", [25_000, 105]),
        ("一亿三千万", [130_000_000]),
        ("３封邮件，三个人，1.5万", [3, 3, 15_000]),
        ("A12, v1.2.3, someone, often", []),
        ("看一下，张三一起来，十分感谢，周三", []),
    ],
)
def test_values(text, values):
    assert [number.value for number in find_numbers(text)] == values


def test_ordinals_and_percentages_are_marked_and_keep_their_place():
    text = "İ: The Twenty-First, 3rd, 第二, 15 % and 百分之五"
    found = [(text[n.start : n.end], n.value, n.ordinal, n.percent) for n in find_numbers(text)]
    assert found == [
        ("Twenty-First", 21, True, False),
        ("3rd", 3, True, False),
        ("第二", 2, True, False),
        ("15 %", 15, False, True),
        ("百分之五", 5, False, True),
    ]
