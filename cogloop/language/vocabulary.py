"""Turns declared domains into kinds and frames. The type of each slot comes from the code."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from enum import Enum
from functools import cache, cached_property
from typing import Any, Literal, get_args, get_origin, get_type_hints

from cogloop.errors import InputError
from cogloop.language import costs
from cogloop.language.declaration import Spec, checked, declaration, implied_actions, listing, merge
from cogloop.language.domain import Domain, Entity
from cogloop.language.slots import Filler, Frame, GrammarSlot, Kind
from cogloop.skills.plan import Call, Plan, walk
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives
from cogloop.text.times import Time
from cogloop.text.tokens import is_han
from cogloop.text.words import NONE, Words, lexicon, plurals

_ENTITY = {"nouns", "places", "happens", "pronouns", "owner", "headless", "fields", "terms"}
_ENTITY |= {"parts", "units", "create", "change", "delete"}
_WORDS = ("markers", "after", "nouns", "most", "least", "more", "less", "starts", "never")
_SLOT = {
    *_WORDS,
    "values",
    "bare",
    "verbs",
    "free",
    "subject",
    "fills",
    "set",
    "skill",
    "words",
    "plain",
    "single",
}
_SLOT |= {"unnamed", "leans", "clause", "assumed", "shares", "trailing", "pattern", "reported", "team"}

_ACTION = {"skill", "like", "entity", "fields", "verbs", "requires", "nouns", "glue", "needs", "set", "roles"}
_ACTION |= {"reverses", "cost", "hints", "undergoes", "reports", "instead", "learned"}
_TAKES: dict[Any, Filler] = {
    Time: "time",
    datetime: "time",
    date: "time",
    time: "time",
    timedelta: "duration",
    int: "number",
    float: "number",
    bool: "flag",
    str: "text",
}


class Vocabulary:
    def __init__(self, domains: Sequence[Domain]) -> None:
        self.kinds: list[Kind] = []
        self.frames: list[Frame] = []
        self.learned: set[str] = set()
        """The skills whose examples teach the reader further wordings of their frames."""
        self._lists: set[Words] = set()
        self._skills = {skill.name: skill for domain in domains for skill in domain.skills}
        self._specs: dict[str, Spec] = {}
        self._roles: dict[tuple[str, str, str, Kind | None], GrammarSlot | None] = {}
        self._alike: dict[GrammarSlot, list[tuple[Kind, GrammarSlot]]] = {}
        declared = [(domain, declaration(domain)) for domain in domains]
        for domain, spec in declared:
            entities = checked(
                spec.get("entities"), f"Domain {domain.name}", {e.name for e in domain.entities}
            )
            for entity in domain.entities:
                self._specs[entity.name] = checked(
                    entities.get(entity.name), f"Entity {entity.name}", _ENTITY
                )
                self.kinds.append(Kind(entity, _annotations(entity.model)))
        self.questions = self._words([listing(spec.get("questions", "")) for _, spec in declared])
        """Words that make a request a question for recall, if no frame reads it."""
        self.statements = self._words([listing(spec.get("statements", "")) for _, spec in declared])
        """Words that make such a text a told fact, unless it asks."""
        listed = (pair for _, spec in declared for pair in checked(spec.get("evidence"), "evidence").items())
        self.evidence = {name: self._words(words) for name, words in listed}
        """For a skill or a parameter that reaches far, words without which the reader cannot choose it."""
        for kind in self.kinds:
            self._describe(kind, self._specs[kind.entity.name])
        for domain, spec in declared:
            self._add_actions(domain, checked(spec.get("actions"), f"The actions of {domain.name}"))

    def kind_of(self, value: Any) -> Kind | None:
        return next((kind for kind in self.kinds if isinstance(value, kind.entity.model)), None)

    def acts(self, skill: Skill) -> bool:
        """Whether a skill is an effect, or a recipe that calls one."""
        calls = (
            (node for node in walk(skill.body) if isinstance(node, Call))
            if isinstance(skill.body, Plan)
            else ()
        )
        return skill.effect or any(self.acts(self._skills[c.skill]) for c in calls if c.skill in self._skills)

    def fields_like(self, wanted: GrammarSlot) -> list[tuple[Kind, GrammarSlot]]:
        """The fields whose value could fill a slot."""
        if wanted not in self._alike:
            fields = [(kind, slot) for kind in self.kinds for slot in kind.slots.values()]
            self._alike[wanted] = [(kind, slot) for kind, slot in fields if _alike(slot, wanted)]
        return self._alike[wanted]

    @cached_property
    def verbs(self) -> Words:
        """Those of orders, and not of conditions."""
        return frozenset().union(*(frame.verbs for frame in self.frames if frame.skill.returns is not bool))

    @cached_property
    def known(self) -> frozenset[str]:
        """Every word that the domains use."""
        return _known(frozenset(self._lists))

    def _words(self, value: Any) -> Words:
        if not value:
            return NONE
        words = lexicon().words(listing(value))
        self._lists.add(words)
        return words

    def _describe(self, kind: Kind, spec: Spec) -> None:
        entity, source = kind.entity, kind.entity.source
        nouns = listing(spec.get("nouns", re.sub("(?<=[a-z])(?=[A-Z])", " ", entity.name).lower()))
        kind.nouns = self._words(nouns)
        for key in ("places", "happens", "pronouns", "parts", "units"):
            setattr(kind, key, self._words(spec.get(key)))
        self._lists.add(plurals(kind.nouns))
        for noun in reversed(re.split("[,，]", nouns)):
            if re.fullmatch(r"[\w ]+", noun.strip()):
                kind.titles["zh" if is_han(noun.strip()) else "en"] = noun.strip()
        kind.headless = _true(spec.get("headless"))
        finder = source or entity.resolve
        parameters = {name: p.annotation for name, p in finder.parameters.items()} if finder else {}
        types = {**_annotations(entity.model), **parameters}
        fields = checked(spec.get("fields"), f"The fields of {entity.name}")
        if entity.label in types:
            fields.setdefault(entity.label, {})
        for name in (entity.time, entity.amount):
            if name and name not in types and not (name == entity.time and "since" in types):
                raise InputError(f"Entity {entity.name} has no field {name!r}.")
        for name, settings in fields.items():
            settings = checked(settings, f"Field {entity.name}.{name}", _SLOT)
            if "skill" in settings and name not in parameters:
                types[name] = self._skill(settings["skill"]).returns
            if name not in types:
                raise InputError(f"Entity {entity.name} has no field {name!r}. It has: {', '.join(types)}.")
            kind.slots[name] = self._slot(name, types[name], self._field_spec(entity, name, settings))
        if owner := spec.get("owner"):
            checked({owner: ""}, f"Entity {entity.name}", kind.slots)
            kind.owner = kind.slots[owner]
        terms = checked(spec.get("terms"), f"The terms of {entity.name}")
        kind.terms = [(self._words(words), str(meaning)) for words, meaning in terms.items()]
        self._lists.update(plurals(words) for words, _ in kind.terms)

    @staticmethod
    def _field_spec(entity: Entity, name: str, settings: Spec) -> Spec:
        return (
            merge({"markers": "$named"}, settings, join=True)
            if name == entity.label and not entity.person
            else settings
        )

    def _slot(self, name: str, annotation: Any, spec: Spec) -> GrammarSlot:
        members, many = _members(annotation)
        kinds = tuple(kind for kind in self.kinds if kind.entity.model in members)
        takes: Filler = "thing" if kinds else next((_TAKES[m] for m in members if m in _TAKES), "thing")
        slot = GrammarSlot(spec.get("fills", name), takes, annotation, kinds, many)
        for key in _WORDS:
            setattr(slot, key, self._words(spec.get(key)))
        given = checked(spec.get("values"), f"The values of {name}")
        choices = dict(_choices(members)) or {text: text for text in given}
        checked(given, f"Field {name}", choices)
        for text, value in choices.items():
            slot.values[value] = self._words(f"{text.replace('_', ' ')}, {listing(given.get(text, ''))}")
        if takes == "flag" and "words" in spec:
            slot.values = {True: self._words(spec["words"])}
        elif takes == "text" and slot.values:
            slot.takes = "thing"
        for key in ("free", "single", "subject", "trailing", "reported", "team"):
            setattr(slot, key, _true(spec.get(key)))
        bare = str(spec.get("bare", "false" if slot.markers or not slot.values else "0")).lower()
        if slot.values and "bare" not in spec and "plain" not in spec:
            bare = "0"
        slot.bare = (
            None if bare == "false" else costs.BARE_ROLE if bare == "true" else _number(bare, f"{name}: bare")
        )
        slot.clause = _true(spec.get("clause", not slot.markers or "bare" in spec))
        slot.assumed = frozenset(re.findall(r"\w+", listing(spec["assumed"]))) if "assumed" in spec else None
        slot.pattern = _pattern(spec["pattern"], name) if "pattern" in spec else None
        slot.shares = spec.get("shares", "")
        slot.leans = spec.get("leans", "")
        checked({slot.leans or "past": ""}, f"{name}: leans", {"past", "future"})
        slot.fixed = checked(spec.get("set"), f"{name}: set")
        slot.skill = self._skill(spec["skill"]) if "skill" in spec else None
        return slot

    def _skill(self, name: str) -> Skill:
        if name not in self._skills:
            raise InputError(f"The vocabulary names the skill {name!r}, which no domain has.")
        return self._skills[name]

    def _add_actions(self, domain: Domain, declared: Spec) -> None:
        actions = dict(pair for e in domain.entities for pair in implied_actions(e, self._specs[e.name]))
        actions = merge(actions, declared, join=True)
        for name, spec in actions.items():
            spec = checked(spec, f"Action {name}", _ACTION)
            spec = {"skill": name, **spec}
            self.frames += self._frames(name, spec)

    def _frames(self, name: str, spec: Spec) -> Iterator[Frame]:
        skill = self._skill(spec["skill"])
        about = spec.get("entity") or spec.get("fields")
        checked({about: ""} if about else {}, f"Action {name}: entity", self._specs)
        kind = next((kind for kind in self.kinds if kind.entity.name == about), None)
        roles = checked(spec.get("roles"), f"The roles of {name}")
        if _true(spec.get("learned")):
            self.learned.add(skill.name)
        slots = [self._shared_role(skill, *role, kind) for role in roles.items() if role[1] != "none"]
        frame = Frame(
            skill,
            verbs=frozenset(),
            slots=[slot for slot in slots if slot],
            required=(self._words(spec["requires"]),) if spec.get("requires") else (),
            nouns=self._words(spec.get("nouns")),
            hints=self._words(spec.get("hints")),
            undergoes=self._words(spec.get("undergoes")),
            reports=self._words(spec.get("reports")),
            glue=self._words(spec.get("glue")),
            needs=tuple(
                frozenset(re.findall(r"\w+", roles)) for roles in listing(spec.get("needs", "")).split(",")
            ),
            fixed=checked(spec.get("set"), f"Action {name}: set", skill.parameters),
            reverses=spec.get("reverses", ""),
            cost=_number(spec.get("cost", 0), f"Action {name}: cost"),
            instead=self._skill(spec["instead"]) if "instead" in spec else None,
        )
        if kind and "entity" in spec:
            frame.nouns |= kind.nouns | kind.places
        if not (spec.get("verbs") or frame.reports or skill.name in self.learned):
            raise InputError(f"Action {name} needs verbs.")
        verbs = [verb.partition("...") for verb in re.split("[,，]", listing(spec.get("verbs", "")))]
        yield dataclasses.replace(frame, verbs=self._words([verb for verb, gap, _ in verbs if not gap]))
        for verb, gap, particle in verbs:
            if gap:
                required = (*frame.required, self._words(particle))
                yield dataclasses.replace(
                    frame,
                    undergoes=NONE,
                    reports=NONE,
                    verbs=self._words(verb),
                    required=required,
                    cost=frame.cost + costs.PARTICLE_VERB,
                )

    def _shared_role(self, skill: Skill, name: str, settings: Any, kind: Kind | None) -> GrammarSlot | None:
        """Frames share the slots that they declare alike, so the grammar fills each only once."""
        key = skill.name, name, repr(settings), kind
        if key not in self._roles:
            self._roles[key] = self._role(skill, name, settings, kind)
        return self._roles[key]

    def _role(self, skill: Skill, name: str, settings: Any, kind: Kind | None) -> GrammarSlot | None:
        spec = checked(settings, f"Role {name} of {skill.name}", _SLOT)
        parameter = spec.get("fills", name)
        if kind and parameter in kind.slots:
            own = checked(self._specs[kind.entity.name].get("fields", {}).get(parameter), parameter)
            own = self._field_spec(kind.entity, parameter, own)
            own = {key: value for key, value in own.items() if key != "after"}
            if "plain" in spec:  # a new value is marked by "to", not by the words that describe an old one
                own = {key: own[key] for key in ("values", "nouns", "pattern", "leans") if key in own}
            spec = merge({key: value for key, value in own.items() if key != "skill"}, spec, join=True)
        if parameter == "when":
            slot = self._slot(name, datetime, spec)
        elif parameter in skill.parameters:
            slot = self._slot(name, skill.parameters[parameter].annotation, spec)
        elif "words" in spec:
            slot = self._slot(name, bool, spec)
        else:
            raise InputError(
                f"Skill {skill.name} has no parameter {parameter!r}, which its vocabulary names."
            )
        if "plain" in spec:
            slot.plain = True
            slot.nouns = slot.nouns if slot.values else frozenset()
            evident = slot.values or slot.takes == "duration"
            slot.bare = (
                costs.BARE_VALUE if evident else slot.bare if slot.kinds or slot.takes == "text" else None
            )
        elif kind and skill is kind.entity.update:
            pass
        elif kind and kind.owner and parameter == kind.owner.name and slot.bare is None:
            slot.bare, slot.subject = costs.DISPLACED, True  # "make Ana a ticket", "Ana needs a ticket"
        elif kind and parameter == kind.entity.time and slot.bare is None:
            slot.bare = costs.BARE_ROLE
        elif kind and parameter == kind.entity.label and slot.bare is None:
            slot.bare = costs.DISPLACED
        if "unnamed" in spec and slot.takes in ("text", "number"):
            return None  # "change it to 5" does not say what to change
        return slot


def _alike(slot: GrammarSlot, wanted: GrammarSlot) -> bool:
    same_values = slot.values and slot.values.keys() == wanted.values.keys()
    texts = slot.takes == wanted.takes == "text" and slot.nouns
    return bool(set(slot.kinds) & set(wanted.kinds) or same_values or texts)


@cache
def _known(lists: frozenset[Words]) -> frozenset[str]:
    return frozenset(word for words in lists for phrase in words for word in phrase)


def _annotations(model: type) -> dict[str, Any]:
    if fields := getattr(model, "model_fields", None):
        found = {name: field.annotation for name, field in fields.items()}
    elif dataclasses.is_dataclass(model):
        found = get_type_hints(model)
    else:
        raise InputError(
            f"Entity {getattr(model, '__name__', model)} must be a Pydantic model or a dataclass."
        )
    for name, member in vars(model).items():
        if isinstance(member, property):
            found[name] = get_type_hints(member.fget).get("return", Any)
    return found


def _members(annotation: Any) -> tuple[list[Any], bool]:
    """The types that an annotation allows, and whether it holds several."""
    members: list[Any] = []
    many = False
    for member in alternatives(annotation):
        if get_origin(member) in (list, tuple, Sequence):
            members += alternatives(get_args(member)[0])
            many = True
        else:
            members.append(member)
    return members, many


def _choices(members: list[Any]) -> Iterator[tuple[str, Any]]:
    for member in members:
        if get_origin(member) is Literal:
            yield from ((str(value), value) for value in get_args(member))
        elif isinstance(member, type) and issubclass(member, Enum):
            yield from ((str(item.value), item) for item in member)


def _true(value: Any) -> bool:
    return str(value).lower() in ("true", "yes")


def _pattern(value: Any, where: str) -> re.Pattern[str]:
    try:
        return re.compile(str(value))
    except re.error as error:
        raise InputError(f"{where}: pattern is not a regular expression: {error}.") from None


def _number(value: Any, where: str) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        raise InputError(f"{where} must be a number, not {value!r}.") from None
