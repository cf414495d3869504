"""To-dos. Each is a fact whose subject is the task, and whose value says how it stands."""

import re
from datetime import datetime, time, timedelta

from cogloop.language.surface import Surface
from cogloop.office.answers import finding
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.pages import short_line
from cogloop.office.answers.records import Period, Records
from cogloop.office.answers.wording import Wording
from cogloop.office.day.base import DaySkills, joined, period_of, time_of, without_times
from cogloop.office.entities import FrozenModel, Mail
from cogloop.office.questions.base import SaidTime, shown, things_in
from cogloop.skills.signals import Reply, Unclear
from cogloop.skills.skill import Context
from cogloop.text.terms import content_terms
from cogloop.text.times import Interval, Time, find_times

TODO = "to-do"
OPEN, DUE, DONE, DROPPED = "open", "due ", "done", "dropped"
END_OF_DAY = time(23, 59)
TURNS_IN_MIND = 4


class Todo(FrozenModel):
    task: str
    due: datetime | None = None


def due_of(said: Time) -> datetime:
    """The last moment that a time leaves: "by Friday" and "before Friday" are both due on Friday."""
    reading = said.unbounded.prefer("future")
    assert reading.start and reading.end
    return reading.end if reading.end.time() != time() else reading.end - timedelta(minutes=1)


def open_todos(records: Records) -> list[Todo]:
    """The nearest first, then those with no date in the order in which they were added."""
    found = []
    for fact in records.memory.facts.find(relation=TODO):
        if fact.value == OPEN:
            found.append(Todo(task=fact.subject))
        elif fact.value.startswith(DUE):
            found.append(Todo(task=fact.subject, due=datetime.fromisoformat(fact.value.removeprefix(DUE))))
    return sorted(found, key=lambda todo: (todo.due is None, todo.due or records.now()))


def line_of(say: Wording, todo: Todo) -> str:
    if todo.due is None:
        return todo.task
    when = say.day(todo.due) if todo.due.time() == END_OF_DAY else say.describe(todo.due)
    return say.aside(todo.task, say("overdue" if todo.due < say.records.now() else "due", when=when))


def shared_terms(one: str, other: str) -> float:
    """The share of the shorter text's terms that the other has too; 0 if that is less than half."""
    first, second = set(content_terms(one)), set(content_terms(other))
    share = len(first & second) / (min(len(first), len(second)) or 1)
    return share if share >= 0.5 else 0.0


class Todos(DaySkills):
    def add_todo(self, context: Context, task: str = "", due: SaidTime | None = None) -> Reply:
        """Put a task on the user's to-do list; by default, the mail that was just shown."""
        say = self._say(context)
        if not task or Surface(task).only("it"):
            mail = [one for one in dict.fromkeys(shown(context, Mail, 1)) if not hidden_orders(one)]
            if len(mail) != 1:
                raise Unclear(say("what_to_do"), "task")
            task = short_line(say, mail[0])
        if len(tasks := [one for one in re.split("[;；]", task) if one.strip()]) > 1:
            added = [self.add_todo(context, one, due) for one in tasks]
            return Reply("\n".join(one.text for one in added), about=tuple(things_in(added, Todo)))
        if due is None:  # a task may end or begin with its own date
            times = [t for t in find_times(task, say.records.now()) if t.options and not t.rule]
            edges = [t for t in times if t.end == len(task) or t.bound in ("until", "before")]
            if (due := joined(edges)) and without_times(task, edges):
                task = without_times(task, edges)
        return self._schedule(context, task, due, "todo_added")

    def postpone_todo(self, context: Context, due: SaidTime, task: str = "") -> Reply:
        """Give a to-do another due date."""
        return self._schedule(context, self._meant(context, task, None).task, due, "todo_changed")

    def close_todo(
        self, context: Context, task: str = "", position: int | None = None, dropped: bool = False
    ) -> Reply:
        """Tick a to-do off as done, or drop it. `position` counts in the list as it was last shown."""
        todo = self._meant(context, task, position)
        self._keep(context, todo.task, TODO, DROPPED if dropped else DONE)
        return Reply(self._say(context)("todo_dropped" if dropped else "todo_done", task=todo.task))

    def list_todos(self, context: Context, period: Interval | None = None) -> Reply:
        """The open to-dos, less those that are due only after a period."""
        say, until = self._say(context), Period(None, period_of(period).until)
        todos = [todo for todo in open_todos(self._records) if todo.due is None or until.holds(todo.due)]
        if not todos:
            return Reply(say("no_todos"))
        lines = [f"{number}. {line_of(say, todo)}" for number, todo in enumerate(todos, 1)]
        return Reply("\n".join([say("todos"), *lines]), about=tuple(todos))

    def _schedule(self, context: Context, task: str, due: Time | str | None, phrase: str) -> Reply:
        say = self._say(context)
        todo = Todo(task=task.strip(), due=due_of(time_of(say, due)) if due else None)
        self._keep(context, todo.task, TODO, f"{DUE}{todo.due.isoformat()}" if todo.due else OPEN)
        return Reply(say(phrase, todo=line_of(say, todo)), about=(todo,))

    def _meant(self, context: Context, task: str, position: int | None) -> Todo:
        say, todos = self._say(context), open_todos(self._records)
        if content_terms(task):
            same = [todo for todo in todos if todo.task == task]
            fitting = same or finding.best(todos, lambda todo: shared_terms(task, todo.task))
        elif position is None:
            fitting = [todo for todo in shown(context, Todo, 1) if todo in todos]
        else:
            lists = (things_in(turn.value, Todo) for turn in context.earlier()[:TURNS_IN_MIND])
            listed = next((each for each in lists if len(each) > 1), todos)
            fitting = listed[position - 1 : position] if position > 0 else []
        name: str = say.one([todo.task for todo in fitting], "task", say("no_todo"))
        return next(todo for todo in fitting if todo.task == name)
