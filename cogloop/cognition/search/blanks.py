"""The words that no skill knows, as the texts of parameters: names, and prose to pass on.

Such words could be anything, so the wording must show where each stretch begins and ends, and what it is for.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from cogloop.cognition.search.arguments import BESIDE, WHERE, WHO
from cogloop.cognition.search.layout import Layout
from cogloop.cognition.search.places import PARTICLES, ArgumentPlace, name_stems, words_of
from cogloop.cognition.search.request import runs_of
from cogloop.language.names import is_identifier, is_name
from cogloop.language.typed_values import Given, compounds, separator
from cogloop.skills.expected import IDENTIFIERS
from cogloop.text.words import lexicon, single_words

Filling = list[tuple[ArgumentPlace, Given]]

MOST_BLANKS = 5
LONGEST_CHINESE = {True: 3, False: 6}
"""Characters in a Chinese name, by whether it opens the request: there an unknown verb may be stuck to it."""
LONGEST_OPENING = 30
"""How many tokens may stand before prose, and how many after it."""

_COMMON_NOUNS = name_stems("item product thing dish food ingredient kind type category")
"""Parameters that take a kind of thing, as in "add a lemon", where others take a name."""
_NAMING = ("is", ":", "=", "called", "named", "titled")
_RANKING = re.compile(r"\w{3,}est|best|worst|new|old|same|usual|other|previous|right|wrong")


def fillings(layout: Layout, blanks: Sequence[ArgumentPlace]) -> Iterator[Filling]:
    """Each way to give all the loose words to these blanks. A required blank may stay empty, to be asked for."""
    if len(blanks) > MOST_BLANKS:
        return
    needed = {place for place in blanks if not place.required or place.expected.many}
    for prose in ([], *([(place, given)] for place in blanks for given in _prose(layout, place))):
        rest = layout.loose.difference(*(given.span for _, given in prose))
        rest -= {
            given.start - 1 for _, given in prose if layout.word(given.start - 1) in single_words("quoting")
        }
        others = [place for place in blanks if not any(place is taken for taken, _ in prose)]
        for runs in _groupings(layout, rest):
            if any(set(run) & set(given.span) for run in runs for _, given in prose):
                continue
            for places in permutations(others, len(runs)):
                names = [(place, _name(layout, run, place)) for run, place in zip(runs, places, strict=True)]
                filling = [*prose, *((place, given) for place, given in names if given)]
                if len(filling) == len(prose) + len(runs) and needed <= {place for place, _ in filling}:
                    yield filling


def _groupings(layout: Layout, loose: set[int]) -> list[list[range]]:
    """The loose words as names; and again with those that a comma or "and" parts taken together."""
    request, inside = layout.request, set(loose)
    for run in runs_of(loose):  # a skill's word may be part of a name, as in "Kansas City"
        for at, step in ((run.start - 1, -1), (run.stop, 1)):
            while layout.is_proper(at) and at not in layout.used and request.has_capital(at - step):
                inside.add(at)
                at += step
    apart = runs_of(inside)
    names: list[range] = []
    lists: list[range] = []
    for run in apart:
        whole = bool(names) and request.has_capital(run.start) and is_name(request, names[-1].start, run.stop)
        joined = whole and layout.used.isdisjoint(range(names[-1].stop, run.start))
        names.append(range(names.pop().start, run.stop) if joined else run)
    for run in names:
        listed = lists and separator().fullmatch(request.gap(lists[-1].stop, run.start))
        lists.append(range(lists.pop().start, run.stop) if listed else run)
    return [names] if names == lists else [names, lists]


def _name(layout: Layout, run: range, place: ArgumentPlace) -> Given | None:
    """The run as the parameter's text, or list of texts, if it surely is one."""
    request, expected = layout.request, place.expected
    run = _with_its_noun(layout, run, place)
    texts = _texts(layout, run, place)
    if not texts or expected.text_kind == "time" or not all(map(expected.suits, texts)):
        return None
    labelled = layout.word(_before(layout, run.start, _NAMING)) in IDENTIFIERS
    if expected.text_kind == "identifier" and not (labelled or all(map(is_identifier, texts))):
        return None
    if any(c.start < at < c.end for c in compounds(request) for at in (run.start, run.stop)):
        return None
    given = Given(texts if expected.many else texts[0], run.start, run.stop, "name")
    if request.arguments.is_for_another(given, place) or layout.suggests_another(given, place):
        return None
    return given if _stands_clear(layout, given, place) else None


def _with_its_noun(layout: Layout, run: range, place: ArgumentPlace) -> range:
    """The label is part of the name in "in the guest room" and "the reading lamp"."""
    noun = layout.word(run.stop) == place.name and layout.stem(run.stop) not in words_of(place.skill).name
    located = layout.word(_before(layout, run.start, ("the",))) in ("in", "at")
    whole = (
        noun
        and not layout.request.has_capital(run.start)
        and (located or layout.word(run[-1]).endswith("ing"))
    )
    return range(run.start, run.stop + 1) if whole else run


def _texts(layout: Layout, run: range, place: ArgumentPlace) -> list[str]:
    """The names in a run; none if it holds anything else, such as a figure that may be meant for something."""
    request = layout.request
    cuts = [at for at in run if request.keys[at] in (",", *single_words("listing"))]
    items = runs_of(set(run).difference(cuts))
    for item in items:
        figures = any(request.tokens[at].kind in ("number", "code", "address") for at in item)
        if figures or not is_name(request, item.start, item.stop):
            return []
    texts = [request.between(item.start, item.stop) for item in items]
    if place.expected.many or not cuts:
        return texts
    # "Austin, TX" is one name, and so is "Paris, France" where the description shows such a one.
    qualified = len(texts) == 2 and (texts[1].isupper() or place.expected.examples)
    return [request.between(run.start, run.stop)] if qualified and request.keys[cuts[0]] == "," else []


def _stands_clear(layout: Layout, given: Given, place: ArgumentPlace) -> bool:
    """Whether the wording shows that a name stands here, and that it is for this parameter."""
    request = layout.request
    texts = sum(bool(ArgumentPlace(place.skill, name).expected.text_kind) for name in place.skill.parameters)
    marked = request.arguments.affinity(given, place) >= BESIDE
    if not (marked or ((place.required or texts == 1) and layout.names_its_skill(place))):
        return False
    if request.tokens[given.start].kind == "han":
        # 删除 is a verb, though the verb 加 also opens 加拿大.
        verb = request.after(given.start, "ordering") - given.start
        return verb < min(2, len(given.span)) and len(given.span) <= LONGEST_CHINESE[given.start == 0]
    before = _before(layout, given.start, ("the", "a", "an", "my", "our", "this", "that"))
    article = layout.word(given.start - 1) if before < given.start - 1 else ""
    if article in ("a", "an") and not _is_common(place):
        return False
    if layout.word(before) == "about" and place.own_labels & WHO:
        return False  # a book about somebody is not by them
    label_before = layout.stem(_before(layout, given.start, _NAMING)) in place.labels
    if any(map(request.has_capital, given.span[given.start == 0 :])):  # its capitals show where it ends
        return before >= 0 and (request.tokens[before].kind != "mark" or label_before)
    if layout.stem(given.end) in place.labels:
        return _names_its_label(layout, given, place, before, article)
    if given.end in layout.known and not layout.is_small(given.end):
        # It may only describe the skill's word, as in "severe weather". "The kitchen light" says where.
        says_where = place.acts and place.own_labels & WHERE and article == "the"
        return bool(says_where) and _names_its_label(layout, given, place, before, article)
    if article not in ("", "the") and not _is_common(place):
        return False
    return label_before or layout.word(given.end) == "'s" or _is_an_object(layout, before, place, marked)


def _is_common(place: ArgumentPlace) -> bool:
    return place.expected.text_kind == "prose" or bool(place.own_labels & _COMMON_NOUNS)


def _is_an_object(layout: Layout, before: int, place: ArgumentPlace, marked: bool) -> bool:
    """Whether a noun must follow this token: it is the verb, a value, or a preposition after the skill's word."""
    word = layout.word(before)
    if layout.follows_verb(before) or before in layout.used:
        return True
    if word in ("many", "much") or (before == 0 and word in ("is", "are")):
        return _is_common(place)
    if word in ("to", "with", "by") and not (marked or layout.verb in layout.telling):
        return False  # a verb or a manner follows these as often as a name does
    preposition = word in ("about", "by", "between") or (word,) in lexicon()["preposition"]
    return preposition and any(at < before for at in layout.telling)


def _names_its_label(layout: Layout, given: Given, place: ArgumentPlace, before: int, article: str) -> bool:
    """ "The porch lamp" is a lamp's name. "The oldest lamp" and "cheap lamps" are not."""
    label = layout.word(given.end)
    if _RANKING.fullmatch(layout.word(given.start)) or (label.endswith("s") and label not in place.name):
        return False
    return (
        bool(article) or layout.follows_verb(before) or layout.stem(given.end) in words_of(place.skill).name
    )


def _before(layout: Layout, at: int, skipped: Sequence[str]) -> int:
    """The position of the token before this one, passing over some words; -1 if there is none."""
    at -= 1
    while layout.word(at) in skipped:
        at -= 1
    return at


def _prose(layout: Layout, place: ArgumentPlace) -> Iterator[Given]:
    """Words to pass on follow "that", a colon, their label or the verb, and run on to the end or to another value."""
    request, stop = layout.request, layout.request.core.stop
    if place.expected.many or not (place.expected.text_kind == "prose" or place.expected.takes("Any")):
        return
    for start in range(1, min(stop, LONGEST_OPENING)):
        introduced = layout.word(start - 1) in single_words("quoting") and any(
            at < start for at in layout.telling
        )
        if layout.word(start - 1) == "that" and start + 1 == stop:
            return  # "that note" points at one
        if not (introduced or _opens_prose(layout, start, place)) or _holds_an_order(layout, start):
            continue
        for end in (stop,) if introduced else _ends(layout, start):
            given = Given(request.between(start, end), start, end, "prose")
            free = layout.used.isdisjoint(given.span) and (
                introduced or not layout.loose.isdisjoint(given.span)
            )
            if free and not layout.hides_an_argument(given, introduced):
                yield given
        if introduced:
            return


def _opens_prose(layout: Layout, start: int, place: ArgumentPlace) -> bool:
    request, before = layout.request, start - 1
    if (
        layout.word(start) in (*single_words("quoting"), *_NAMING, "for", "about", "to", "me")
        or request.tokens[start].kind == "mark"
    ):
        return False
    head = range(layout.verb, start)
    if layout.stem(_before(layout, start, _NAMING)) in place.own_labels or layout.word(before) in _NAMING[3:]:
        return bool(head)
    if layout.verb < 0 or not head or not layout.loose.isdisjoint(head):
        return False
    linking = [at for at in head if layout.word(at) in ("for", "about", "to")]
    if linking:
        # In "search for notes about milk" it is the second, and in "search for what to cook" the first.
        opens = linking[-1] == before and (len(linking) == 1 or before - 1 in layout.telling)
        return opens and not _is_skill_word(layout, start, ("for", "about"))
    at_a_word = (
        layout.follows_verb(before) or layout.stem(before) in layout.name or layout.word(before) in PARTICLES
    )
    return at_a_word and not _is_skill_word(layout, start, ())


def _is_skill_word(layout: Layout, start: int, followed_by: Sequence[str]) -> bool:
    """Whether prose that started here would take a word of the skill's name: "add a note …"."""
    at = layout.request.skip(start, "article")
    return layout.stem(at) in layout.name and (not followed_by or layout.word(at + 1) in followed_by)


def _ends(layout: Layout, start: int) -> Iterator[int]:
    request, stop = layout.request, layout.request.core.stop
    for end in range(max(start + 1, stop - LONGEST_OPENING), stop):
        tail = set(range(end, stop))
        parted = layout.word(end) == "," or request.after(end, "preposition") > end
        has_value = tail & layout.used or any(map(layout.is_proper, tail & layout.loose))
        says_where = (
            layout.word(end) in ("in", "on", "to") and tail & layout.telling and not tail & layout.loose
        )
        if parted and (has_value or says_where):
            yield end
    yield stop


def _holds_an_order(layout: Layout, start: int) -> bool:
    request = layout.request
    after_joins = (end for at, end in request.find("join") if at > start)
    return request.goes_on(start) or any(layout.word(at) in request.verbs for at in after_joins)
