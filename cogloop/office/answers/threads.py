"""A summary of a whole thread: the weightiest sentences of all its mails, in the order in which they were written."""

from collections import Counter
from collections.abc import Sequence

from cogloop.office.answers.cues import has
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.passages import Sentence, bare_subject, mail_page
from cogloop.office.answers.records import Records
from cogloop.office.answers.wording import LONG, Wording, clip
from cogloop.office.entities import Mail
from cogloop.office.workspace.passages import thread_of
from cogloop.skills.signals import Reply
from cogloop.text.splitting import joined
from cogloop.text.terms import content_terms

SENTENCES_WEIGHED = 60
"""Of each mail."""
LONGEST_SENTENCE = 260
WARNINGS_CHARACTERS = 660


def whole_thread(records: Records, mail: Mail) -> list[Mail]:
    """Oldest first. Some exports have no references, so a reply that has none joins the mails on its subject."""
    found = records.mail(thread=mail.thread) if mail.thread else [mail]
    subject = bare_subject(mail)
    alike = [m for m in records.mail(words=[subject]) if thread_of(m) == thread_of(mail)] if subject else []
    if any(m.subject != bare_subject(m) and not m.references for m in alike):
        found += alike
    return sorted({(m.id, m.at): m for m in found}.values(), key=lambda m: m.at)


def summarise_thread(say: Wording, thread: Sequence[Mail], room: int = LONG) -> Reply:
    """Each mail has its best sentence before any has a second. If not all fit, it says how many are left out."""
    flagged = [mail for mail in thread if hidden_orders(mail)]
    room -= 200 + WARNINGS_CHARACTERS * bool(flagged)
    pages = [() if mail in flagged else mail_page(mail).sentences[:SENTENCES_WEIGHED] for mail in thread]
    mails_with = Counter(term for page in pages for term in {t for s in page for t in content_terms(s.text)})
    wanted = []
    for number, page in enumerate(pages):
        worths = [_worth(sentence, mails_with) + 1 / (1 + place) for place, sentence in enumerate(page)]
        at_an_end = number in (0, len(pages) - 1)
        for rank, place in enumerate(sorted(range(len(page)), key=lambda place: -worths[place])):
            wanted.append((rank, not at_an_end, -worths[place], number, place))
    chosen: dict[int, list[int]] = {}
    for *_, number, place in sorted(wanted):
        cost = min(len(pages[number][place].text), LONGEST_SENTENCE) + 1
        cost += 0 if number in chosen else len(_line(say, thread[number], [])) + 1
        if cost <= room:
            room -= cost
            chosen.setdefault(number, []).append(place)
    lines = [_line(say, thread[n], [pages[n][place] for place in sorted(chosen[n])]) for n in sorted(chosen)]
    first, last = (say.date(mail.at) for mail in (thread[0], thread[-1]))
    head = say("thread", subject=clip(bare_subject(thread[0]), 70), count=len(thread), first=first, last=last)
    left_out = say("thread_rest", count=len(thread) - len(chosen)) * (len(chosen) < len(thread))
    return say.reply([head, *lines, left_out], [*(thread[n] for n in sorted(chosen, reverse=True)), *flagged])


def _worth(sentence: Sentence, mails_with: Counter[str]) -> float:
    """It decides, changes, asks or gives a figure, in words that the other mails do not have."""
    news = sum(1 / mails_with[term] for term in content_terms(sentence.text))
    cues = sum(has(name, sentence.text) for name in ("decision", "changed", "number", "request"))
    return cues + min(news, 6) / 2


def _line(say: Wording, mail: Mail, sentences: Sequence[Sentence]) -> str:
    who = say("you") if mail.outgoing else clip(say.names([mail.sender]), 30)
    text = joined(clip(sentence.text, LONGEST_SENTENCE) for sentence in sentences)
    return "- " + say("labelled", label=say.join([who, say.date(mail.at)], "pause"), text=text)
