from hypothesis import given
from hypothesis import strategies as st

from cogloop.text.splitting import PASSAGE_SIZE, is_english, packed, paragraphs, sentences, size

PIECES = st.sampled_from(
    ["word ", "It ended. ", "x" * 200, "\n", "\n\n", "规定", "。", "，", "Dr. Ito ", "- "]
)


@given(st.lists(st.tuples(PIECES, st.integers(1, 60)), max_size=8))
def test_passages_are_short_and_lose_nothing(runs):
    text = "".join(piece * times for piece, times in runs)
    passages = list(packed(paragraphs(text, wrapped=True)))
    assert "".join("".join(passages).split()) == "".join(text.split())
    assert all(size(passage) <= 2.5 * PASSAGE_SIZE for passage in passages)


def test_a_wrapped_line_is_joined_and_a_list_is_not():
    long = "The supplier has written again to say that the second delivery for"
    assert paragraphs(f"{long}\nLeeds is late.\n{long}\n- ink", wrapped=True) == [
        f"{long} Leeds is late.",
        long,
        "- ink",
    ]
    assert paragraphs(f"{long}\nLeeds", wrapped=False) == [long, "Leeds"]


def test_sentences_end_in_both_languages_but_not_at_a_title():
    assert sentences("Ask Dr. Ito. He knows. 好。他说“行。”就走了") == [
        "Ask Dr. Ito.",
        "He knows.",
        "好。",
        "他说“行。”就走了",
    ]


def test_accents_are_english_enough_and_other_scripts_are_not():
    assert [is_english(text) for text in ("Café – £3", "Phoenix 进度", "где паром")] == [True, False, False]
