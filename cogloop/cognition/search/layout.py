"""The part that each token of a request plays in one plan: a value, a word of the skills, idle, or loose."""

from collections.abc import Sequence

from cogloop.cognition.search.arguments import MARKED, WHO
from cogloop.cognition.search.places import PARTICLES, ArgumentPlace, name_stems, words_of
from cogloop.cognition.search.request import SkillRequest, telling_parts
from cogloop.language.typed_values import Given
from cogloop.skills.expected import name_parts
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import fields_of
from cogloop.text.terms import stem

_VAGUE_VERBS = ("create", "change", "delete", "show")


class Layout:
    """`target` is the last of the plan's `skills`, and `omitted` are the optional parameters that it leaves out."""

    def __init__(
        self,
        request: SkillRequest,
        target: Skill,
        skills: Sequence[Skill],
        used: frozenset[int],
        omitted: Sequence[ArgumentPlace],
    ) -> None:
        self.request, self.target, self.used, self.omitted = request, target, used, omitted
        self.acts = any(skill.effect for skill in skills)
        self.name = frozenset().union(*(words_of(skill).name for skill in skills))
        self.terms = frozenset().union(*(words_of(skill).own | words_of(skill).types for skill in skills))
        self.fields = (
            {} if self.acts else {stem(name.split("_")[-1]): name for name in fields_of(target.returns)}
        )
        self.idle = request.idle if self.acts else request.idle_in_questions
        naming = {start for start, end in request.find("named") if end - start == 1}
        if self.terms & WHO:
            naming.update(at for at, key in enumerate(request.keys) if key == "by")
        self.known = (request.among(self.terms | self.fields.keys(), self.idle | used) | naming) - used
        self.telling = self.known - self.idle - naming
        self.loose = set(request.unplaced(used | self.known | self.idle))
        first = next((at for at in range(len(request)) if at not in request.idle), -1)
        verbs = {verb[0] for skill in skills for verb, _ in words_of(skill).verbs}
        self.verb = first if self.word(first) in verbs or first in self.idle - request.idle else -1
        """Where the verb stands, if the request opens with one."""

    def count_capitals_as_names(self) -> None:
        """As in "ring Will" and "row A": a small word with a capital, inside a sentence."""
        self.loose.update(at for at in self.idle - self.used if self.is_proper(at))

    def word(self, at: int) -> str:
        return self.request.folded[at] if 0 <= at < len(self.request) else ""

    def stem(self, at: int) -> str:
        return stem(self.word(at))

    def is_proper(self, at: int) -> bool:
        """Whether a word has a capital that only its being a name explains."""
        request = self.request
        if not 0 < at < len(request) or request.text.isupper() or request.text.istitle():
            return False
        inside = self.word(at - 1) not in (".", "!", "?", ":") and self.word(at) not in (
            "i",
            "please",
            "thanks",
            "am",
            "would",
        )
        return inside and request.has_capital(at)

    def is_in_a_name(self, at: int) -> bool:
        """Whether a word is one of several with capitals, as in "Port Said", and so says nothing of a skill."""
        return self.is_proper(at) and (self.is_proper(at - 1) or self.is_proper(at + 1))

    def is_small(self, at: int) -> bool:
        return at in self.idle or self.word(at) in PARTICLES

    def follows_verb(self, before: int) -> bool:
        """Whether this position is that of the verb, or of its particle."""
        own_verb = self.verb in self.known
        return own_verb and (
            before == self.verb or (before == self.verb + 1 and self.word(before) in PARTICLES)
        )

    def names_its_skill(self, place: ArgumentPlace) -> bool:
        """Whether more than a vague verb calls for the skill. "Calculate tax" is no `calculate_area` of a tax."""
        if (
            self.request.names(self.target.name)
            or self.telling - {self.verb}
            or place.expected.text_kind == "prose"
        ):
            return True
        if self.verb not in self.known or not self.acts:
            return False
        vague = self.request.after(self.verb, *_VAGUE_VERBS) > self.verb or self.word(self.verb) in (
            "send",
            "cancel",
        )
        object_ = self.request.skip(self.verb + 1, "article")
        return not vague or self.is_proper(object_) or "item" in place.own_labels

    def suggests_another(self, given: Given, place: ArgumentPlace) -> bool:
        """Whether these words are a value of another parameter, or the name of another skill."""
        text = self.request.between(given.start, given.end)
        if self.request.arguments.affinity(given, place) < MARKED and place.is_value_of_another(text):
            return True
        stems = set(map(stem, name_parts(text)))
        return not self.is_proper(given.start) and any(
            stems == telling_parts(skill.name) for skill in self.request.called_for
        )

    def hides_an_argument(self, prose: Given, introduced: bool) -> bool:
        """Whether prose may hold what is meant for a parameter that the plan leaves out."""
        request = self.request
        for place in self.omitted:
            if any(self.stem(at) in place.own_labels for at in prose.span if not self.is_small(at)):
                return True
            if introduced:
                continue
            if any(given.start in prose.span for given in request.arguments.candidates(place)):
                return True
            open_ended = place.expected.text_kind or place.expected.takes("bool")
            if open_ended and any(request.after(at, "preposition") > at for at in prose.span):
                return True
        return not introduced and any(self.word(at) in ("?", "!", ";", "。") for at in prose.span)

    def drops_a_word(self, filled: Sequence[tuple[ArgumentPlace, Given]]) -> bool:
        """Whether a word outside the values speaks of a parameter that the plan leaves out."""
        inside = {at for _, given in filled for at in given.span}
        explained = self.name.union(*(place.labels for place, _ in filled))
        said = {self.stem(at) for at in self.telling - inside} - explained
        points = not inside.issuperset(self.request.covered("pointing") - self._introducing(filled))
        for place in self.omitted:
            if said & place.own_labels.union(*map(name_stems, place.expected.examples)):
                return True
            if filled and any(self.word(at) == place.name for at in self.telling - inside):
                return True  # even though the skill's name has that word too
            if place.expected.text_kind and (points or said & words_of(place.skill).alternatives):
                return True
        return False

    def _introducing(self, filled: Sequence[tuple[ArgumentPlace, Given]]) -> set[int]:
        return {given.start - 1 for _, given in filled if given.kind in ("prose", "quote")}
