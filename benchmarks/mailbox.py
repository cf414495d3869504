"""A large mailbox: how long it takes to become searchable, how answers slow down, and the memory used.

Each size is measured in a process of its own, which also times the standard library on the same file.
The retrieval models are on, unless COGLOOP_EMBEDDINGS is none. The embedder reads only the hidden facts and a
sample of the other passages, whose vectors are then used over again: that saves an hour, and changes neither the
size of the index nor the work of an answer.
"""

import argparse
import email.policy
import mailbox
import resource
import statistics
import sys
import time
from base64 import b64encode, encodebytes
from binascii import b2a_qp
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from email.message import EmailMessage
from email.parser import BytesParser
from email.utils import format_datetime
from functools import cache
from itertools import accumulate, count, product
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.harness import cpu_seconds, main
from cogloop.cognition.agent import Agent
from cogloop.errors import InputError
from cogloop.language.teaching import TOLD
from cogloop.memory import Memory
from cogloop.memory.cues import Scope
from cogloop.memory.vectors import PROBE
from cogloop.models.embeddings import Embedder, Vectors, default_embedder
from cogloop.office.answers.records import MATERIAL
from cogloop.office.assistant import assistant
from cogloop.office.workspace import Workspace
from cogloop.store.database import Database

NOW = datetime.fromisoformat("2026-05-04T09:00+08:00")
USER = ("Noor Haddad", "noor@mill.example")
GIVEN = "Ada Boris Clara Dev Edith Farid Gwen Hugo Ilse Jonas Kira Luis Mina Nils Opal Piet".split()
FAMILY = "Quill Rook Sable Thorn Usher Voss Wren Yarrow Ziegler Alder Birch Crane".split()
PEOPLE = [(f"{g} {f}", f"{g}.{f}@mill.example".lower()) for f, g in product(FAMILY, GIVEN)]
COMMON = """the to and of a for we is on in will please you that with meeting report order team week project budget
    review plan price delivery invoice contract schedule update customer quote supplier draft deadline code room
    number payment training office launch sample audit warehouse permit cost arrive send move say""".split()
CHINESE = """会议 报告 订单 项目 预算 计划 价格 交货 发票 合同 客户
    报价 供应商 培训 样品 审计 仓库 我们 请 的 在 是""".split()

# Facts hidden among the generated mail, at every size: the days before NOW, a subject and a text.
NEEDLES = [
    (400, "Boathouse", "The door code for the boathouse is 58213."),
    (90, "Kiln delivery", "The delivery of the kiln will cost 7,340 euros."),
    (200, "灯塔仓库", "灯塔仓库的租金是每月9150元。"),
    (3, "Lantern permit", "The lantern permit number is LP-6620."),
]
# Each request, and what the reply must hold if the mailbox has one right answer to it.
REQUESTS = [
    ("what is the door code for the boathouse?", "58213"),
    ("how much will the delivery of the kiln cost?", "7,340"),
    ("灯塔仓库的租金是多少？", "9150"),
    ("what is the lantern permit number?", "LP-6620"),
    ("what is Clara Quill's email address?", "clara.quill@mill.example"),
    ("what did Ada Quill say about the budget?", ""),
    ("how many emails did I get from Boris Quill last week?", ""),
    ("show me the last email from Dev Quill", ""),
    ("has Edith Quill replied about the invoice?", ""),
    ("who owes me a reply?", ""),
    ("when is the project deadline?", ""),
    ("供应商的报价是多少？", ""),
    ("email Hugo Quill that the samples have arrived", ""),
]
WARMING = ["what is the zebra policy?", "斑马的规定是什么？"]
"""Asked first, so that the models and the index are loaded."""
TOLD_FACTS = 2000
EMBEDDED = 200


class Sampling:
    """Stands in for an embedder while a home is filled."""

    def __init__(self, model: Embedder) -> None:
        self.name, self._model = model.name, model
        self._sample: list[Vectors] = []
        self._turn = count()
        self.seconds = 0.0

    def embed(self, texts: Sequence[str]) -> Vectors:
        return np.array([self._vector(text) for text in texts])

    def _vector(self, text: str) -> Vectors:
        if text == PROBE or any(fact in text for _, _, fact in NEEDLES):
            return np.asarray(self._model.embed([text])[0])
        if len(self._sample) < EMBEDDED:
            self.seconds += cpu_seconds(lambda: self._sample.extend(self._model.embed([text])), 1)
        return self._sample[next(self._turn) % len(self._sample)]


class Author:
    """Words and correspondents are drawn by Zipf's law, so that common terms match most of the mailbox."""

    def __init__(self) -> None:
        self.chance = chance = Random(0)
        syllables = [c + v for c, v in product("bdfgklmnprstvz", "aeiou")]
        self.english = COMMON + [
            "".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(30_000)
        ]
        self.chinese = CHINESE + [
            "".join(chr(0x4E00 + chance.randrange(2500)) for _ in "ab") for _ in range(5000)
        ]

    def draw(self, items: list[Any], count: int) -> list[Any]:
        return self.chance.choices(items, cum_weights=_zipf(len(items)), k=count)

    def sentence(self, chinese: bool, words: int) -> str:
        if chinese:
            return "".join(self.draw(self.chinese, words)) + "。"
        return " ".join(self.draw(self.english, words)).capitalize() + "."

    def mail(self, number: int, at: datetime) -> bytes:
        chance, chinese = self.chance, self.chance.random() < 0.25
        [other], outgoing = self.draw(PEOPLE, 1), chance.random() < 0.2
        body = " ".join(self.sentence(chinese, chance.randint(6, 18)) for _ in range(chance.randint(2, 14)))
        subject, kind = self.sentence(chinese, 4)[:-1], chance.random()
        if kind < 0.15:
            content = _part(f"<html><body><div><p>{body}</p></div></body></html>", "html", chinese)
        elif kind < 0.2:
            table = "item,cost\n" + "".join(
                f"{word},{chance.randrange(900)}\n" for word in self.draw(COMMON, 10)
            )
            parts = [_part(body, "plain", chinese), "Content-Disposition: attachment; filename=costs.csv\n"]
            content = f"Content-Type: multipart/mixed; boundary=b\n\n--b\n{parts[0]}\n--b\n{parts[1]}"
            content += f"{_part(table, 'csv', False)}\n--b--"
        else:
            content = _part(body, "plain", chinese)
        if number and chance.random() < 0.3:
            content = (
                f"In-Reply-To: <{chance.randrange(max(0, number - 50), number)}@mill.example>\n{content}"
            )
        sender, to = (USER, other) if outgoing else (other, USER)
        return _message(str(number), at, sender, to, subject, content)


@cache
def _zipf(ranks: int) -> list[float]:
    return list(accumulate(1 / rank for rank in range(1, ranks + 1)))


def _part(text: str, subtype: str, chinese: bool) -> str:
    encoding, encode = ("base64", encodebytes) if chinese else ("quoted-printable", b2a_qp)
    head = f"Content-Type: text/{subtype}; charset=utf-8\nContent-Transfer-Encoding: {encoding}"
    return f"{head}\n\n{encode(text.encode()).decode()}"


def _message(
    name: str, at: datetime, sender: tuple[str, str], to: tuple[str, str], subject: str, rest: str
) -> bytes:
    subject = subject if subject.isascii() else f"=?utf-8?b?{b64encode(subject.encode()).decode()}?="
    return (
        f"From {sender[1]} {at.ctime()}\nFrom: {sender[0]} <{sender[1]}>\nTo: {to[0]} <{to[1]}>\n"
        f"Subject: {subject}\nDate: {format_datetime(at)}\nMessage-ID: <{name}@mill.example>\n"
        f"MIME-Version: 1.0\n{rest}\n\n"
    ).encode()


def generate(root: Path, mails: int) -> None:
    """Two years of mail at any size, so a larger mailbox also has more in every week."""
    root.mkdir()
    (root / "profile.toml").write_text(
        f'name = "{USER[0]}"\nemail = "{USER[1]}"\ntimezone = "Asia/Shanghai"\n'
    )
    author, others = Author(), mails - len(NEEDLES)
    needles = {others - 1 - days * others // 730: needle for days, *needle in NEEDLES}
    with (root / "all.mbox").open("wb") as file:
        for number in range(others):
            at = NOW - timedelta(days=730) * (1 - number / others)
            file.write(author.mail(number, at))
            if number in needles:
                subject, text = map(str, needles[number])
                file.write(_message(f"n{number}", at, PEOPLE[40], USER, subject, _part(text, "plain", True)))


def parse_with_standard_library(path: Path) -> None:
    parser, box = BytesParser(EmailMessage, policy=email.policy.default), mailbox.mbox(path)
    for key in box.iterkeys():
        message = parser.parsebytes(box.get_bytes(key))
        for header in ("From", "To", "Subject", "Date"):
            str(message[header])
        for part in message.walk():
            if not part.is_multipart():
                part.get_content()
    box.close()


def embed(workspace: Workspace) -> float | None:
    """Give every passage a vector. Returns the CPU time that the real model takes for one, if there is a model."""
    if (model := default_embedder(english=False)) is None:
        return None
    with Memory(workspace.database, clock=workspace.clock, embedder=(sampling := Sampling(model))) as memory:
        memory.retrieval.embed(Scope(MATERIAL, workspace.id), lambda done, total: None)
    return sampling.seconds / EMBEDDED


def ask(agent: Agent, request: str, expected: str = "") -> dict[str, Any]:
    start = time.process_time()
    outcome = agent.run(request)
    right = expected in outcome.reply and (outcome.status == "done" or not expected)
    return {"ms": (time.process_time() - start) * 1000, "status": outcome.status, "right": right}


def ask_about_facts(agent: Agent, workspace: Workspace) -> dict[str, Any]:
    """Beside the mail, the user has told many facts, and asks for five of them."""
    assert agent.memory is not None
    names = [f"{first}{second}" for first, second in product(Author().english[-45:], repeat=2)][:TOLD_FACTS]
    with workspace.database.transaction():
        for number, name in enumerate(names):
            agent.memory.facts.tell(f"the {name} shelf", TOLD, f"the {name} shelf is number {7000 + number}")
    embed(workspace)
    asked = range(0, TOLD_FACTS, TOLD_FACTS // 6)[:6]
    questions = [(f"which number is the {names[n]} shelf?", str(7000 + n)) for n in asked]
    _, *answers = (ask(agent, *question) for question in questions)
    return {
        "fact_ms": statistics.median(answer["ms"] for answer in answers),
        "facts_right": statistics.mean(answer["right"] for answer in answers),
    }


def measure_size(mails: int, peer: bool = True) -> dict[str, Any]:
    with TemporaryDirectory() as scratch:
        root, home = Path(scratch, "workspace"), Path(scratch, "home")
        generate(root, mails)
        standard = cpu_seconds(lambda: parse_with_standard_library(root / "all.mbox"), 1) if peer else None
        workspace = Workspace(root, Database(home), NOW)
        importing = cpu_seconds(workspace.refresh, 1)
        embedding = embed(workspace)
        agent = assistant(workspace, approve=lambda call: True)
        warming = sum(ask(agent, request)["ms"] for request in WARMING)
        answers = [ask(agent, *request) for request in REQUESTS]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
            2**20 if sys.platform == "darwin" else 2**10
        )
        return {
            "mails": workspace.count_mail(),
            "stdlib_s": standard,
            "import_s": importing,
            "reimport_s": cpu_seconds(workspace.refresh, 1),
            "median_ms": statistics.median(answer["ms"] for answer in answers),
            "slowest_ms": max(answer["ms"] for answer in answers),
            "mail_fact_ms": statistics.median(answer["ms"] for answer in answers[: len(NEEDLES)]),
            "warming_ms": warming,
            "passages": len(workspace.database.passages.ids()),
            "embedding_ms": embedding and 1000 * embedding,
            "peak_mb": peak,
            "mbox_mb": (root / "all.mbox").stat().st_size / 2**20,
            "home_mb": sum(file.stat().st_size for file in home.glob("*.db*")) / 2**20,
            **ask_about_facts(agent, workspace),
            "answers": answers,
        }


def measure(mails: int, no_peer: bool = False) -> dict[str, Any]:
    if mails < 1000:
        raise InputError("--mails must be at least 1000.")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        small, large = pool.map(measure_size, (mails // 10, mails), [not no_peer] * 2)
    answers = list(zip(REQUESTS, small.pop("answers"), large.pop("answers"), strict=True))
    return {
        "import_ratio": None if no_peer else large["import_s"] / large["stdlib_s"],
        "answer_growth": large["median_ms"] / small["median_ms"],
        "peak_mb": large["peak_mb"],
        "known_answers": sum(bool(expected) for _, expected in REQUESTS),
        "known_answers_right": sum(after["right"] for (_, expected), _, after in answers if expected),
        "sizes": [small, large],
        "requests": [
            {"request": request, "small_ms": before["ms"], "large_ms": after["ms"], "status": after["status"]}
            for (request, _), before, after in answers
        ],
    }


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--mails", type=int, default=50_000, help="the larger size; the smaller is a tenth")
    options.add_argument("--no-peer", action="store_true", help="do not time the standard library")
    main(measure, options)
