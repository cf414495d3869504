import pytest

from cogloop.skills.signals import Unclear

QUESTIONS = ["That project I brought up last week, how is it going?", "我上周提的那个项目进展如何？"]


@pytest.fixture(autouse=True)
def two_projects(studio):
    studio.write("names.md", "- Juniper = 杜松项目: the catalogue\n- Marlin = 旗鱼项目: the web shop\n")
    studio.write("juniper-status-2031-04-30.md", "# Juniper status\nProgress: 20% complete.")
    studio.write("juniper-status-2031-05-12.md", "# Juniper status\nProgress: 35% complete.")
    studio.write("marlin-status-2031-05-12.md", "# Marlin status\nProgress: 80% complete.")


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize(
    ("busy", "quiet", "figure"), [("Juniper", "Marlin", "35%"), ("旗鱼项目", "Juniper", "80%")]
)
def test_the_project_that_filled_the_week_is_the_guess(studio, question, busy, quiet, figure):
    for day in (5, 6, 7):
        studio.mail("me", day, f"{busy} {day}", "A thought.", to="colm")
    studio.mail("me", 9, quiet, "A thought.", to="colm")
    reply = studio.ask(question)
    assert figure in reply
    assert "20%" not in reply
    assert "best guess" in reply or "我猜" in reply


def test_meetings_count_as_well_as_mail(studio):
    studio.mail("me", 6, "Juniper", "A thought.", to="colm")
    for day in (5, 6, 7, 8):
        studio.event("Marlin workshop", day, 10, 11)
    assert "80%" in studio.ask(QUESTIONS[0])


def test_a_tie_gives_a_question(studio):
    studio.mail("me", 5, "Juniper", "A thought.", to="colm")
    studio.mail("me", 9, "Marlin", "A thought.", to="colm")
    with pytest.raises(Unclear) as unclear:
        studio.ask(QUESTIONS[0])
    assert {project.name for project in unclear.value.question.options} == {"Juniper", "Marlin"}


def test_a_project_is_found_by_its_name_in_the_other_language(studio):
    assert "35%" in studio.ask("杜松项目进度怎么样")


def test_a_project_is_found_by_the_words_beside_its_name(studio):
    assert "35%" in studio.ask("how is the catalogue project going?")
