"""Search folders in parallel, merge passages that say the same, and answer with cited quotations.

    python examples/research/research.py QUESTION [FOLDER ...] [--home DIR]

It reads text, Markdown, HTML, CSV, Word and PDF files, and matches words, not meanings.
"""

import argparse
import math
import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import snowballstemmer
from pydantic import BaseModel

from cogloop import Agent, Declined, Goal, InputError, Reply, skill
from cogloop.office import read_documents
from cogloop.plan import ForEach, Ref, Value, call

QUOTED, KEPT_PER_FOLDER = 5, 200
PASSAGE_CHARACTERS = 600
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""What a file could steer the terminal with."""
LEAST_COVERAGE = 0.5
"""The share of the question's words, weighted by rarity, that a passage must hold."""
FUNCTION_WORDS = frozenset(
    """a about an and any are as at be by can did do does for from had has have how i in is it its many much of on
    or that the their there they this to was we were what when where which who why will with""".split()
)


class Passage(BaseModel):
    text: str
    sources: list[str]
    matched: list[str]


class Findings(BaseModel):
    passages: list[Passage] = []
    searched: int = 0
    skipped: list[str] = []


def words(text: str) -> list[str]:
    """Chinese has no spaces, so each of its characters counts as a word."""
    return re.findall(r"[一-鿿]|[^\W_一-鿿]+", text.casefold())


@cache
def stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))  # one stemmer cannot serve two threads


def terms(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def content_terms(text: str) -> set[str]:
    return {stem(word) for word in words(text) if word not in FUNCTION_WORDS}


@skill(timeout=300)
def search_folder(question: str, folder: Path) -> Findings:
    """The passages of one folder that share words with the question."""
    wanted, found = content_terms(question), Findings()
    for document in read_documents(folder, lambda problem: found.skipped.append(f"{folder.name}/{problem}")):
        source = f"{folder.name}/{document.source}"
        wrapped = source.lower().endswith((".md", ".txt", ".rst", ".pdf"))
        for passage in passages_of(document.text, wrapped):
            found.searched += 1
            if matched := sorted(wanted.intersection(terms(passage))):
                found.passages.append(Passage(text=passage, sources=[source], matched=matched))
    found.passages = sorted(found.passages, key=lambda passage: -len(passage.matched))[:KEPT_PER_FOLDER]
    return found


def passages_of(text: str, wrapped: bool) -> list[str]:
    """Paragraphs without their headings. A long one is cut between sentences."""
    passages = []
    for paragraph in re.split(r"\n\s*\n" if wrapped else r"\n", re.sub(r"(?m)^#+ .*|^> ?", "", text)):
        passages.append("")
        for sentence in re.split(r"(?<=[.!?] )|(?<=[。！？])", " ".join(paragraph.split())):
            if passages[-1] and len(passages[-1] + sentence) > PASSAGE_CHARACTERS:
                passages.append("")
            passages[-1] += sentence
    return [passage.strip() for passage in passages if passage]


@skill(pure=True)
def merge(findings: list[Findings]) -> Findings:
    """One passage for each thing said, with every file that says it."""
    said: dict[object, Passage] = {}
    for passage in (passage for found in findings for passage in found.passages):
        first = said.setdefault(substance(passage.text), passage.model_copy())
        first.sources = list(dict.fromkeys(first.sources + passage.sources))
    return Findings(
        passages=list(said.values()),
        searched=sum(found.searched for found in findings),
        skipped=[problem for found in findings for problem in found.skipped],
    )


def substance(text: str) -> object:
    """Copies may differ in case, punctuation, endings and articles; never in a figure or a "not"."""
    return tuple(term for term in terms(text) if term not in ("a", "an", "the")), tuple(
        re.findall(r"-?\d+", text)
    )


@skill
def cite(question: str, found: Findings) -> Reply:
    """Quote the best passages, each with the numbers of its sources."""
    counts = Counter(term for passage in found.passages for term in passage.matched)
    rarity = {term: math.log(2 + found.searched / (1 + counts[term])) for term in content_terms(question)}

    def coverage(passage: Passage) -> float:
        return sum(rarity[term] for term in passage.matched) / sum(rarity.values())

    ranked = sorted(found.passages, key=lambda passage: (-coverage(passage), -len(passage.sources)))
    best = [passage for passage in ranked[:QUOTED] if coverage(passage) >= LEAST_COVERAGE]
    skipped = [f"Note: {problem}" for problem in found.skipped]
    if not best:
        raise Declined("\n".join([f"None of {found.searched:,} passages answers that.", *skipped]))
    sources = list(dict.fromkeys(source for passage in best for source in passage.sources))
    quotations = [f"“{p.text}” {''.join(f'[{sources.index(s) + 1}]' for s in p.sources)}\n" for p in best]
    references = [f"[{number}] {source}" for number, source in enumerate(sources, 1)]
    return Reply("\n".join([*quotations, *references, *skipped]), tuple(sources))


def research(question: str, folders: list[Path]) -> Goal:
    if not content_terms(question):
        raise InputError("The question has no words to search for.")
    if missing := [folder for folder in folders if not folder.is_dir()]:
        raise InputError(f"{missing[0]} is not a folder.")
    search = call("search_folder", question=question, folder=Ref("folder"))
    everywhere = ForEach(Value([folder.resolve() for folder in folders]), search, "folder", parallel=True)
    return Goal(question, [call("cite", question=question, found=call("merge", findings=everywhere))])


def agent(home: Path | None = None) -> Agent:
    return Agent([search_folder, merge, cite], home=home)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Answer a question from folders of documents.")
    parser.add_argument("question")
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--home", type=Path, help="keep the run here, for `cogloop runs`")
    options = parser.parse_args(arguments)
    folders = options.folders or sorted(Path(__file__).with_name("library").iterdir(), reverse=True)
    try:
        outcome = agent(options.home).run(research(options.question, folders))
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    print(CONTROLS.sub("", outcome.reply))
    return 1 if outcome.status == "failed" else 0


if __name__ == "__main__":
    sys.exit(main())
