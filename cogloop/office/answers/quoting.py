"""From ranked passages to a short cited answer in which the newest version wins."""

import re
from collections.abc import Sequence

from cogloop.office.answers.cues import has
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.passages import Page, Passage, bare_subject
from cogloop.office.answers.question import Question
from cogloop.office.answers.search import TELLING_KINDS, Hit, Search, holds
from cogloop.office.answers.wording import Wording, clip
from cogloop.office.answers.words import is_chinese, key
from cogloop.office.entities import Event, Mail, Note
from cogloop.skills.signals import Declined, Reply

EXCERPT = 380
CLOSE = 0.06
FAINT, MOSTLY = 0.56, 0.75
"""The score and the coverage that a page needs when it lacks a word of the question."""


def quote(search: Search) -> Reply | None:
    if not search.hits:
        return None
    question, say = search.question, search.question.say
    for one in search.hits[:3]:
        source = getattr(one.page.item, "source", "")
        say.note("recall", id=source, text=one.passage.text[:200], score=one.score)
    hit = _current(search)
    room = min(EXCERPT, say.room - 100) // (3 if hidden_orders(hit.page.item) else 1)
    parts, items = [_cited(say, hit, question, room)], [hit.page.item]
    shown = _excerpt(hit, question, room)
    if _is_weak(search, hit):
        absent = [term.text for term in hit.missing] or [person.name for person in question.people]
        raise Declined("\n".join([say("closest", words=say.join(absent)), *parts]))
    if not hidden_orders(hit.page.item) and (second := _second(search, hit)):
        label = "later" if second.page.family == hit.page.family else "also"
        extra = say(label, text=_cited(say, second, question, max(0, say.room - 110 - len("".join(parts)))))
        if len("".join(parts)) + len(extra) <= say.room:
            parts.append(extra)
            items.append(second.page.item)
            shown += f"\n{_excerpt(second, question, room)}"
    if _falls_short(question, hit, items, shown) or _is_lump_sum(search, hit, shown):
        raise Declined("\n".join([say("no_such_value"), _cited(say, hit, question, room)]))
    asked_of = [person for person in question.people if len(question.people) == 1]
    named = [
        people[0] for _, _, people in search.records.people.mentions(hit.passage.text) if len(people) == 1
    ]
    inside = named if question.kind == "who" and not question.has("sender") else []
    return say.reply(parts, items, about=[*inside, *asked_of])


def passages_text(passages: Sequence[Passage], page: Page) -> str:
    """The passages in the page's order, with a mark where something is left out."""
    places = sorted({page.passages.index(passage) for passage in passages})
    text = ""
    for before, place in zip([None, *places], places, strict=False):
        passage = page.passages[place]
        if before is not None:
            same = page.passages[before].paragraph == passage.paragraph
            closed = text[-1] in ".!?。！？:：;；"
            text += (
                " … "
                if place > before + 1
                else "; "
                if not same and not closed
                else " " * (not is_chinese(text[-2:]))
            )
        text += passage.text
    return text


def opening(page: Page, room: int, first: Sequence[Passage] = ()) -> str:
    """The `first` passages, and then as much from the start as there is room for."""
    chosen: list[Passage] = []
    for passage in dict.fromkeys([*first, *page.passages]):
        if chosen and sum(len(p.text) + 2 for p in chosen) + len(passage.text) > room:
            break
        chosen.append(passage)
    return clip(passages_text(chosen, page), max(room, 80))


def _is_weak(search: Search, hit: Hit) -> bool:
    """A page that lacks a thing which the question names is about something else, however well the rest fits."""
    if (
        not (hit.missing or (search.question.named and hit.coverage < MOSTLY))
        or isinstance(hit.page.item, Note)
        or hidden_orders(hit.page.item)
    ):
        return False
    # Across languages a word may only seem to be missing.
    lacking = [term for term in hit.missing if is_chinese(term.text) == is_chinese(hit.passage.text)]
    nouns = any(search.question.is_noun(t.text) and not search.question.asks_for(t.text) for t in lacking)
    held = sum(not term.light for term in search.terms) - len(hit.missing)
    reason = re.split(r"(?<=[.!。！]) ?(?=[^.!。！]+$)", search.question.text.rstrip(".!。！"))[:-1]
    if held > 1 and hit.missing and all(term.text in "".join(reason) for term in hit.missing):
        return False  # only the reason for asking has those words
    return hit.score < FAINT or (nouns and hit.coverage < MOSTLY and (hit.score < MOSTLY or held < 2))


def _falls_short(question: Question, hit: Hit, items: Sequence[object], shown: str) -> bool:
    """A figure or a time was asked for outright, and what is quoted has none. A mail's own date tells when."""
    if (
        not question.pointed
        or question.kind not in TELLING_KINDS
        or any(isinstance(i, Event | Note) for i in items)
    ):
        return False
    dated = question.kind in ("when", "clock") and question.has("past") and hit.page.at
    return not (dated or holds(question.kind, f"{shown}\n{hit.page.title}") or hidden_orders(items[0]))


def _is_lump_sum(search: Search, hit: Hit, shown: str) -> bool:
    """A price per piece was asked for, and another matter has one where this has only a sum."""
    if not search.question.has("ask_each") or hit.passage.row or has("each", f"{shown} {hit.page.text}"):
        return False
    others = (h for h in search.hits if not h.missing and not _same_matter(hit.page, h.page))
    return any(has("each", h.page.text) and holds("money", h.page.text) == 1 for h in others)


def _current(search: Search) -> Hit:
    """The best hit, or the one that supersedes it."""
    hit = search.hits[0]
    if search.question.has("earliest"):
        versions = [
            h for h in search.hits if h.page.at and h.score > hit.score - 0.25 and _answers(search, h)
        ]
        same = [h for h in versions if h.page.family == hit.page.family]
        return min(same, key=lambda h: _age(h.page), default=hit)
    if search.period and hit.page.at and search.period.holds(hit.page.at):
        return hit
    for rival in sorted(search.hits, key=lambda h: _age(h.page)):
        if _supersedes(search, rival, hit):
            hit = rival
    return hit


def _age(page: Page) -> float:
    return page.at.timestamp() if page.at and not isinstance(page.item, Event) else 0.0


def _answers(search: Search, hit: Hit) -> bool:
    return search.question.kind in (None, "who") or holds(search.question.kind, hit.passage.text) > 0


def _supersedes(search: Search, rival: Hit, hit: Hit) -> bool:
    item, kind = rival.page.item, search.question.kind
    if isinstance(hit.page.item, Event) or not 0 < _age(hit.page) < _age(rival.page):
        return False
    if isinstance(item, Mail) and (item.bulk or rival.passage.text.endswith(("?", "？"))):
        return False
    if holds(kind, rival.passage.text) < holds(kind, hit.passage.text) or rival.coverage < hit.coverage - 0.2:
        return False
    said = [term for term in search.terms if not term.light and term.strength(hit.passage.key) > 0.5]
    repeats = sum(term.strength(rival.passage.key) > 0.5 for term in said) >= max(1, 0.6 * len(said))
    change, gap = has("changed", f"{rival.passage.text} {rival.page.title}"), hit.score - rival.score
    if isinstance(item, Note) and repeats and change:
        return True
    if isinstance(item, Mail) and item.outgoing and not search.question.has("sent_by_me"):
        return change and repeats and gap < 0.15
    if kind is None and not search.question.has("ask_whether") and gap > CLOSE:
        return False  # no one value is asked for, so a later remark on the same matter replaces nothing
    if _same_matter(rival.page, hit.page):
        offer = kind == "money" and holds(kind, rival.passage.text) == 1  # a new price need not say what of
        return (
            (repeats and gap < 0.15)
            or (offer and gap < 0.25)
            or (change and gap < 0.35 and (repeats or kind in TELLING_KINDS))
        )
    return (
        repeats
        and rival.coverage >= hit.coverage - (0.1 if change else 0.05)
        and gap < (0.2 if change or isinstance(item, Note) else 0.02)
    )


def _same_matter(later: Page, earlier: Page) -> bool:
    """One thread or document, or a fresh mail in which the same writer repeats the subject."""
    if (
        isinstance(new := later.item, Mail)
        and isinstance(old := earlier.item, Mail)
        and new.sender == old.sender
    ):
        return later.family == earlier.family or key(bare_subject(old)) in key(bare_subject(new))
    return bool(later.family) and later.family == earlier.family


def _second(search: Search, hit: Hit) -> Hit | None:
    """A later change in the same thread, or a close rival that is no older version."""
    if isinstance(hit.page.item, Note) or search.question.has("earliest"):
        return None
    for rival in search.hits:
        if rival is hit or hidden_orders(rival.page.item) or getattr(rival.page.item, "bulk", False):
            continue
        older = _age(rival.page) < _age(hit.page)
        if rival.page.family and rival.page.family == hit.page.family:
            if not older and isinstance(rival.page.item, Mail) and has("changed", rival.page.text):
                return rival
        elif not (older and has("changed", hit.page.text)):
            reach = 5 if isinstance(hit.page.item, Event) else 1 if older and _age(rival.page) else 2
            if rival.score > hit.score - reach * CLOSE and rival.coverage > hit.coverage - 0.3:
                return rival
    return None


def _cited(say: Wording, hit: Hit, question: Question, room: int) -> str:
    if isinstance(event := hit.page.item, Event):
        about = "" if hidden_orders(event) else clip(event.description, room // 2)
        return "\n".join(filter(None, [say.event(event, full=True), about]))
    return say.quotation(_excerpt(hit, question, room), hit.page.item)


def _excerpt(hit: Hit, question: Question, room: int) -> str:
    """The best passage with what it needs around it. A table's other rows would be other answers."""
    passages, lead = hit.page.passages, hit.passage
    ranked = sorted(zip(hit.scores, passages, strict=True), key=lambda pair: -pair[0])
    wanted = [passage for score, passage in ranked if score >= hit.score - (0.01 if lead.row else CLOSE)]
    if not lead.row:
        place = passages.index(lead)
        by_distance = sorted(passages, key=lambda passage: abs(passages.index(passage) - place - 0.1))
        wanted += [passage for passage in by_distance if passage.paragraph == lead.paragraph]
        if lead.text == lead.section or lead.text.endswith((":", "：")):
            wanted += passages[place + 1 : place + 6]
        if isinstance(hit.page.item, Mail) or question.kind is None:
            wanted += [
                passage for passage in by_distance[:8] if passage.section == lead.section and not passage.row
            ]
    chosen: list[Passage] = []
    for passage in dict.fromkeys(wanted):
        if not chosen or sum(len(p.text) + 3 for p in chosen) + len(passage.text) <= room:
            chosen.append(passage)
    return passages_text(chosen, hit.page)
