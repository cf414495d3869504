"""Questions that a table answers by arithmetic.

`marks` finds what the words ask for, `places` finds them in one table, `measures` chooses the column of
figures, `reading` makes a typed query, `sheets` joins the like sheets of a workbook, and `reply` chooses the table
and words the result. The arithmetic is in `cogloop.text.tables.tally`.
"""

from cogloop.office.answers.tables.reply import about_table

__all__ = ["about_table"]
