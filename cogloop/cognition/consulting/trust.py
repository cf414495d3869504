"""Whether the words of a request bear out a written plan. A model's own confidence is not asked.

A plan that they do not bear out is a guess, and its effects are put to the user whatever the policy.
"""

from collections.abc import Collection, Sequence

from cogloop.cognition.consulting.parser import WrittenPlan
from cogloop.cognition.consulting.retrieval import PromptMaterial
from cogloop.language.request_values import RequestValues
from cogloop.skills import plan as p
from cogloop.skills.library import spaced
from cogloop.skills.skill import Skill
from cogloop.text.terms import content_terms

RELATED = 0.2
CLOSE = 0.45

Stretches = Collection[tuple[int, int]]


def is_sure(
    written: WrittenPlan,
    skills: Sequence[Skill],
    request: RequestValues,
    material: PromptMaterial,
    governed: bool,
    trusted: bool,
) -> bool:
    """`governed` skills have a grammar, which saw this request and held back."""
    plan, used, invented = written
    effects = [skill for skill in skills if skill.effect]
    if _open_hedges(plan, skills, request, used):
        return False
    if trusted:
        return not (governed and effects)
    relevance = [material.relevance.get(skill.name, 0.0) for skill in effects or skills]
    left_over = invented or bool(request.left_over(used)) or _takes_own_words(plan, skills)
    if governed:
        return not (effects or left_over) and _are_own_words(skills, _free_terms(request, used))
    if not effects:
        return not material.by_meaning or max(relevance) >= RELATED
    named = all(_is_named(skill, request, used) for skill in effects)
    leads = min(relevance) >= max(CLOSE, *(material.relevance[s.name] for s in material.skills if s.effect))
    return (named or leads) and not (left_over or request.asks or request.points_back)


def _open_hedges(plan: p.Plan, skills: Sequence[Skill], request: RequestValues, used: Stretches) -> list[str]:
    """An effect must leave no hedge open. A look-up need only not drop a negation or an exception."""
    prose = [stretch for stretch in used if request.is_prose(*stretch)]
    if any(skill.effect for skill in skills):
        found = request.hedged(prose)
    elif any(isinstance(node, p.Select | p.If) for node in p.walk(plan)):
        found = []
    else:
        found = request.hedged(prose, ("not", "except", "unless"))
    own = {word for skill in skills for word in spaced(skill.name).lower().split()}
    words = (request.between(start, end) for start, end in found)
    return [word for word in words if word.lower() not in own]


def _is_named(skill: Skill, request: RequestValues, used: Stretches) -> bool:
    """Whether the request, outside its arguments, has the verb of the skill's name or of an example."""
    said = set(_free_terms(request, used))
    return any(said.intersection(content_terms(words)[:1]) for words in (spaced(skill.name), *skill.examples))


def _are_own_words(skills: Sequence[Skill], terms: Sequence[str]) -> bool:
    """With no terms, the whole request has been passed off as an argument."""
    texts = (text for s in skills for text in (spaced(s.name), s.description, *s.examples, *s.parameters))
    return bool(terms) and not set(terms).difference(*map(content_terms, texts))


def _takes_own_words(plan: p.Plan, skills: Sequence[Skill]) -> bool:
    """A model that must fill a parameter for which there is no value seizes on a word like its name."""
    names = {word for s in skills for name in (s.name, *s.parameters) for word in spaced(name).split()}
    texts = (node.value for node in p.walk(plan) if isinstance(node, p.Value) and isinstance(node.value, str))
    return any(text.lower() in names for text in texts)


def _free_terms(request: RequestValues, used: Stretches) -> list[str]:
    taken = {at for start, end in used for at in range(start, end)}
    words = (
        " " if at in taken else request.keys[at] + " " * request.keys[at].isascii() for at in request.core
    )
    return content_terms("".join(words))
