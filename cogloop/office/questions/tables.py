"""Questions that a table answers by arithmetic."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from cogloop.office.answers.cues import cue, has, plain
from cogloop.office.answers.question import OfficeQuestion
from cogloop.office.answers.quoting import quote
from cogloop.office.answers.recalling import QuestionRecall
from cogloop.office.answers.tables.reply import worked_out
from cogloop.office.answers.tables.wanted import Extreme, Role, WantedFigure, Work
from cogloop.office.answers.values import holds
from cogloop.office.answers.wording import BRIEF, SHORT, Wording
from cogloop.office.entities import Document, Mail
from cogloop.office.questions.base import InMind, Questions, SaidTime, shown
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context
from cogloop.text.numbers import NumberBound
from cogloop.text.times import Time, find_times


class TableQuestions(Questions):
    def tally_table(
        self,
        context: Context,
        of: Sequence[str] = (),
        work: Work | Literal["count"] | None = None,
        counted: Sequence[str] = (),
        by: Sequence[str] = (),
        extreme: Extreme | None = None,
        ranked: Sequence[str] = (),
        top: int = 1,
        periods: Sequence[SaidTime] = (),
        excluding: Sequence[str] = (),
        bounds: Sequence[NumberBound] = (),
        bounded: Sequence[str] = (),
        remarks: Sequence[str] = (),
        about: InMind = (),
        brief: bool = False,
    ) -> Reply:
        """A sum, mean, count or extreme from a spreadsheet or another table. Each word must be one of the table's.

        Args:
            of: The table's name, the column of figures, and cells that a row must have.
            counted: What to count: rows, or the different values of a column.
            by: A column, or day, week, month, quarter or year, to get a figure for each.
            ranked: What competes for the `extreme`: a column whose groups do, or rows.
            top: How many of those to give.
            excluding: Cells that a row must not have.
            bounded: The column that `bounds` apply to, if it is another than that of the figures.
            remarks: What was said in passing. It counts only if it names a cell or days.
        """
        say = replace(self._say(context), room=BRIEF if brief else SHORT)
        if work == "count":
            work, of, counted = None, of if counted else (), counted or of
        phrases: dict[Role, Sequence[str]] = {
            "of": of, "counted": counted, "by": by, "ranked": ranked,
            "excluding": excluding, "bounded": bounded, "remarks": remarks,
        }  # fmt: skip
        wanted = WantedFigure(
            tuple((role, phrase) for role, some in phrases.items() for phrase in some),
            work,
            extreme or ("most" if top > 1 else None),
            top,
            tuple(bounds),
            tuple(time for said in periods for time in self._times(say, said)),
        )
        earlier = next(shown(context, WantedFigure, 1), None)
        in_hand = next((thing for thing in about if isinstance(thing, Mail | Document)), None)
        figure = worked_out(say, wanted, in_hand, earlier)
        is_of_rows = cue("a_table").search(plain(wanted.words)) or in_hand in figure.about
        is_plain = not (is_of_rows or counted or by or extreme or excluding or bounds)
        return (work == "total" and is_plain and _stated_total(context, say, wanted, figure)) or figure

    def _times(self, say: Wording, said: SaidTime) -> list[Time]:
        if isinstance(said, Time):
            return [said]
        now = self._records.now()
        if not (found := find_times(said, now) or find_times(f"in {said}", now)):
            raise Declined(say("no_period", text=said))
        return found


def _stated_total(context: Context, say: Wording, wanted: WantedFigure, figure: Reply) -> Reply | None:
    """A total that some text outside the table states goes before the sum of its rows."""
    what = " ".join([wanted.words, *(time.text for time in wanted.periods)])
    recall = QuestionRecall(OfficeQuestion(say, say("total_of", what=what)))
    if not (found := recall.answer()).sure:
        return None
    best = found.findings[0]
    in_the_table = best.passage.form == "row" and recall.item(best.passage) in figure.about
    states_it = has("total", best.sentence) and holds("number", best.sentence) > 0
    return quote(context, recall, found) if states_it and not in_the_table else None
