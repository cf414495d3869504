"""One turn of a dialogue: a routine, a lesson, a told fact, a correction, or a request for the grammar."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Any

from cogloop.language import teaching
from cogloop.language.composition.composer import Composer
from cogloop.language.conversation import PerConversation
from cogloop.language.corrections import commands_in, corrected
from cogloop.language.discourse import Discourse
from cogloop.language.domain import Domain
from cogloop.language.grammar import sentences
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.learned import learned
from cogloop.language.grammar.meaning import Piece, Pronoun, Thing
from cogloop.language.grammar.rewriting import within
from cogloop.language.grammar.scope import Node
from cogloop.language.indirect import relayed, taken_back
from cogloop.language.marking import ClauseReader
from cogloop.language.mentions import intent_of
from cogloop.language.moods import mood_of, questions_in, seeks_confirmation
from cogloop.language.reading import Intent, Mood, Odds
from cogloop.language.repair import LastTurn, repaired
from cogloop.language.surface import Surface
from cogloop.language.vocabulary import Vocabulary
from cogloop.language.wording import describe, phrase
from cogloop.limits import REQUEST_TOKENS
from cogloop.skills.plan import Plan, Refuse, Value, call
from cogloop.skills.signals import Question, Reply
from cogloop.skills.skill import Context, Skill, skill
from cogloop.text.times import Conventions

if TYPE_CHECKING:
    from cogloop.memory import Memory

_CHANGING = ("slip", "amending", "adding", "removing", "named")
TURNS_DRAFTING = 3
"""For so many turns after a draft was shown, "tell him …" may be more of its words."""
PRIMED, UNPRIMED = 12.0, 0.15
"""The factors on the odds of a skill that has, or lacks, something in the last reply to work on."""
LIKELY_A_REQUEST = 0.5
"""The reader's probability from which a line is a request, and not the text that was asked for."""


class DomainDialogue:
    discourse = PerConversation(lambda dialogue: Discourse(dialogue._vocabulary))
    _last = PerConversation[LastTurn | None](lambda _: None)
    _declining = PerConversation(lambda _: False)
    _chosen = PerConversation[list[Any]](lambda _: [])
    _expected = PerConversation[tuple[str, ...]](lambda _: ())
    """The skills that follow up on what the last reply showed."""
    _drafting = PerConversation(lambda _: 0)
    """How many of the `TURNS_DRAFTING` are left."""

    def __init__(self, domains: Sequence[Domain], memory: "Memory | None") -> None:
        self._domains = domains
        self._vocabulary = Vocabulary(domains)
        self._conventions = next((d.conventions for d in domains if d.conventions), Conventions())
        self.reader: ClauseReader | None = None
        self._notebook = teaching.Notebook(memory)
        if memory is not None:
            memory.on_forget(self.clear)

    @property
    def skills(self) -> list[Skill]:
        own = (skill(method, origin="language", cost=0) for method in (self.things_in_mind, self.in_words))
        return [*self._notebook.skills, *own]

    @property
    def learned(self) -> frozenset[str]:
        return frozenset(self._vocabulary.learned)

    def in_words(self, value: Any, context: Context) -> str:
        """One line for what a step did, to pass on to somebody."""
        items = value if isinstance(value, list) else [value]
        return "\n".join(describe(item, context.language, self._domains) for item in items)

    def things_in_mind(self, kinds: list[str], each: bool = False) -> list[Any]:
        """What a pronoun stands for: the most active thing of these kinds, or of each of them."""
        wanted = [kind for kind in self._vocabulary.kinds if kind.entity.name in kinds]
        if not each:
            return self.discourse.focus(wanted)
        ranks = {kind: rank for kind in wanted if (rank := self.discourse.rank([kind])) is not None}
        return [
            item for kind in sorted(ranks, key=ranks.__getitem__) for item in self.discourse.focus([kind])
        ]

    def clear(self) -> None:
        del self.discourse, self._last, self._chosen, self._expected, self._drafting

    @property
    def _odds(self) -> Odds:
        """A draft's skills are good for nothing without one. Other follow-ups can also find their thing by name."""
        made_up = [kind.entity.model for kind in self._vocabulary.kinds if kind.is_made_up]
        idle = (name for d in self._domains for model in made_up for name in d.follow_ups.get(model, ()))
        return tuple((dict.fromkeys(idle, UNPRIMED) | dict.fromkeys(self._expected, PRIMED)).items())

    def _chart(self, text: str, now: datetime) -> Chart:
        reader = self.reader and self.reader.primed(self._odds)
        return Chart(text, self._vocabulary, now, self._conventions, reader)

    def read(self, text: str, now: datetime, language: str) -> list[Intent]:
        return [replace(intent, odds=self._odds) for intent in self._read(text, now, language)]

    def _read(self, text: str, now: datetime, language: str) -> list[Intent]:
        surface = Surface(text)
        if not 0 < len(surface) <= REQUEST_TOKENS:
            past = phrase(language, "past the limit", most=REQUEST_TOKENS) if len(surface) else ""
            return [replace(surface.intent(), unplaced=(f"{text[:40]}…{past}",))]
        if self._last and self._last.told and (restated := teaching.restated(surface, self._last.told)):
            surface = Surface(text := restated)
        request = self._notebook.routine(surface)
        taught = None if request else self._taught(surface, now, language)
        plan = None if request else taught or self._small_talk(surface, now, language)
        if plan is not None:
            mood: Mood = "statement" if surface.mood in ("command", "question") else surface.mood
            self._last = LastTurn(self._chart(text, now), told=teaching.told(surface) or "")
            return [replace(surface.intent(), mood=mood, ways=(plan,), hedges=(), teaches=taught is not None)]
        chart = self._chart(request or text, now)
        around = taken_back(surface)
        nodes = None if around and not around[1] else self._corrected(chart)
        if not (nodes or request) and (intents := self._amend(text, now, language)):
            return intents
        if nodes is None and self._is_withdrawn(surface, now):
            self._last = None
            refusal = Refuse(Value(phrase(language, "taken back")))
            return [replace(surface.intent(), mood="statement", ways=(refusal,), hedges=())]
        nodes = nodes or self._follow_up(chart) or sentences.parse(chart)
        if (
            self._last
            and not _orders(nodes)
            and (mended := repaired(chart, self._last, self.discourse, language))
        ):
            chart = self._chart(mended, now)
            nodes = self._corrected(chart) or sentences.parse(chart)
        if commands_in(nodes or []) and not _orders(nodes) and seeks_confirmation(chart):
            nodes = None  # the reader's guess at an order gives way
        intents = self._intents(chart, nodes, language)
        last = self._last
        if last and last.unheard and _leans_back(nodes):  # "send it" would send it without that change
            intents = [replace(intent, doubts=(last.unheard, *intent.doubts)) for intent in intents]
        if self._drafting and _dictates_to_a_pronoun(nodes):
            intents = [replace(intent, doubts=(text, *intent.doubts)) for intent in intents]
        unheard = text if last and not last.acted and surface.has(*_CHANGING) else ""
        self._last = LastTurn(chart, text if intents[-1].mood == "statement" else "", unheard=unheard)
        return intents

    def amended(self, request: str, change: str, now: datetime, language: str) -> str | None:
        """An order with a change such as "make it 3pm", as one request; None if the words are no change to it."""
        words = Surface(change)
        asks = words.has("question_mark") and not words.has(*_CHANGING)
        if asks or len(words) + len(Surface(request)) > REQUEST_TOKENS:
            return None
        text = phrase(language, "amended", request=request.rstrip(".。"), change=change)
        chart = self._chart(text, now)
        if not words.has("slip", "resume") and _names_its_object(self._chart(change, now)):
            return None
        return text if self._corrected(chart, replacing=False) else None

    def _corrected(self, chart: Chart, replacing: bool = True) -> list[Node] | None:
        return corrected(chart, lambda text: self._chart(text, chart.now), replacing)

    def _amend(self, text: str, now: datetime, language: str) -> list[Intent]:
        """The last request as this text changes it. An order may follow: "to Ana instead, and send it"."""
        if self._last is None or self._last.acted:
            return []
        words, request = Surface(text), self._last.chart.text
        joints = [at for at in range(1, len(words)) if words.keys[at] in (",", ".", "。", "and", "then")]
        tails = {at: words.between(at + 1, len(words)) for at in joints[-1:]} if self._drafting else {}
        closing = [at for at, tail in tails.items() if tail and self._follow_up(self._chart(tail, now))]
        if not words.has(*_CHANGING) or (not closing and self._follow_up(self._chart(text, now))):
            return []
        for end in (*closing, len(words), *joints[:2]):
            if amended := self.amended(request, words.between(0, end), now, language):
                chart = self._chart(amended, now)
                nodes = self._corrected(chart) or []
                rest = self._chart(words.between(words.skip(end, "join"), len(words)), now)
                acts = any(self._vocabulary.acts(piece.value[0].skill) for piece in commands_in(nodes))
                more = sentences.parse(rest) if len(rest) and not acts else None
                if len(rest) and not (rest.only("yes") if acts else _orders(more)):
                    continue
                self._last = LastTurn(chart, unheard=text)
                return self._intents(chart, nodes, language) + (
                    self._intents(rest, more, language) if more else []
                )
        return []

    def _follow_up(self, chart: Chart) -> list[Node]:
        """The whole text as an order on what the last reply showed, if the reader is firm that it is one."""
        whole = (part for part in learned(chart, 0) if chart.skip(part.end, "polite") == len(chart))
        meant = [p for p in whole if p.value[0].firm and p.value[0].skill.name in self._expected]
        return [Piece("command", part.start, part.end, part.value) for part in meant[:1]]

    def _is_withdrawn(self, text: Surface, now: datetime) -> bool:
        """An order may also follow a take-back, and then it stands unless another came before."""
        if not (around := taken_back(text)):
            return False
        before, after = around
        if (lead := Surface(before)).skip(0, "polite", "slip", "correcting") == len(lead) and not after:
            return False  # "oops, undo that" has no order before it to take back
        orders = [before] if after else [before, text.text]
        return any(_orders(sentences.parse(self._chart(order, now))) for order in orders)

    def _intents(self, chart: Chart, nodes: list[Node] | None, language: str) -> list[Intent]:
        composer = Composer(chart, self._domains, self.discourse, language)
        if nodes:
            intents = composer.intents(nodes)
            dictates = any(slot.reported for piece in commands_in(nodes) for slot, _ in piece.value[0].roles)
            may_ask = chart.holds(self._vocabulary.questions) or (
                chart.holds("asking_anywhere") and not dictates
            )
            if len(intents) == 1 and intents[0].mood == "command" and may_ask:
                return [replace(intents[0], ways=(*intents[0].ways, composer.recall(chart.text)))]
            return intents
        mood = mood_of(chart)
        if mood == "statement" and relayed(chart):
            mood = "question"
        elif mood == "statement" and self._drafting == TURNS_DRAFTING:
            mood = "command"  # it is more likely meant for the draft than as a fact to keep
        intent = intent_of(chart, self.discourse, 0, len(chart), mood)
        if mood == "statement":
            return [replace(intent, ways=(call("remember_told", statement=chart.text.strip()),), hedges=())]
        if mood == "command":
            return [replace(intent, unplaced=sentences.unplaced(chart))]
        recall = composer.recall(chart.text)
        if any(domain.recall_first for domain in self._domains):
            if len(parts := questions_in(chart)) == 1:
                return [replace(intent, ways=(recall,))]
            apart = [intent_of(chart, self.discourse, start, end, mood) for start, end in parts]
            return [replace(each, ways=(composer.recall(each.text, several=True),)) for each in apart]
        return [replace(intent, last_resort=recall, unplaced=sentences.unplaced(chart))]

    def _taught(self, text: Surface, now: datetime, language: str) -> Plan | None:
        if (lesson := teaching.lesson(text)) and not self._is_dictated(text, lesson[0], now):
            chart = self._chart(lesson[1], now)
            if sentences.parse(chart) is None and mood_of(chart) != "question":
                return Refuse(
                    Value(phrase(language, "not learned", words=", ".join(sentences.unplaced(chart))))
                )
            return call("learn_routine", trigger=lesson[0], request=lesson[1])
        if (statement := teaching.told(text)) and not _orders(sentences.parse(self._chart(text.text, now))):
            return call("remember_told", statement=statement)
        start = text.skip(0, "polite")
        if start < (words := text.after(start, "forget")) < len(text) and not text.only("dropping"):
            return call("forget_told", words=text.between(words, len(text)).strip("'\"“”‘’ .。"))
        return None

    def _is_dictated(self, text: Surface, trigger: str, now: datetime) -> bool:
        """A definition that follows an order belongs to that order: it may be the words of a message."""
        preamble = text.text.partition(trigger)[0].rstrip(" \"'“‘「")
        if not preamble or text.has("teach", "typing", "shorthand"):
            return False
        return _orders(sentences.parse(self._chart(preamble, now)))

    def _small_talk(self, text: Surface, now: datetime, language: str) -> Plan | None:
        if text.only("help") and any(domain.recall_first for domain in self._domains):
            return call(next(d.recall.name for d in self._domains if d.recall), question=text.text)
        if text.only("help"):
            things = [kind.title(language) for kind in self._vocabulary.kinds if kind.entity.source]
            verbs = [
                frame.skill.name.replace("_", " ")
                for frame in self._vocabulary.frames
                if frame.skill.effect or frame.skill.origin == "recipe"
            ]
            return Value(
                Reply(
                    phrase(language, "help", things=", ".join(things), verbs=", ".join(dict.fromkeys(verbs)))
                )
            )
        declines, self._declining = self._declining, False
        acts = text.has("ordering") or (text.has("forget") and self._last and self._last.told)
        if (text.only("dropping") or text.only("no")) and (declines or not acts):
            return Value(Reply(phrase(language, "dropped")))
        if text.only("greeting"):
            return Value(Reply(phrase(language, "greeting")))
        if text.only("yes") and not (text.has("ordering") or self._follow_up(self._chart(text.text, now))):
            return Refuse(Value(phrase(language, "nothing pending")))
        return None

    def is_request(self, text: str, now: datetime, question: Question) -> bool:
        """Whether a text is a new request, though a question is open."""
        surface = Surface(text)
        if not 0 < len(surface) <= REQUEST_TOKENS:
            return False
        if surface.only("dropping") or surface.only("no"):
            self._declining = surface.only("dropping") or question.kind != "open"
            return self._declining  # so "cancel it" drops the question, and cancels nothing
        if surface.after(0, "interrogative") and len(surface) > 2:
            return True
        if question.kind != "open":
            return False
        if question.expects and question.expects.is_message and self._is_for_the_agent(surface):
            return True
        return _orders(sentences.parse(self._chart(text, now)))

    def _is_for_the_agent(self, text: Surface) -> bool:
        """Any words could be a message, but a question or a known request is one only if it says "you"."""
        if text.after(0, "rewording"):
            return True  # "say that …" goes on with the request
        if text.has("reader") or text.mood == "question" or text.keys[-1] == "?":
            return not text.has("reader")
        known = self.reader is not None and self.reader.request_chance(text.text) >= LIKELY_A_REQUEST
        return known or bool(teaching.told(text) or teaching.lesson(text))

    def chose(self, option: Any) -> None:
        self._chosen.append(option)

    def heard(self, intent: Intent, values: Sequence[Any], reply: Reply, effects: Sequence[Any]) -> None:
        """What was done comes first, then what was answered, then what the user named."""
        touched = ([effect.result, *reversed(effect.arguments.values())] for effect in effects)
        changed = [next(filter(self._is_lasting, things), None) for things in touched]
        about = [item for item in (*reply.about, *values) if self._vocabulary.kind_of(item)]
        # What a reply names is the thing as it is now; an argument is the thing as it was.
        changed = [next((new for new in about if type(new) is type(old)), old) for old in changed]
        people = [item for item in about if (kind := self._vocabulary.kind_of(item)) and kind.entity.person]
        others = [item for item in about if item not in people]
        named = [m.value for m in intent.mentions if m.kind in ("entity", "reference")]
        leading = people[:1] if people and about[0] is people[0] else []
        self.discourse.note(changed, leading, others, [*self._chosen, *named], people)
        self._chosen = []
        redrafted = not all(map(self._is_lasting, about))
        self._drafting = TURNS_DRAFTING if redrafted else 0 if effects else max(self._drafting - 1, 0)
        follow_ups = (pair for domain in self._domains for pair in domain.follow_ups.items())
        results = (*reply.about, *values)
        expected = [
            n for kind, names in follow_ups if any(isinstance(r, kind) for r in results) for n in names
        ]
        # A side question leaves a draft in hand.
        self._expected = (*expected, *(self._expected if 0 < self._drafting < TURNS_DRAFTING else ()))
        if self._last:
            self._last.acted |= bool(effects)
            self._last.unheard = "" if intent.mood == "command" or redrafted else self._last.unheard

    def _is_lasting(self, item: Any) -> bool:
        """A draft is used up by the effect that takes it, so "it" must not mean it afterwards."""
        kind = self._vocabulary.kind_of(item)
        return kind is not None and not kind.is_made_up


def _names_its_object(chart: Chart) -> bool:
    """Whether it is an order by itself, with a verb and a thing to act on."""
    commands = [piece.value[0] for piece in commands_in(sentences.parse(chart) or [])]
    named = (value for command in commands for slot, value in command.roles if slot is command.frame.slots[0])
    return not chart.holds("amending_only") and any(isinstance(value, Thing) for value in named)


def _leans_back(nodes: list[Node] | None) -> bool:
    return any(isinstance(part, Pronoun) for part in within(tuple(nodes or ())))


def _dictates_to_a_pronoun(nodes: list[Node] | None) -> bool:
    commands = (piece.value[0] for piece in commands_in(nodes or []))
    messages = (command for command in commands if any(slot.reported for slot in command.frame.slots))
    return any(slot.people and isinstance(value, Pronoun) for each in messages for slot, value in each.roles)


def _orders(nodes: list[Node] | None) -> bool:
    return any(
        not isinstance(node, Piece) or (node.role == "command" and not node.value[0].unsure)
        for node in nodes or ()
    )
