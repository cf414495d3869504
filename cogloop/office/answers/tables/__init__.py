"""Figures that are worked out from a table.

`wanted` is what was asked for, in the user's words for things. `places` finds a phrase in one table, `fit` all of
them, and `query` makes a query of them. `sheets` joins the like sheets of a workbook, and `reply` chooses the table and
words the result. The arithmetic is in `cogloop.text.tables.tally`.
"""
