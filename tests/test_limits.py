from pathlib import Path

from cogloop import limits


def test_the_docs_state_every_limit_with_its_figure():
    rows = (Path(__file__).parents[1] / "docs" / "limits.md").read_text("utf-8").splitlines()
    for name, value in vars(limits).items():
        if name.isupper() and name != "MB":
            figure = f"{value // limits.MB} MB" if value % limits.MB == 0 else f"{value:,}"
            assert any(f"`{name}`" in row and figure in row for row in rows), name
