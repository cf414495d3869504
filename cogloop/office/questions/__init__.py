"""The office's questions, each a skill that takes typed values.

The learned reader chooses one and finds its values, from the examples in vocabulary/examples-*.yaml. A skill that
finds nothing declines, and `answer` then looks for a passage.
"""

from cogloop.office.questions.base import Questions
from cogloop.office.questions.calendar import CalendarQuestions
from cogloop.office.questions.content import ContentQuestions
from cogloop.office.questions.mail import MailQuestions
from cogloop.office.questions.people import PeopleQuestions
from cogloop.office.questions.summaries import SummaryQuestions
from cogloop.office.questions.tables import TableQuestions
from cogloop.office.questions.week import WeekQuestions

QUESTIONS: tuple[type[Questions], ...] = (
    CalendarQuestions,
    PeopleQuestions,
    MailQuestions,
    SummaryQuestions,
    TableQuestions,
    WeekQuestions,
    ContentQuestions,
)
