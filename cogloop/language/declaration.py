"""Reads a domain's vocabulary files as one declaration, and adds the actions that its entities imply."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cogloop.errors import InputError
from cogloop.language import costs
from cogloop.language.domain import Domain, Entity
from cogloop.text.words import load_yaml, plural

Spec = dict[str, Any]

_SECTIONS = {"evidence", "entities", "actions", "questions", "statements", "examples"}
_PARTED_DELETIONS = "take ... (off|out), throw ... (away|out), clear ... out"
_STATING = "$now_is, make, (mark|log|record) ... as, (set|update|change) ... to be"
_LISTS = {
    "nouns",
    "places",
    "happens",
    "pronouns",
    "parts",
    "units",
    "markers",
    "after",
    "most",
    "least",
    "more",
}
_LISTS |= {"less", "words", "verbs", "create", "change", "delete", "undergoes", "reports", "requires", "glue"}
_LISTS |= {"hints", "starts", "never", "questions", "statements"}
_VERBS = ("verbs", "requires", "undergoes", "reports")


def declaration(domain: Domain) -> Spec:
    """Every language's file merged: lists of words are joined, and the rest need be said only once."""
    parts = [checked(part, str(where), _SECTIONS) for where, part in _parts(domain.vocabulary)]
    actions = [checked(part.get("actions"), "The actions") for part in parts]
    likes: Spec = {}
    for name, spec in (pair for own in actions for pair in own.items()):
        likes[name] = checked(spec, f"Action {name}").get("like") or likes.get(name)
    merged: Spec = {}
    for part, own in zip(parts, actions, strict=True):
        merged = merge(
            merged, {**part, "actions": {name: _inherited(name, own, likes) for name in likes}}, join=True
        )
    return merged


def examples_of(domain: Domain) -> Iterator[tuple[str, str]]:
    """Each example, in code or in any vocabulary file, with the name that it is listed under."""
    for section in (domain.examples, *(part.get("examples") for _, part in _parts(domain.vocabulary))):
        for name, texts in checked(section, f"The examples of {domain.name}").items():
            for text in texts if isinstance(texts, list | tuple) else [texts]:
                if not isinstance(text, str):
                    raise InputError(
                        f"An example of {name} is not a text. In YAML, put quotes around it: {text}"
                    )
                yield name, text


def _inherited(name: str, actions: Spec, likes: Spec, seen: tuple[str, ...] = ()) -> Spec:
    """An action that is `like` another has all of it but its verbs, language by language."""
    own, like = dict(actions.get(name) or {}), likes[name]
    if not like:
        return own
    if like not in likes or like in seen:
        raise InputError(f"Action {name} cannot be like {like!r}: there is no such action, or it leads back.")
    base = _inherited(like, actions, likes, (*seen, name))
    base = {key: value for key, value in base.items() if key not in _VERBS}
    return merge({"skill": like, **base} if "like" in own else base, own, join=False)


def _parts(vocabulary: Path | Mapping[str, Any]) -> Iterator[tuple[Any, Any]]:
    if isinstance(vocabulary, Mapping):
        yield "The vocabulary", vocabulary
        return
    paths = sorted(vocabulary.glob("*.y*ml")) if vocabulary.is_dir() else [vocabulary]
    if not paths:
        raise InputError(f"The vocabulary folder {vocabulary} has no .yaml file.")
    for path in paths:
        yield path, load_yaml(path) or {}


def merge(base: Mapping[str, Any], extra: Mapping[str, Any], *, join: bool, lists: bool = False) -> Spec:
    merged = dict(base)
    for key, value in extra.items():
        known = merged.get(key)
        if join and known == "none":
            continue
        if isinstance(known, Mapping) and isinstance(value, Mapping):
            merged[key] = merge(known, value, join=join, lists=key in ("values", "evidence"))
        elif join and known and (lists or key in _LISTS):
            merged[key] = f"{listing(known)}, {listing(value)}"
        else:
            merged[key] = value
    return merged


def listing(value: Any) -> str:
    """Words are written with commas, or as a YAML list."""
    if isinstance(value, Mapping):
        raise InputError(f"Expected words with commas between them, not {dict(value)}.")
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def checked(spec: Any, where: str, known: Any = None) -> Spec:
    """The spec as a mapping that has only known keys."""
    if not spec:
        return {}
    if not isinstance(spec, Mapping):
        raise InputError(f"{where} must be a mapping of names to settings.")
    if known is not None and (unknown := [key for key in spec if key not in known]):
        raise InputError(f"{where} has no {unknown[0]!r}. Choose from: {', '.join(sorted(known))}.")
    return dict(spec)


def implied_actions(entity: Entity, spec: Spec) -> Iterator[tuple[str, Spec]]:
    """Making, changing and deleting work for every entity that has the skill, with the lexicon's verbs."""
    fields = spec.get("fields") or {}
    places = listing(spec.get("places", ""))
    if entity.create:
        roles: Spec = {name: {} for name in entity.create.parameters if name in (*fields, entity.label)}
        verbs = f"$create, $wants, {listing(spec.get('create', ''))}"
        yield (
            entity.create.name,
            {"entity": entity.name, "verbs": verbs, "reports": "$gaining", "roles": roles, "needs": "noun"},
        )
    if entity.delete:
        item = next(iter(entity.delete.parameters), "")
        verbs = f"$delete, $discarding, {_PARTED_DELETIONS}, {listing(spec.get('delete', ''))}"
        yield (
            entity.delete.name,
            {"verbs": verbs, "undergoes": "$vanishing", "glue": places, "roles": {item: {"bare": "0"}}},
        )
    if entity.update:
        yield from _changes(entity, spec)


def _changes(entity: Entity, spec: Spec) -> Iterator[tuple[str, Spec]]:
    assert entity.update
    skill, fields = entity.update.name, spec.get("fields") or {}
    item, *changeable = entity.update.parameters
    nouns = {
        name: listing((fields.get(name) or {}).get("nouns", name.replace("_", " "))) for name in changeable
    }
    either = {name: f"({'|'.join(_with_plurals(words))})" for name, words in nouns.items()}
    named = {name: {"markers": f"[the|its|their] {either[name]} $to", "plain": "true"} for name in changeable}
    verbs = f"$change, {listing(spec.get('change', ''))}"

    def action(targets: Spec, **settings: str) -> Spec:
        roles = {item: {"bare": "0"}, **named, **targets}
        needs, glue = ", ".join(targets), f"{listing(spec.get('places', ''))}, $henceforth"
        return {
            "skill": skill,
            "fields": entity.name,
            "needs": needs,
            "glue": glue,
            "roles": roles,
            **settings,
        }

    target = {"markers": "$to", "plain": "true"}
    yield (
        skill,
        action(
            {name: {**target, "unnamed": "true"} for name in changeable}, verbs=verbs, undergoes="$becoming"
        ),
    )
    stated: Spec = {name: {} for name in changeable if name in (*fields, entity.label)}
    if stated:  # "the ticket is now due on Friday"
        roles = {item: {"bare": "0", "subject": "true"}, **stated}
        yield f"{skill}.now", {**action(stated, verbs=_STATING, cost=str(costs.DISPLACED)), "roles": roles}
    for name in changeable:
        # "Set the owner to Ana for ticket 5", "make Ana the owner of ticket 5"
        field = f"[the|a|as the|its|$possessive|$their] {either[name]} [of|for|on|with|date|we have for|on file for]"
        naming = action({name: {**target, "bare": costs.BARE_VALUE}}, verbs=verbs, requires=field)
        naming["roles"][item] = {"bare": "0", "markers": "for, on"}
        yield f"{skill}.{name}", naming
        given = {name: {"markers": "of", "plain": "true"}}
        yield (
            f"{skill}.{name}.given",
            action(given, verbs="give", requires=f"(a|an|the) [new] {either[name]}"),
        )
        if own := (fields.get(name) or {}).get("verbs"):
            doing = action({name: {**target, "bare": costs.DISPLACED, "subject": "true"}}, verbs=listing(own))
            doing["roles"][item] = {"bare": "0", "markers": "to, on"}  # "assign Ana to the ticket"
            yield f"{skill}.{name}.verbs", doing


def _with_plurals(nouns: str) -> list[str]:
    singular = [noun.strip() for noun in re.split("[,，]", nouns)]
    return singular + [plural(noun) for noun in singular if re.search("[a-z]$", noun)]
