"""Tables as people save them: the one reader, and arithmetic over what it reads.

`grid` cuts text into rows, `layout` finds the table in a grid from any source, `amounts` and `dates` read
its cells, and `tally` works out sums, counts and extremes.
"""
