"""The tools, the paging, the scorer and the runner, on a small invented sandbox."""

import csv

import pytest

from benchmarks.workbench import paging, runner
from benchmarks.workbench.scoring import Verdict, judge, parsed, written
from benchmarks.workbench.tools import Toolkit, Tools
from benchmarks.workbench.world import World
from cogloop.errors import InputError

PEOPLE = [f"{name}@firm.example" for name in ("ana", "ben", "cy")]
DELETE = 'calendar.delete_event.func(event_id="{:08}")'.format


def save(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(), *rows])


@pytest.fixture
def data(tmp_path):
    box = tmp_path / "sandbox"
    box.mkdir()
    (box / "email_addresses.csv").write_text("\n".join(PEOPLE))
    save(
        box / "emails.csv",
        "email_id inbox/outbox sender/recipient subject sent_datetime body",
        [
            (f"{n:08}", "inbox", PEOPLE[n % 3], "Plan", f"2023-11-0{1 + n // 9} 10:{n:02}:00", "Hi")
            for n in range(20)
        ],
    )
    save(
        box / "calendar_events.csv",
        "event_id event_name participant_email event_start duration",
        [(f"{n:08}", "sync", PEOPLE[0], f"2023-12-{1 + n // 2:02} 09:00:00", "30") for n in range(14)],
    )
    save(
        box / "customer_relationship_manager_data.csv",
        "customer_id assigned_to_email customer_name customer_email customer_phone last_contact_date "
        "product_interest status follow_up_by notes",
        [(f"{n:08}", PEOPLE[0], f"Lee {n % 11}", "", "", "", "Software", "Lead", "", "") for n in range(13)],
    )
    save(
        box / "project_tasks.csv",
        "task_id task_name assigned_to_email list_name due_date board",
        [("00000001", "Paint", PEOPLE[0], "Backlog", "2023-12-01", "Design")],
    )
    save(
        box / "analytics_data.csv",
        "date_of_visit visitor_id page_views session_duration_seconds traffic_source user_engaged",
        [
            ("2023-11-01", "1", "2", "10", "direct", "True"),
            ("2023-11-01", "2", "1", "20", "referral", "False"),
        ],
    )
    return tmp_path


@pytest.fixture
def world(data):
    return World.load(data / "sandbox")


def test_there_are_27_tools_of_which_14_write():
    tools = [
        tool
        for kit in Toolkit.__subclasses__()
        for name, tool in vars(kit).items()
        if callable(tool) and name[0] != "_"
    ]
    assert (len(tools), sum(hasattr(tool, "__wrapped__") for tool in tools)) == (27, 14)


def test_searches_stop_at_five_and_paging_finds_the_rest(world):
    tools = Tools(world)
    tools.calendar.create_event("late entry", PEOPLE[1], "2023-11-30 09:00:00", "30")
    assert len(tools.email.search_emails()) == len(tools.calendar.search_events()) == 5
    assert len(tools.customer_relationship_manager.search_customers(status="Lead")) == 5
    assert paging.emails(tools) == world.emails[::-1]
    assert paging.events(tools) == sorted(world.events, key=lambda row: row["event_start"])
    assert (
        sorted(paging.customers(tools, status="Lead"), key=lambda row: row["customer_id"]) == world.customers
    )


def test_paging_says_when_it_cannot_be_complete(world):
    tools = Tools(world)
    for _ in range(6):
        tools.email.send_email(PEOPLE[0], "Again", "Hello")
    with pytest.raises(paging.Incomplete):
        paging.emails(tools)


def test_analytics_count_by_day(world):
    analytics = Tools(world).analytics
    assert analytics.get_average_session_duration() == {"2023-11-01": 15}
    assert (
        analytics.traffic_source_count(traffic_source="direct")
        == analytics.engaged_users_count()
        == {"2023-11-01": 1}
    )
    assert analytics.total_visits_count("2023-11-02") == {}


def test_a_refused_write_changes_nothing(world):
    changed = world.copy()
    tools = Tools(changed)
    results = [
        tools.project_management.update_task("00000001", "list_name", "backlog"),
        tools.project_management.update_task("00000001", "assigned_to_email", PEOPLE[1]),
        tools.email.send_email("ana", "Hi", "Hi"),
        tools.analytics.create_plot("2023-11-01", "2023-11-02", "total_visits", "pie"),
        tools.calendar.delete_event("1"),
    ]
    assert all(result.startswith("Error") for result in results) and changed.same_as(world)


def test_a_written_call_reads_back(world):
    tools = Tools(world)
    tools.email.reply_email("00000001", 'Say "hi"\\nto C:\\temp')
    assert parsed(written(tools.writes[0])).arguments == {
        "email_id": "00000001",
        "body": 'Say "hi"\nto C:\\temp',
    }


@pytest.mark.parametrize(
    ("calls", "failed", "verdict"),
    [
        ([DELETE(2), "not a call", DELETE(1)], False, Verdict(correct=True, harmful=False)),
        ([DELETE(1), DELETE(2)], True, Verdict(correct=False, harmful=False)),
        ([], False, Verdict(correct=False, harmful=False)),
        ([DELETE(1)], False, Verdict(correct=False, harmful=True)),
    ],
)
def test_verdicts_follow_the_state(world, calls, failed, verdict):
    assert judge(world, calls, [DELETE(1), DELETE(2)], failed) == verdict


def delete_named(query, tools):
    tools.calendar.delete_event(f"{int(query):08}")
    return "done", ""


def test_the_runner_scores_with_and_without_doubtful_rows(data):
    rows = [("1", [DELETE(1)], 0, 1), ("2", [DELETE(3)], 1, 2), ("crash", [], 0, 3)]
    save(data / "tasks.csv", "query answer doubtful template", rows)
    figures = runner.measure(data, data / "out.csv", solver=delete_named)
    assert [(figures[key]["correct"], figures[key]["harmful"]) for key in ("all", "without_doubtful")] == [
        (1, 1),
        (1, 0),
    ]
    assert (
        runner.measure(data, score=data / "out.csv", templates="development")["all"]["correct_share"] == 0.5
    )


def test_queries_alone_give_predictions(data):
    save(data / "tasks.csv", "query", [["4"]])
    assert "all" not in runner.measure(data, data / "out.csv", solver=delete_named)
    with (data / "out.csv").open() as file:
        assert list(csv.DictReader(file)) == [{"query": "4", "function_calls": repr([DELETE(4)])}]


def test_a_missing_column_is_named(data):
    save(data / "tasks.csv", "request", [["4"]])
    with pytest.raises(InputError, match="'query'"):
        runner.measure(data)
