"""From what recall found to a short reply, which leads with the sentence that answers and names its source."""

from collections.abc import Iterable, Sequence

from cogloop.memory.findings import Answer, Finding
from cogloop.memory.passages import Passage
from cogloop.office.answers.cues import has
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.recalling import QuestionRecall
from cogloop.office.answers.values import FIGURES
from cogloop.office.answers.wording import clip
from cogloop.office.answers.words import fit, key
from cogloop.office.entities import Document, Event, Mail, Note
from cogloop.office.workspace.passages import heading_of
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context
from cogloop.text.splitting import is_list_item, joined, sentences

AS_CLOSE = 1.5
"""A second thing is shown with the closest if it scores no further below it."""
WORTH_SHOWING = 0.03
"""Below this confidence, even the closest things have nothing to do with the question."""
WORTH_A_MODEL = 0.2
WARNING_CHARACTERS = 330
LABEL_CHARACTERS = 8
REFUSAL_CHARACTERS = 200
"""Kept free beside the closest things, for the words of this refusal and of any skill that was tried before."""
OTHER_PASSAGE = 3
"""How many steps it is from one passage to the next."""
FADING = 0.5
"""What a sentence loses of its passage's score, for each step from the one that answers."""


def quote(context: Context, recall: QuestionRecall, answer: Answer) -> Reply:
    """Raises `Declined`, with the closest things found, if recall is not sure."""
    question, say = recall.question, recall.question.say
    if written := _written(context, recall, answer):
        return written
    if not answer.sure:
        remark = say("by_words") * answer.by_words
        if answer.confidence < WORTH_SHOWING:
            raise Declined(say.reply([say("nothing_found"), remark]).text)
        close = [each for each in answer.findings[:2] if each.score >= answer.findings[0].score - AS_CLOSE]
        closest = _excerpts(recall, close, say.room - REFUSAL_CHARACTERS)
        raise Declined(
            say.reply([say("closest"), *closest.values(), remark], map(recall.item, _passages(closest))).text
        )
    best, *others = answer.findings
    question.records.memory.retrieval.strengthen(best.passage)
    later = [answer.later] if answer.later else []
    excerpts = _excerpts(recall, [best, *later, *others], say.room)
    parts = [
        text if finding is best else say("later" if finding in later else "also", text=text)
        for finding, text in excerpts.items()
    ]
    named = [
        people[0] for _, _, people in question.records.people.mentions(best.sentence) if len(people) == 1
    ]
    inside = named if recall.kind == "who" and not question.has("sender") else []
    asked_of = [people[0] for people in question.named if len(people) == len(question.named) == 1]
    return say.reply(parts, map(recall.item, _passages(excerpts)), about=[*inside, *asked_of])


def _written(context: Context, recall: QuestionRecall, answer: Answer) -> Reply | None:
    """A model's answer, above the passages that it draws on. The model may find one where recall was not sure."""
    question, say = recall.question, recall.question.say
    findings = [*answer.findings, *filter(None, [answer.later])]
    writer = say.records.writer
    if writer is None or not (answer.sure or answer.confidence >= WORTH_A_MODEL):
        return None
    if any(hidden_orders(recall.item(finding.passage)) for finding in findings):
        return None
    passages = [(str(number), finding.passage.in_full) for number, finding in enumerate(findings)]
    if (written := writer.write(say("answer_task", question=question.typed), passages, context)) is None:
        return None
    lead = clip(written.text, say.room // 2)
    drawn_on = [findings[int(number)] for number in written.sources]
    excerpts = _excerpts(recall, drawn_on, say.room - len(say("by_model", lead=lead, quoted="")))
    text = say("by_model", lead=lead, quoted="\n".join(excerpts.values()))
    return say.reply([text], map(recall.item, _passages(excerpts)))


def _excerpts(recall: QuestionRecall, findings: Sequence[Finding], room: int) -> dict[Finding, str]:
    """As many findings as have room, each with its source, and then as much of the text around them."""
    if hidden_orders(recall.item(findings[0].passage)):
        findings, room = findings[:1], room - WARNING_CHARACTERS
    findings = [findings[0], *(f for f in findings[1:] if not hidden_orders(recall.item(f.passage)))]
    around = [_sentences_around(recall, finding, findings) for finding in findings]
    wanted = sorted(
        (distance > 0, distance and FADING * distance - finding.score, number, place)
        for number, finding in enumerate(findings)
        for place, (distance, _) in enumerate(around[number])
    )
    chosen: dict[Finding, list[int]] = {}
    texts: dict[Finding, str] = {}
    full: set[Finding] = set()
    for *_, number, place in wanted:
        finding = findings[number]
        places = sorted([*chosen.get(finding, ()), place])
        text = _cited(recall, finding, [around[number][at][1] for at in places], leads=number == 0)
        others = sum(len(other) + LABEL_CHARACTERS for one, other in texts.items() if one != finding)
        if finding not in full and (not texts or others + len(text) <= room):
            chosen[finding], texts[finding] = places, text
        else:
            full.add(finding)
    return texts


def _sentences_around(
    recall: QuestionRecall, finding: Finding, shown: Sequence[Finding]
) -> list[tuple[float, str]]:
    """In the text's order, each with how far it is from the one that answers. The best goes on past its passage."""
    own = sentences(finding.passage.text) or [finding.sentence]
    before, after = (
        [] if finding is not shown[0] or other is None or other in _passages(shown) else sentences(other.text)
        for other in (recall.beside(finding.passage, -1), recall.beside(finding.passage, 1))
    )
    answering = len(before) + own.index(finding.sentence)
    found = []
    for place, sentence in enumerate([*before, *own, *after]):
        # What follows a sentence goes on with it more often than what comes before.
        distance = place - answering if place >= answering else answering - place + 0.5
        distance += OTHER_PASSAGE * (not len(before) <= place < len(before) + len(own))
        if is_list_item(finding.sentence) and place < answering and sentence.endswith((":", "：")):
            distance = 0.1  # an item of a list means little without its lead-in
        elif distance and _is_rival(recall, sentence, finding.sentence):
            continue
        if not (distance and len(sentence) < 25 and has("greeting", sentence)):
            found.append((distance, sentence))
    return found


def _is_rival(recall: QuestionRecall, sentence: str, answering: str) -> bool:
    """Beside a complete answer, a figure of the same kind for something else would only be mistaken for it."""
    if not (recall.kind in FIGURES and recall.has_value(answering) and recall.has_value(sentence)):
        return False
    topic = recall.question.topic
    return fit(topic, key(answering)) >= 1 > fit(topic, key(sentence)) and not has("changed", sentence)


def _cited(recall: QuestionRecall, finding: Finding, stretch: list[str], *, leads: bool) -> str:
    say, item = recall.question.say, recall.item(finding.passage)
    if isinstance(item, Event):
        return "\n".join(filter(None, [say.event(item, full=True), _description(item, stretch)]))
    if isinstance(item, Note):
        return say.describe(item.model_copy(update={"text": _run_on(stretch)}))
    source = say.mail(item) if isinstance(item, Mail) else say.describe(item)
    if finding.passage.form == "quoted":
        source = say("quoted_in", source=source)
    elif isinstance(item, Mail | Document):
        source = say.join(
            [source, finding.passage.heading.removeprefix(heading_of(item)).strip(", ")], "pause"
        )
    start = stretch.index(finding.sentence) if leads else 0
    quotation = say("quotation", text=_run_on(stretch[start:]), source=source)
    return f"{quotation}\n{say('before_it', text=_run_on(stretch[:start]))}" if start else quotation


def _description(event: Event, stretch: list[str]) -> str:
    return clip(
        joined(sentence for sentence in stretch if sentence in " ".join(event.description.split())), 300
    )


def _run_on(stretch: list[str]) -> str:
    """On one line. Lines that ended with no mark get one."""
    return joined([*(s if s[-1:] in ".!?:;,。！？：；，" else f"{s};" for s in stretch[:-1]), *stretch[-1:]])


def _passages(findings: Iterable[Finding]) -> list[Passage]:
    return [finding.passage for finding in findings]
