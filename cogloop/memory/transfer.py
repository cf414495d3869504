"""Memory as JSON Lines. A plain record is a message; the key `cogloop` marks those of an export."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from cogloop.errors import InputError
from cogloop.memory.entities import Entities
from cogloop.memory.episodic import Episode, Episodes, compact
from cogloop.memory.forgetting import marks
from cogloop.memory.forgetting.redaction import texts
from cogloop.memory.periods import moment_of
from cogloop.memory.semantic import INFERRED, Facts
from cogloop.store import codec
from cogloop.store.clock import Clock
from cogloop.store.tables.erasing import CYCLES
from cogloop.store.tables.facts import Statement
from cogloop.text.encoding import storable

MARK = "cogloop"
_CYCLE_FIELDS = ("request", "goals", "plan", "skills", "status", "outcome", "repeats", "reduced")


def _text(value: Any) -> Any:
    """Ids and threads are often numbers, which a data frame with a gap in the column writes as 7.0."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    return storable(value) if isinstance(value, str) else value


def _optional(value: Any) -> Any:
    """Data frames write an empty cell as NaN."""
    return None if isinstance(value, float) and math.isnan(value) else value


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("cannot be empty")
    return text


def _moment(value: Any) -> datetime:
    try:
        return value if isinstance(value, datetime) else datetime.fromisoformat(value.strip().upper())
    except (AttributeError, ValueError):
        raise ValueError(
            f"must be an ISO time such as 2026-03-12T09:10:00+08:00, not {value!r:.60}"
        ) from None


Text = Annotated[str, BeforeValidator(_text)]
MaybeText = Annotated[Text | None, BeforeValidator(_optional)]
Filled = Annotated[Text, AfterValidator(_filled)]
Moment = Annotated[datetime, BeforeValidator(_moment)]


class MessageRecord(BaseModel):
    """Other keys are kept, as the episode's situation."""

    model_config = ConfigDict(extra="allow", defer_build=True)

    id: Filled
    text: Text
    at: Moment
    speaker: MaybeText = None
    thread: MaybeText = None


class EpisodeRecord(MessageRecord):
    written: Moment
    uses: list[Moment] = []
    situation: dict[str, Any] = {}
    request: Text = ""
    goals: tuple[Text, ...] = ()
    plan: Any = None
    skills: tuple[Text, ...] = ()
    status: Text = ""
    outcome: Text = ""
    repeats: int = Field(0, ge=0)
    reduced: bool = False


class EntityRecord(BaseModel):
    model_config = ConfigDict(defer_build=True)

    name: Filled
    kind: Text = ""
    aliases: list[Filled] = []


class FactRecord(BaseModel):
    model_config = ConfigDict(defer_build=True)

    subject: Filled
    relation: Filled
    value: Filled
    since: Moment
    source: Text = "user"
    confidence: float = 1.0
    confirmed: Moment | None = None
    until: Moment | None = None
    several: bool = False
    clocked: bool = False
    retracted: bool = False
    repeats: list[Moment] = []


@dataclass
class Imported:
    new: int = 0
    known: int = 0
    """Records that memory already held."""
    forgotten: int = 0
    """Records that were left out, because they were forgotten or hold something that was."""


class Transfer:
    def __init__(self, episodes: Episodes, entities: Entities, facts: Facts, clock: Clock) -> None:
        self._episodes = episodes
        self._entities = entities
        self._facts = facts
        self._clock = clock
        self._forgotten = marks.Forgotten(episodes.database)

    def export(self) -> Iterator[dict[str, Any]]:
        for entity in self._entities.all():
            yield {MARK: "entity", "name": entity.name, "kind": entity.kind, "aliases": list(entity.aliases)}
        for told, repeats in self._facts.statements():
            times = {name: _iso(getattr(told, name)) for name in ("since", "confirmed", "until")}
            yield {MARK: "fact", **told._asdict(), **times, "repeats": list(map(_iso, repeats))}
        # As stored, because decoding would lose the classes that this process has not registered.
        for number, episode, detail in self._episodes.with_details():
            record = {
                MARK: episode.kind,
                "id": episode.id,
                "text": episode.text,
                "at": episode.at.isoformat(),
            }
            record |= {name: value for name in ("speaker", "thread") if (value := getattr(episode, name))}
            uses = [_iso(at) for at in self._episodes.uses([number]).get(number, ())]
            yield {**record, "written": episode.written.isoformat(), "uses": uses, **json.loads(detail)}

    def load(self, records: Iterable[tuple[str, Any]]) -> Imported:
        """Store all the records or none. Each comes with the name of its place, for errors."""
        imported = Imported()
        copies: Counter[Any] = Counter()
        with self._episodes.database.transaction():
            self._forgotten.refresh()
            for place, record in records:
                try:
                    new = self._store(record, copies)
                except ValidationError as error:
                    raise InputError(f"{place}: {_problem(error)}. Nothing was imported.") from None
                except InputError as error:
                    raise InputError(f"{place}: {error} Nothing was imported.") from None
                if new is None:
                    imported.forgotten += 1
                elif new:
                    imported.new += 1
                else:
                    imported.known += 1
        return imported

    def _store(self, record: Any, copies: Counter[Any]) -> bool | None:
        """Whether the record was new, or None if it stays forgotten."""
        if not isinstance(record, Mapping):
            raise InputError("Expected an object with id, text and at.")
        kind = record.get(MARK)
        if kind is None:
            return self._store_message(MessageRecord.model_validate(record))
        if kind in ("message", "cycle"):
            return self._store_episode(EpisodeRecord.model_validate(record), kind)
        if kind == "fact":
            return self._store_fact(FactRecord.model_validate(record), copies)
        if kind == "entity":
            return self._store_entity(EntityRecord.model_validate(record))
        raise InputError(f"This release does not know records of the kind {kind!r}.")

    def _store_entity(self, r: EntityRecord) -> bool | None:
        if self._forgotten.holds(r.name):
            return None
        before = self._entities.find(r.name)
        aliases = [alias for alias in r.aliases if not self._forgotten.holds(alias)]
        return self._entities.add(r.name, r.kind, aliases) not in before

    def _store_message(self, r: MessageRecord) -> bool | None:
        now, people = self._clock.now(), (r.speaker or None, r.thread or None)
        episode = Episode(
            r.id, "message", r.text, self._zoned(r.at), now, *people, situation=r.model_extra or {}
        )
        if self._forgotten and self._is_forgotten(episode, {"situation": codec.encode(episode.situation)}):
            return None
        return self._episodes.add(episode)

    def _is_forgotten(self, episode: Episode, detail: dict[str, Any]) -> bool:
        said = [episode.id, episode.text, episode.speaker or "", episode.thread or ""]
        signatures = marks.episode_signatures(episode.id, episode.at.timestamp(), episode.text)
        return self._forgotten.includes(signatures) or any(
            map(self._forgotten.holds, [*said, *texts(detail, CYCLES.structure)])
        )

    def _store_episode(self, r: EpisodeRecord, kind: Any) -> bool | None:
        times = self._zoned(r.at), self._zoned(r.written)
        episode = Episode(r.id, kind, r.text, *times, r.speaker, r.thread, request=r.request)
        detail = r.model_dump(include={"situation", *_CYCLE_FIELDS}, exclude_defaults=True)
        try:
            stored = compact(detail)
            if not isinstance(codec.loads(stored).get("situation", {}), dict):
                raise TypeError("the situation is not a mapping")
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise InputError(f"Its plan or situation cannot be read ({error}).") from None
        if self._forgotten and self._is_forgotten(episode, json.loads(stored)):
            return None
        uses = [self._zoned(at).timestamp() for at in r.uses]
        return self._episodes.add(episode, uses, stored)

    def _store_fact(self, r: FactRecord, copies: Counter[Any]) -> bool | None:
        since, confirmed = (self._zoned(at).timestamp() for at in (r.since, r.confirmed or r.since))
        until = None if r.until is None else self._zoned(r.until).timestamp()
        said = [f"{r.subject} {r.relation} {r.value}", "" if r.source in ("user", INFERRED) else r.source]
        signatures = marks.fact_signatures(r.subject, r.relation, r.value, since)
        if self._forgotten.includes(signatures) or any(map(self._forgotten.holds, said)):
            return None
        times, flags = (since, confirmed, until), (r.several, r.clocked, r.retracted)
        told = Statement(r.subject, r.relation, r.value, r.source, r.confidence, *times, *flags)
        repeats = [self._zoned(at).timestamp() for at in r.repeats]
        copies[told[:3], since] += 1  # a value can be told, replaced and told again within one instant
        return self._facts.restore(told, repeats, copies[told[:3], since])

    def _zoned(self, moment: datetime) -> datetime:
        return moment_of(moment, self._clock.zone)


def _problem(error: ValidationError) -> str:
    first = error.errors()[0]
    why = "is missing" if first["type"] == "missing" else first["msg"]
    return f"{str(first['loc'][0])!r} {why.removeprefix('Value error, ').removeprefix('Input ')}"


def _iso(seconds: float | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat()
