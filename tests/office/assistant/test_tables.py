from decimal import Decimal

import pytest
from openpyxl import Workbook

from cogloop import limits
from cogloop.language.conversation import Conversation
from cogloop.office.answers import records
from cogloop.office.questions import mail
from cogloop.office.readers.rules import TooManyDates
from cogloop.skills.signals import Declined
from cogloop.text.numbers import NumberBound

JOBS = """Date;Client;Press;Owner;Sheets;Fee;Paid
03.03.2031;Harbour Cafe;Offset;Rhea Voss;500;1.200,50 €;yes
21.03.2031;Total;Digital;Colm Hayes;40;90 €;no
02.04.2031;Harbour Cafe;Digital;Colm Hayes;60;110 €;yes
30.04.2031;Moss School;Offset;Colm Hayes;900;1.250 €;no
"""
PAPER = """日期,供应商,纸张,数量,单价
2031年3月5日,华兴,铜版纸,10,50
2031年4月8日,华兴,牛皮纸,4,30
2031年4月9日,金叶,铜版纸,20,45
"""


def from_table(studio, text):
    with Conversation().held():
        outcome = studio.assistant.run(text)
    return (
        outcome.reply
        if outcome.status == "done" and outcome.summary()["skills"][-1] == "tally_table"
        else None
    )


@pytest.fixture
def shop(studio):
    studio.write("print-jobs.csv", JOBS)
    studio.write("纸张采购.csv", PAPER)
    return studio


def test_questions_become_arithmetic(shop):
    for question, wanted in {
        "total fees in March": "€1,290.50",
        "total fees in March and May": "€1,290.50",
        "what did we bill Total altogether?": "€90",
        "add up the unpaid fees": "€1,340",
        "total fee for the jobs I own": "€1,200.50",
        "average fee excluding offset": "€100",
        "how many sheets did we use last month?": "960",
        "how many jobs had over 100 sheets?": "is 2",
        "which jobs had a fee under 100?": "Total, Digital",
        "going by the print jobs, what do the fees come to?": "€2,650.50",
        "how many clients are there?": "is 3",
        "which client paid the most?": "Harbour Cafe (€1,310.50)",
        "which client had the largest fee?": "Moss School",
        "who had the fewest jobs in April?": "(0)",
        "fees by press": "Offset: €2,450.50",
        "sheets per month": "2031-04: 960",
        "铜版纸的数量一共是多少": "为 30",
        "四月纸张采购一共花了多少钱": "为 1,020",
        "哪个供应商的数量最多": "金叶（20）",
        "单价最低的是什么": "牛皮纸",
    }.items():
        assert wanted in shop.ask(question), question


def test_what_a_table_does_not_answer_is_not_claimed(shop):
    for question in [
        "total fees for binding",
        "what is the total profit on the print jobs?",
        "how much is offset?",
        "why are the total fees so high?",
        "total fees not in March",
        "how much more did Harbour Cafe pay than Moss School?",
        "average monthly fee",
        "average fee by colour",
        "how many emails did Harbour Cafe send?",
        "what is the total?",
        "油墨一共花了多少钱",
        "pay Harbour Cafe",
    ]:
        assert from_table(shop, question) is None, question


def test_a_follow_up_changes_the_last_figure(shop):
    for question, wanted in {
        "total fees for Harbour Cafe in March": "€1,200.50",
        "just April": "€110",
        "what about Moss School?": "€1,250",
        "how many jobs were digital?": "is 2",
        "how much is that in total?": "€200",
        "which client had the most sheets?": "Moss School (900)",
        "and the least?": "Total (40)",
        "fees by press": "Offset: €2,450.50",
        "and the lowest?": "lowest for Digital (€200)",
    }.items():
        assert wanted in shop.assistant.chat(question, conversation="one").reply, question


def test_no_word_that_picks_rows_is_lost(shop):
    shop.write(
        "bills.csv", "payee,status,amount\nInk Co,Paid,10\nInk Co,Open,5\nTape Co,Paid,2\nGlue Co,Not paid,1"
    )
    for question, wanted in {
        "total of the open bills": "is 5",
        "add up the bills that are not paid": "is 1",
        "total amount where status is Paid": "is 12",
        "2 biggest bills": "is 10, 5",
        "不算牛皮纸，数量合计多少": "为 30",
        "把纸张采购的数量加起来": "为 34",
        "count the open bills": "is 1",
        "数量超过5的有几条": "为 2",
    }.items():
        assert wanted in shop.ask(question), question
    assert from_table(shop, "total of the disputed bills") is None


def test_a_season_in_a_tables_name_is_no_period(studio):
    studio.write("spring-fair.csv", "date,amount\n2031-02-03,100\n2031-03-04,20")
    assert "is 120," in studio.ask("what is the total amount in the spring fair table?")


def test_one_row_is_no_answer_where_several_fit(shop):
    shop.write("offers.csv", "item;seller;price\nInk;Aster;12,50\nInk;Birch;14,00\nPlates;Aster;1.200,50")
    with pytest.raises(Declined, match="closest"):
        shop.ask("what is the price of ink?")
    assert "price: 1.200,50" in shop.ask("what is the price of plates?")


def test_a_model_gives_the_values_itself(shop):
    fees = {"of": ["Fee"], "work": "sum"}
    assert "€1,290.50" in shop.do("tally_table", **fees, periods=["March"]).reply
    assert "€200" in shop.do("tally_table", **fees, excluding=["Offset"]).reply
    assert "€2,450.50" in shop.do("tally_table", **fees, bounds=[NumberBound(">", Decimal(110))]).reply
    assert "no period" in shop.do("tally_table", **fees, periods=["someday"]).reply


def test_a_total_that_a_text_states_is_left_to_the_search(studio):
    studio.write("q1-budget.csv", "job,item,amount\nAtlas,Ink,10\nAtlas,Tape,2\nPoster,Ink,1\nPoster,Glue,3")
    studio.write("atlas.md", "# Atlas\nThe total budget is 900 over two years.")
    assert studio.ask("what is the total budget for Atlas?").startswith("The total budget is 900")
    assert "is 12," in studio.ask("add up the budget for Atlas")
    assert "is 12," in studio.ask("what is the total for Atlas in the budget sheet?")
    assert "is 4," in studio.ask("what is the total budget for Poster?")


def test_two_columns_of_one_name_are_not_taken_for_one(studio):
    studio.write("expenses.csv", "item,amount,amount\nInk,1,5\nTape,2,6")
    assert from_table(studio, "total amount") is None


def test_a_cell_that_is_left_out_is_named(studio):
    studio.write("expenses.csv", "item,amount\nInk,$100\nRefund,($30)\nTape,ask Colm\nGlue,$.50\n")
    reply = studio.ask("add up the expenses")
    assert "$70.50" in reply and "Line 4 is left out: “ask Colm”" in reply


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("item,date,amount\nInk,3/4/2031,1\nTape,5/3/2031,2", "Line 2: “3/4/2031” may have the day or"),
        ("item,amount\nInk,1\nTape,2", "no column of dates"),
        ("item,date,amount\nInk,2031-01-04,1\nTape,2031-01-05,2", "No row of expenses fits"),
        ("item,date,amount\n" + "Ink,2031-03-04,1\n" * 9, r"more than 8 rows \(TABLE_ROWS\)"),
    ],
)
def test_a_table_that_cannot_give_the_figure_says_why(studio, monkeypatch, text, message):
    monkeypatch.setattr(limits, "TABLE_ROWS", 8)
    studio.write("expenses.csv", text)
    with pytest.raises(Declined, match=message):
        studio.ask("add up the expenses in March")


def test_an_old_version_is_passed_over_but_another_months_file_is_not(studio):
    studio.write("budget-v1.csv", "item,amount\nInk,1\nTape,2")
    studio.write("budget-v2.csv", "item,amount\nInk,10\nTape,2")
    studio.write("postage-a.csv", "date,amount\n2031-03-01,5\n2031-03-02,6")
    studio.write("postage-b.csv", "date,amount\n2031-04-01,7\n2031-04-02,8")
    budget, postage = studio.ask("add up the budget"), studio.ask("add up the postage")
    assert "is 12," in budget and "v1" not in budget
    assert "is 11," in postage and "is 15," in postage


def test_like_sheets_are_added_up_together_unless_one_is_named(studio):
    book = Workbook()
    for name, amounts in {"Leeds": (10, 20), "York": (1, "lost"), "Hull": (100, 200), "Ely": (3, 4)}.items():
        sheet = book.create_sheet(name)
        for row in [("item", "amount"), *zip(("Rent", "Power"), amounts, strict=True)]:
            sheet.append(row)
    book.save(studio.root / "outlay.xlsx")
    whole = studio.ask("what is the total outlay?")
    assert "is 338," in whole and "Hull: 300" in whole and "outlay York: Line 3 is left out" in whole
    assert "is 114," in studio.ask("total amount for rent")
    assert "is 300," in studio.ask("total outlay for Hull")


def test_a_month_with_no_rows_has_the_fewest(studio):
    studio.write("orders.csv", "date,amount\n2031-01-04,5\n2031-01-09,6\n2031-03-02,7\n2031-04-02,7")
    assert "lowest for 2031-02 (0)" in studio.ask("which month had the fewest orders?")


def test_a_skill_that_finds_nothing_does_not_hide_the_closest_passage(studio):
    studio.mail("colm", 9, "Courier", "Ottoline at the depot takes parcels. Her number changed in spring.")
    with pytest.raises(Declined, match=r"(?s)nobody who fits.*closest.*at the depot"):
        studio.ask("what is Ottoline's phone number?")


def repeating(studio, rule):
    body = f"UID:u\nSUMMARY:Pump check\nDTSTART:20000103T001000Z\nDURATION:PT15M\nRRULE:{rule}"
    studio.write("pump.ics", f"BEGIN:VCALENDAR\nBEGIN:VEVENT\n{body}\nEND:VEVENT\nEND:VCALENDAR\n")
    return studio.office.records.workspace


@pytest.mark.parametrize(
    "rule",
    [
        "FREQ=HOURLY;INTERVAL=7",
        "FREQ=MINUTELY;INTERVAL=500",
        "FREQ=WEEKLY;INTERVAL=3;BYDAY=MO,TH,SU;BYSETPOS=2",
    ],
)
def test_an_old_series_is_followed_from_near_the_time_asked_about(studio, monkeypatch, rule):
    from dateutil.rrule import rrulestr

    monkeypatch.setattr(limits, "OCCURRENCES", 200)
    workspace = repeating(studio, rule)
    for first, last in [(8, 30), (1, 23)]:
        span = studio.at(first, 6), studio.at(last, 6)
        wanted = rrulestr(f"DTSTART:20000103T001000Z\nRRULE:{rule}").between(*span)
        assert wanted and [event.start for event in workspace.events(*span)] == wanted


def test_a_series_past_the_limit_is_named_each_time(studio, monkeypatch):
    monkeypatch.setattr(limits, "OCCURRENCES", 200)
    workspace = repeating(studio, "FREQ=DAILY;COUNT=20000")
    for _ in range(2):
        with pytest.raises(TooManyDates, match=r"Pump check.*200 times \(OCCURRENCES\)"):
            workspace.events(studio.at(15), studio.at(16))


def test_a_count_of_events_since_a_day_reaches_today(studio):
    studio.event("Review", 12, 9, 10)
    assert "1 meeting" in studio.ask("how many meetings have I had since 1 January?")


def test_a_count_of_mail_that_may_be_short_says_so(studio, monkeypatch):
    for module in (records, mail):
        monkeypatch.setattr(module, "RECENT_MAIL", 3)
        monkeypatch.setattr(module, "INDEXED_MAIL", 2)
    for day in range(1, 9):
        studio.mail("colm", day, f"Invoice {day}", "Hello.")
    assert "at least" in studio.ask("how many emails about invoices?")
    assert "8 emails" in studio.ask("how many emails did I get from Colm?")
