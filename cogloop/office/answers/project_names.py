"""The names that a workspace has for its projects and partners, learnt from its own titles and notes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import PurePosixPath

from cogloop.office.answers.cues import cue, has
from cogloop.office.answers.words import is_common, word_list
from cogloop.office.entities import Document, Project
from cogloop.text.terms import fold
from cogloop.text.tokens import CJK

_LATIN = r"[A-Z][A-Za-z0-9&-]+(?: [A-Z][A-Za-z0-9&-]+){0,2}"
_HAN = f"[{CJK}]{{2,10}}"
_SAME = (
    r"[*\"”」]*\s*(?:[=＝|/↔→(（]|,? (?:aka|a\.k\.a\.|is|or)|"
    r"，?(?:即|就是|也叫|又称|又叫|中文[名叫]+))\s*[*\"“「]*"
)
_ALONE = r"(?=[*\"”」]*\s*(?:[)）:：|,，.。;；(（—–-]|$))"
_PAIRS = (
    re.compile(f"({_LATIN}){_SAME}({_HAN}){_ALONE}", re.MULTILINE),
    re.compile(f"(?<![{CJK}])({_HAN}){_SAME}({_LATIN}){_ALONE}", re.MULTILINE),
    re.compile(f"^[-* ]*({_LATIN})\\s*=\\s*({_LATIN}){_ALONE}", re.MULTILINE),
)
_PROJECT_NAMES = (
    re.compile(r"\b[Pp]roject ([A-Z][\w-]+)", re.ASCII),
    re.compile(r"\b([A-Z][\w-]+) (?:[Pp]roject|[Pp]rogramme|[Ss]tatus|[Pp]rogress|[Kk]ick-?off)\b", re.ASCII),
    re.compile(f"(?:(?<![{CJK}])|(?<=关于))([{CJK}]{{2,4}}?)项目"),
)
_KIND = re.compile(r"^project |(?<=..)(?:项目|计划|工程| project)$", re.IGNORECASE)


def aliases(documents: Sequence[Document], titles: Iterable[str]) -> list[list[str]]:
    """Groups of names that some text sets side by side, as in "A = B" or "A (B)"."""
    texts = [*titles, *(f"{document.title}\n{document.text[:5000]}" for document in documents)]
    groups: list[list[str]] = []
    for pair in dict.fromkeys(pair for text in texts for pair in _pairs(text)):
        names = [name for written in pair for name in (_KIND.sub("", written), written)]
        if any(is_common(fold(name)) for name in names):
            continue
        joined = [group for group in groups if {fold(n) for n in group} & {fold(n) for n in names}]
        groups = [group for group in groups if group not in joined]
        groups.append(list(dict.fromkeys([*(name for group in joined for name in group), *names])))
    return groups


def projects(documents: Sequence[Document], titles: Sequence[str], groups: list[list[str]]) -> list[Project]:
    names = Counter(_project_names(documents, titles))
    names.update(group[0] for group in groups if any(_KIND.search(name) for name in group))
    names.update(_recurring(documents, titles))
    found: dict[str, Project] = {}
    for name, _ in names.most_common():
        if (
            not is_common(fold(name))
            and name[0] not in word_list("empty") - set("AaIi")
            and not has("when", name)
        ):
            group = next((g for g in groups if fold(name) in map(fold, g)), [name])
            found.setdefault(fold(group[0]), Project(name=group[0], aliases=tuple(group[1:])))
    return list(found.values())


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    for pattern in _PAIRS:
        for left, right in pattern.findall(text):
            yield (right, left) if right.isascii() and not left.isascii() else (left, right)
    # A title in two languages that begins with a project in one begins with it in the other.
    for chinese, english in re.findall(
        f"^([{CJK}]{{2,4}}项目)[{CJK} ]*[(（]([A-Z][a-z]+) [a-z]", text, re.MULTILINE
    ):
        yield english, chinese


def _project_names(documents: Sequence[Document], titles: Iterable[str]) -> Iterator[str]:
    for title in (*titles, *(document.title for document in documents)):
        for pattern in _PROJECT_NAMES:
            yield from pattern.findall(title)
    for document in documents:
        folders = PurePosixPath(document.source).parent.parts
        yield from (name.title() for above, name in pairwise(folders) if _is_kind(above))


def _recurring(documents: Sequence[Document], titles: Sequence[str]) -> Iterator[str]:
    """A name that heads a report, and comes up in other titles too."""
    for document in documents:
        name = re.match(r"[A-Z][a-z]+\b", document.title)
        if (
            name
            and has("status_report", document.title)
            and sum(name.group() in title for title in titles) > 1
        ):
            yield name.group()


def _is_kind(word: str) -> bool:
    return cue("project").fullmatch(fold(word)) is not None
