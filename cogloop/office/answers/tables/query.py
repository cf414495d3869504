"""From placed words to the query of a table. Where the table leaves the meaning open, there is no query."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from cogloop.office.answers.cues import has
from cogloop.office.answers.tables.fit import TableFit
from cogloop.office.answers.tables.places import TablePart, is_headed
from cogloop.office.answers.tables.wanted import Role, Unanswered
from cogloop.office.answers.words import form, key
from cogloop.text.tables.tally import GRAINS, Grain, TableQuery, Threshold


def query_for(fit: TableFit) -> TableQuery:
    """Raises `Unanswered` unless every column that is named has a part in the query."""
    words, wanted = fit.words, fit.wanted
    query = _extreme(fit) if wanted.extreme else _figure(fit)
    measured = query.column if query.column in words.figures else None
    thresholds = (
        Threshold(_bounded(fit) or measured or _measure(fit), bound.relation, bound.value)
        for bound in wanted.bounds
    )
    dated = next((part.column for part in fit.parts("column") if part.column in words.dates), None)
    query = replace(
        query, filters=(*fit.filters(), *thresholds), periods=fit.periods("past"), date_column=dated
    )
    used = {query.column, query.group, query.times, dated, *(test.column for test in query.filters)}
    if query.operation in ("largest", "smallest", "count") and (wanted.extreme or fit.role("ranked")):
        used |= set(words.texts)  # the reply shows whole rows
    for part in fit.parts("column"):
        is_general = form(part.text) in words.title or has("table_row", part.text)
        is_general |= part.column in words.texts and not words.repeats(part.column)  # it names the rows
        if not (is_general or part.column in used or used.intersection(_figures_in(fit, part))):
            raise Unanswered
    return query


def _figure(fit: TableFit) -> TableQuery:
    wanted = fit.wanted
    query = TableQuery("sum", group=_group(fit, "by"), every=_grain(fit, "by"))
    grouped, is_listed = bool(query.group or query.every), bool(fit.role("ranked") and wanted.bounds)
    if _grain(fit, "of", "ranked") or (_group(fit, "ranked") and (wanted.work or not wanted.bounds)):
        raise Unanswered
    query = _counted(fit, query) or query
    if query.operation != "sum":
        if wanted.work in ("mean", "median"):
            raise Unanswered  # "the average number of orders" is a mean of counts
        return query
    is_dealt = not is_listed and bool(has("table_dealing", wanted.words) or fit.parts("dealing", "mine"))
    if wanted.bounds and not (wanted.work or grouped or is_dealt or fit.role("counted")):
        return replace(query, operation="count")  # its reply lists the rows
    column = query.column or _measure(fit)
    is_rate = is_headed(column, "rate")
    if wanted.work in ("mean", "median"):
        if query.every and (not is_rate or fit.words.is_money(column)):
            raise Unanswered  # "the average per month" may be a mean of sums
        # A column with another value in each row names the rows, and makes no groups.
        group = query.group if query.group and fit.words.repeats(query.group) else None
        return replace(query, operation=wanted.work, column=column, group=group)
    # Without one of these, "how much is the kettle?" asks for a cell, not a sum.
    timed = fit.times and (_named_figures(fit) or has("table_money", wanted.words))
    implies_a_sum = grouped or timed or is_dealt or wanted.has("counted", "excluding")
    if not wanted.work and (is_rate or not implies_a_sum):
        raise Unanswered
    return _multiplied(fit, replace(query, column=column))


def _extreme(fit: TableFit) -> TableQuery:
    """The largest rows, or the groups with the largest sum, mean or count."""
    wanted = fit.wanted
    side: Literal["largest", "smallest"] = "largest" if wanted.extreme in ("largest", "most") else "smallest"
    rivals, grain = _group(fit, "ranked") or _group(fit, "of"), _grain(fit, "ranked", "of")
    rows = TableQuery(side, group=_group(fit, "by"), every=_grain(fit, "by"), top=wanted.top)
    if rivals and (rows.group or rows.every):
        raise Unanswered
    # "The biggest client" is a sum, where "which client had the biggest fee" is one row.
    of_rows = any(part.column != rivals and part.kind != "person" for part in fit.role("ranked"))
    if (rivals or grain) and (wanted.extreme != side or wanted.work or not of_rows):
        groups = TableQuery("sum", group=rivals, every=grain, keep=side, top=wanted.top)
        if counted := _counted(fit, groups):
            return counted
        column = _measure(fit)
        if wanted.work in ("mean", "median"):
            return replace(groups, operation=wanted.work, column=column)
        if not is_headed(column, "rate") and (grain or fit.words.repeats(str(rivals))):
            return _multiplied(fit, replace(groups, column=column))
    elif wanted.work in ("mean", "median") or (_counted(fit, rows) or rows).operation != side:
        raise Unanswered  # means and counts are of groups
    return replace(rows, column=_measure(fit))


def _grain(fit: TableFit, *roles: Role) -> Grain | None:
    return next((grain for grain in GRAINS if any(part.kind == grain for part in fit.role(*roles))), None)


def _group(fit: TableFit, role: Role) -> str | None:
    """The one column in a role that rows can be grouped by. "By" may also bring a cell, or a column of figures."""
    words, parts = fit.words, fit.role(role)
    taken = {part.column for part in fit.parts("value")}
    named = [part.column for part in parts if part.kind == "column" and not _figures_in(fit, part)]
    columns = {name for name in named if role != "of" or name in words.texts}
    if role == "of" or (role == "ranked" and not fit.wanted.extreme):
        columns -= taken  # "the press team" names one group
    if not columns and role != "of" and any(part.kind == "person" for part in parts):
        people = [name for name in words.texts if is_headed(name, "person") and name not in taken]
        columns = {part.column for part in fit.parts("column") if part.column in people} or {*people[:1]}
        if not columns:
            raise Unanswered
    if len(columns) > 1:
        raise Unanswered
    return next(iter(columns), None)


def _counted(fit: TableFit, query: TableQuery) -> TableQuery | None:
    """A count of rows, of different values, or of pieces. None if a column of figures is meant, or nothing is."""
    said = fit.role("counted")
    kinds = {part.kind for part in said}
    if not said or "money" in kinds or any(_figures_in(fit, part) for part in said):
        return None
    has_figures = any(part.column in fit.words.figures for part in fit.role("of", "by"))
    if has_figures and kinds <= {"title", "value"} and not fit.wanted.bounds:
        return None  # "the most overdue, by amount"
    # After a bare measure word, as in Chinese, the things have been named before.
    earlier = [part for part in fit.role("of") if part.kind in ("value", "column", "title")]
    things = [part for part in said if part.kind not in ("sort", "piece", "one")] or earlier[-1:] or said
    thing = things[-1]
    if thing.kind == "person":
        return replace(query, operation="distinct", column=_group(fit, "counted"))
    if thing.kind == "column" and thing.column != query.group and not has("table_row", thing.text):
        return None if _figures_in(fit, thing) else replace(query, operation="distinct", column=thing.column)
    quantity = fit.words.quantity
    are_goods = thing.kind == "value" or ("one" in kinds and fit.parts("dealing"))
    if quantity and ("piece" in kinds or (are_goods and "sort" not in kinds)):
        return replace(query, column=quantity)
    is_vague = thing.kind == "value" and not thing.exact and not fit.parts("title", "row")
    if is_vague or (fit.wanted.work and fit.parts("money")):
        raise Unanswered  # some rows mention the word, which does not make them such things
    return replace(query, operation="count")


def _measure(fit: TableFit) -> str:
    """The column of figures that is named, or else the only one that can be meant."""
    words, named = fit.words, _named_figures(fit)
    is_priced, is_length = has("table_priced", fit.wanted.words), bool(fit.parts("length"))
    fitting = named or [name for name in words.figures if not (is_priced and words.is_no_money(name))]
    if is_length and not named:
        fitting = [name for name in fitting if is_headed(name, "length")]
    preferences: Sequence[Callable[[str], bool]] = (
        lambda name: name != _bounded(fit),  # "the total cost of orders with a quantity over 5"
        lambda name: words.is_money(name) and (is_priced or not (named or is_headed(name, "price"))),
        lambda name: not is_headed(name, "price"),
        lambda name: not named and is_headed(name, "total"),
    )
    for prefers in preferences:
        fitting = list(filter(prefers, fitting)) or fitting
    if len(fitting) != 1 or words.table.columns.count(fitting[0]) > 1:
        raise Unanswered
    return fitting[0]


def _named_figures(fit: TableFit) -> list[str]:
    """The columns of figures that are named whole, or else those that most of the words are part of."""
    whole = [part.column for part in fit.parts("column") if part.exact and part.column in fit.words.figures]
    others = fit.parts("column", "title", "money", "dealing")
    votes = Counter(name for part in others for name in _figures_in(fit, part))
    return list(dict.fromkeys(whole)) or [name for name in votes if votes[name] == max(votes.values())]


def _figures_in(fit: TableFit, part: TablePart) -> list[str]:
    """The columns of figures that a part names, as "hours" does in the title "Shift hours"."""
    figures = fit.words.figures
    own = [part.column] if part.kind == "column" and part.column in figures else []
    if part.kind not in ("column", "title", "money", "dealing", "piece") or (
        part.kind == "column" and part.exact
    ):
        return own
    return [
        name for name in figures if name and (form(name) in key(part.text) or form(part.text) in key(name))
    ] or own


def _bounded(fit: TableFit) -> str | None:
    named = [name for part in fit.role("bounded") for name in _figures_in(fit, part)]
    return min(named, key=lambda name: is_headed(name, "rate"), default=None)


def _multiplied(fit: TableFit, query: TableQuery) -> TableQuery:
    """Prices of single units add up to nothing, unless they are what is named."""
    outright = any(part.column == query.column and part.exact for part in fit.parts("column"))
    if outright or not is_headed(query.column or "", "price"):
        return query
    return replace(query, times=fit.words.quantity)
