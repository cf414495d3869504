"""Who a phrase means: by name, nickname, form of address, role, company or relation to the user."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import takewhile

from cogloop.office.answers.cues import cue, has, plain, without
from cogloop.office.answers.person_names import FULL, SHORT, STRANGER, forms_of_address, names_of
from cogloop.office.answers.words import (
    Corpus,
    Lexicon,
    Term,
    fit,
    form,
    is_chinese,
    is_common,
    key,
    tokens,
    word_list,
)
from cogloop.office.entities import Address, Person, UserProfile
from cogloop.text.spelling import IN_NAMES, is_slip
from cogloop.text.tokens import CJK, DOMAIN_LABEL, MAILBOX

EMAIL = re.compile(f"{MAILBOX}{DOMAIN_LABEL}+")
CLAUSE_END = re.compile(r"[.;!。；！\n]\s*")
_OWNER = re.compile(r"(?:\b(?!wh|how)\w+'s |\b(?:his|her|their) |[^我们咱]的|[他她])$")

Mention = tuple[int, int, tuple[Person, ...]]


class People:
    def __init__(
        self,
        profile: UserProfile,
        contacts: Sequence[Person],
        correspondents: Iterable[Address],
        lexicon: Lexicon,
        told: Callable[[], Sequence[str]],
        written: Callable[[], Iterable[str]],
        nicknames: Callable[[], dict[str, str]] = dict,
    ) -> None:
        """`told` gives what the user has said, newest first, and `written` the lines of their own notes."""
        self._profile, self._lexicon, self._told, self._written = profile, lexicon, told, written
        self.contacts = [p for p in contacts if not set(p.emails) & set(profile.emails)]
        self._by_email = {email: person for person in self.contacts for email in person.emails}
        self._nicknames, self._nicknamed = nicknames, dict[str, str]()
        self._forms: dict[Person, list[str]] = {}
        self.strangers: list[Person] = []
        for address in correspondents:
            if address.email not in self._by_email and address.email not in profile.emails:
                self.strangers.append(Person(name=address.label, emails=(address.email,)))
                self._by_email[address.email] = self.strangers[-1]

    def at(self, address: Address) -> Person:
        return self._by_email.get(address.email) or Person(name=address.label, emails=(address.email,))

    def others(self, addresses: Iterable[Address | None]) -> list[Person]:
        """The people at these addresses, each once, apart from the user."""
        return list(dict.fromkeys(self.at(a) for a in addresses if a and a.email not in self._profile.emails))

    def is_outside(self, email: str) -> bool:
        return self._profile.is_outside(email)

    def find(self, phrase: str) -> list[Person]:
        """Everybody whom the whole phrase fits best."""
        if address := EMAIL.search(phrase):
            person = self.at(Address(email=(email := address.group().lower())))
            return [person.model_copy(update={"emails": (email,)}) if person.emails[1:] else person]
        text = plain(phrase).strip()
        if text in ("me", "myself", "我", "我自己", "自己") and self._profile.emails:
            return [Person(name=self._profile.name or self._profile.email, emails=self._profile.emails)]
        if not (named := self.mentions(text, expected=True)):
            return self.manager(text) if cue("manager").fullmatch(text) else self.by_role(text)
        common = [person for person in named[0][2] if all(person in others for _, _, others in named)]
        rest = without(blank(text, named), "other", "honorific")
        if not [term for term in self._lexicon.terms(rest, self._cards) if not term.light]:
            return common
        return self.by_role(rest, common) or (self.by_role(text) if not common else [])

    def mentions(self, text: str, *, expected: bool = False) -> list[Mention]:
        """The names and relations in a text. Where a name is `expected`, it may be a common word or misspelt."""
        if (nicknamed := self._nicknames()) != self._nicknamed:
            self._nicknamed = nicknamed
            vars(self).pop("_index", None)
        folded = "".join(c if len(plain(c)) != 1 else plain(c) for c in text)
        found = [*self._named(text, folded, expected), *self._addressed(folded)]
        for match in cue("own_manager").finditer(folded):
            anothers = _OWNER.search(folded[: match.start()])
            if (has("my", match.group()) or not anothers) and (managers := self.manager(match.group())):
                found.append((match.start(), match.end(), tuple(managers)))
        return _longest(found)

    def manager(self, phrase: str = "") -> list[Person]:
        """By what the user said last, else by the profile, the notes on contacts, or their own notes."""
        former = has("former", phrase)
        told = self._told()
        history = [people for statement in told if (people := self._manager_in(statement))]
        listed = [name for word, name in self._profile.relations.items() if has("manager", word)]
        history += [people for name in listed if (people := self.find(name))]
        for past in (False, True) if former else (False,):
            noted = [p for p in self.contacts if any(_calls_manager(c, past) for c in self._clauses(p.note))]
            history += [noted] if noted else []
        if not history:
            history = [
                people
                for line in self._written()
                if len(people := self._manager_in(line)) == 1 and people[0].source
            ]
        if former:
            return next((people for people in history[1:] if people != history[0]), [])
        # A change that was told in words that could not be read makes it a question, not the old answer.
        unread = takewhile(lambda statement: not self._manager_in(statement), told)
        rivals = [
            p for s in unread if has("reporting_line", s) and has("succession", s) for p in self._names_in(s)
        ]
        return list(dict.fromkeys([*rivals, *(history[0] if history else ())]))

    def by_role(self, phrase: str, among: Sequence[Person] | None = None) -> list[Person]:
        """By title, department and company, and less surely by what is noted or was told about each."""
        if forms_of_address(phrase):
            return []
        terms = self._lexicon.terms(phrase, self._cards)
        core = self._lexicon.terms(without(phrase, "head", "some_person"), self._cards)
        core = terms if all(term.light for term in core) else core
        if all(term.light for term in core):
            return []
        # What was told only chooses between people: "Ana's daughter" is not Ana, though a statement has both words.
        told = self._told_notes(core) if among is None or among[1:] else {}
        scores = {}
        for person in self.contacts if among is None else among:
            card = _card(person)
            note = " ".join(c for c in CLAUSE_END.split(person.note) if not has("former", c))
            texts = {1.3: told.get(person, ""), 1.0: person.title, 0.9: card, 0.7: f"{card} {note}"}
            if score := max(trust * fit(core, key(text)) for trust, text in texts.items()):
                leads = has("head", phrase) and has("head", person.title)
                colleague = not self.is_outside(person.email) and fit(core, key(person.title)) > 0
                scores[person] = score + 0.3 * colleague + 0.3 * leads + 0.3 * (fit(terms, key(card)) > 0)
        return [person for person, score in scores.items() if score > max(scores.values()) - 0.19]

    def forms(self, person: Person) -> list[str]:
        """The ways in which text names somebody, as they stand in its key."""
        if person not in self._forms:
            names = [name for name, rank in names_of(person).items() if rank < SHORT and not is_common(name)]
            family = [person.name[0]] if is_chinese(person.name[:1]) else []
            addressed = [
                shape.format(name)
                for name in family
                for shape in ("老{}", "小{}", "{}总", "{}经理", "{}老师")
            ]
            self._forms[person] = list(map(form, [*names, *addressed, *person.emails]))
        return self._forms[person]

    def namesakes(self, person: Person) -> list[Person]:
        """Everybody who shares a given or family name with somebody."""
        shared = [other for name in tokens(person.name) for other in self._index.get(name, ())]
        return list(dict.fromkeys([*shared, *self._families.get(person.name[0], ())]))

    def told_about(self, person: Person) -> list[str]:
        return [s for s in self._told() if any(person in people for _, _, people in self.mentions(s))]

    def _clauses(self, note: str) -> list[str]:
        """A note may name the user where they would say "my"."""
        own = (
            "|".join(map(re.escape, filter(None, (self._profile.name, *self._profile.name.split())))) or "$^"
        )
        return re.split(
            r"[.,;!。，；！\n]\s*", re.sub(f"(?:{own})的", "我的", re.sub(f"(?:{own})['’]s", "my", note))
        )

    def _told_notes(self, terms: Sequence[Term]) -> dict[Person, str]:
        """What was told of each person. Finding names is slow, so only statements with the rarest term count."""
        notes: dict[Person, str] = {}
        terms = [term for term in terms if not term.light]
        rarest = min(([s for s in self._told() if term.strength(key(s))] for term in terms), key=len)
        for statement in rarest:
            named = {people for _, _, people in self._named(statement, plain(statement), False)}
            is_a_role = not (has("former", statement) or has("reporting_line", statement))
            if len(named) == 1 and len(people := named.pop()) == 1 and is_a_role:
                notes[people[0]] = f"{notes.get(people[0], '')} {statement}"
        return notes

    def _names_in(self, statement: str) -> list[Person]:
        return [person for _, _, people in self._named_outright(plain(statement)) for person in people]

    def _named_outright(self, text: str) -> list[Mention]:
        return _longest([*self._named(text, text, False), *self._addressed(text)])

    def _manager_in(self, statement: str) -> list[Person]:
        if not has("own_manager", statement) and not has("reporting_line", statement):
            return []
        clauses = re.split(r"[,;.。]| but | instead of | rather than |(?= not )", plain(statement))
        for clause in (*clauses, plain(statement)):
            for start, end, people in self._named_outright(clause):
                if has("appointing", f"{clause[:start]}@{clause[end:]}") and not has("former", clause):
                    return list(people)
        return []

    @cached_property
    def _cards(self) -> Corpus:
        return Corpus(f"{_card(person)} {person.note}" for person in self.contacts)

    @cached_property
    def _index(self) -> dict[str, tuple[Person, ...]]:
        ranked: dict[str, dict[int, list[Person]]] = {}
        for people, offset in ((self.contacts, 0), (self.strangers, STRANGER)):
            for person in people:
                for name, rank in names_of(person).items():
                    ranked.setdefault(name, {}).setdefault(rank + offset, []).append(person)
        bearers = {person.name: person for person in self.contacts} | self._by_email
        for nickname, bearer in self._nicknamed.items():  # the user's own word outranks every name
            name = nickname if is_chinese(nickname) else " ".join(tokens(nickname))
            ranked[name] = {FULL: [bearers.get(bearer) or self.at(Address(email=bearer))]}
        return {name: tuple(ranks[min(ranks)]) for name, ranks in ranked.items()}

    def _named(self, text: str, folded: str, expected: bool) -> Iterable[Mention]:
        for run in re.finditer(f"[{CJK}]+", folded):
            for start in range(run.start(), run.end()):
                for end in range(start + 2, min(start + 6, run.end()) + 1):
                    if people := self._index.get(folded[start:end]):
                        yield start, end, people
        words = list(re.finditer(f"[^\\W_{CJK}]+(?:'s\\b)?", folded))
        for at, first in enumerate(words):
            for last in words[at : at + 4]:
                name = " ".join(tokens(folded[first.start() : last.end()]))
                marked = (
                    expected
                    or (at > 0 and text[first.start() : first.end()].istitle())
                    or "'" in last.group()
                )
                if people := self._spelt(name, marked):
                    yield first.start(), last.end(), people

    def _spelt(self, name: str, marked: bool) -> tuple[Person, ...]:
        if any(name == " ".join(tokens(nickname)) for nickname in self._nicknamed):
            return self._index.get(name, ())
        if name in word_list("empty") and name not in ("will", "may"):
            return ()  # "he" and "you" are also Chinese family names
        if is_common(name) or name.isdigit():
            people = self._index.get(name, ()) if marked else ()
            return tuple(person for person in people if person.source or name in ("will", "may", "bill"))
        if people := self._index.get(name) or self._index.get(name.removesuffix("s"), ()):
            return people
        if len(name) < (4 if marked else 6) or name.count(" ") > 1 or any(map(is_common, name.split())):
            return ()
        near = (people for known, people in self._contact_names if _slip(name, known, marked))
        return tuple(dict.fromkeys(person for people in near for person in people))

    @cached_property
    def _contact_names(self) -> list[tuple[str, tuple[Person, ...]]]:
        return [(name, people) for name, people in self._index.items() if name.isascii() and people[0].source]

    def _addressed(self, folded: str) -> Iterable[Mention]:
        """Chinese forms of address, which are built on the family name."""
        for at, character in enumerate(folded):
            if not (family := self._families.get(character)):
                continue
            if title := cue("honorific").match(folded, at + 1):
                holders = [person for person in family if title.group() in person.title]
                yield at, title.end(), tuple(holders or family)
            elif at and folded[at - 1] in "老小姓阿" and not is_common(folded[at - 1 : at + 1]):
                yield at - 1, at + 1, tuple(family)

    @cached_property
    def _families(self) -> dict[str, list[Person]]:
        families: dict[str, list[Person]] = {}
        for person in self.contacts or self.strangers:
            for name in re.findall(f"[{CJK}]{{2,4}}", person.name.replace(" ", ""))[:1]:
                families.setdefault(name[0], []).append(person)
        return families


def blank(text: str, spans: Iterable[Mention]) -> str:
    for start, end, _ in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _longest(found: list[Mention]) -> list[Mention]:
    kept: list[Mention] = []
    for mention in sorted(found, key=lambda m: m[0] - m[1]):
        if all(mention[1] <= start or end <= mention[0] for start, end, _ in kept):
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention[0])


def _card(person: Person) -> str:
    domains = " ".join(email.partition("@")[2].partition(".")[0] for email in person.emails)
    return f"{person.title} . {person.department} . {person.organisation} . {domains}"


def _calls_manager(clause: str, past: bool) -> bool:
    anothers = re.search(
        r"(?:manager|boss)'s|(?:老板|上级|领导|上司)的|[^我]的(?:老板|上级|领导)|[商厂店司]老板",
        plain(clause),
    )
    return has("own_manager", clause) and has("former", clause) == past and not anothers


def _slip(typed: str, known: str, marked: bool) -> bool:
    """Unless the wording has `marked` it as a name, a word with one other letter is another word."""
    return len(known) >= 4 and is_slip(
        typed, known, IN_NAMES if marked else IN_NAMES._replace(changed=math.inf)
    )
