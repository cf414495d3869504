"""One self-contained HTML page about a run. It has no script, and loads nothing."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from cogloop.apps.report.sections import sections
from cogloop.apps.terminal import printable
from cogloop.cognition.run import Run
from cogloop.text.encoding import storable


def page(run: Run) -> str:
    return storable(_template().render(sections(run)))


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: (
            value if isinstance(value, Markup) else "" if value is None else printable(value)
        ),
    )
    return environment.get_template("page.html")
