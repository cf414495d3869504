import pytest

from cogloop import CogloopError
from examples.analyst import analyst


def analysed(capsys, tmp_path, **files):
    for name, text in files.items():
        (tmp_path / f"{name}.csv").write_text(text, "utf-8")
    status = analyst.main([str(tmp_path)])
    return status, "".join(capsys.readouterr())


def test_the_sample_statements_give_their_ratios_and_warnings(capsys):
    assert analyst.main([]) == 0
    report = capsys.readouterr().out
    assert "| Gross margin | 38.0% | 37.0% | 33.0% |" in report
    assert "| Current ratio | 2.00 | 1.80 | 0.90 |" in report
    assert "Current liabilities exceed current assets" in report
    assert "figures\n\n- None." in report


def test_decimal_commas_losses_and_years_newest_first(capsys, tmp_path):
    text = "Item;FY2025;FY2024\nNet sales;1.500,00;2.000,00\nNet income;(150,00);100,00\nTax;1,00;2,00\n"
    _, report = analysed(capsys, tmp_path, income=text)
    assert "| Revenue growth |  | -25.0% |" in report
    assert "| Net margin | 5.0% | -10.0% |" in report
    assert "Net profit is negative" in report
    assert "No row was found for: cost of sales" in report


def test_doubts_are_reported_and_never_hidden(capsys, tmp_path):
    old = "Item,2024,2025\nRevenue,100,0\nCost of sales,60,n/a\nGross profit,30,5\n"
    _, report = analysed(
        capsys, tmp_path, a=old, b="Item,2024,2025\nRevenue,110,0\nTax,1,1\n", c="\0\0\1\2\3"
    )
    for doubt in (
        "later table's 110 is used",
        "make 90, not revenue of 110",
        "'n/a', which is no",
        "c.csv: skipped it",
    ):
        assert doubt in report


def test_files_with_no_statement_lead_to_the_error_branch(capsys, tmp_path):
    status, printed = analysed(capsys, tmp_path, people="name,age\nAna,31\n")
    assert (status, "no table has years as columns" in printed) == (2, True)


def test_saving_never_overwrites_and_can_be_undone(tmp_path):
    saved, home = tmp_path / "report.md", tmp_path / "home"
    arguments = ["--save", str(saved), "--home", str(home)]
    assert analyst.main(arguments) == 0
    report = saved.read_text()
    saved.write_text("mine")
    assert analyst.main(arguments) == 2
    agent = analyst.agent(home)
    with pytest.raises(CogloopError, match="edited"):
        agent.rollback(agent.journal.runs()[0])
    assert saved.read_text() == "mine"
    saved.write_text(report)
    agent.rollback(agent.journal.runs()[0])
    assert not saved.exists()


@pytest.mark.parametrize("control", ["\x1b", "\u202e"])
def test_a_cell_cannot_steer_the_terminal(capsys, tmp_path, control):
    text = f"Item,2024,2025{control}[2J\nRevenue,100,120\nCost of sales,60,x{control}[2J\nTax,1,1\n"
    (tmp_path / f"a{control}.csv").write_text("\0\0\1\2\3")
    _, report = analysed(capsys, tmp_path, income=text)
    assert "skipped it" in report
    assert control not in report
