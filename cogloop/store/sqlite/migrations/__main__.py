"""Write `schema.sql`: what all the migrations make of an empty database."""

from contextlib import closing

from cogloop.store.sqlite.connection import connect
from cogloop.store.sqlite.migrations import SCHEMA, migrate

_HEADING = "-- Written by `python -m cogloop.store.sqlite.migrations`. Edit the migrations, not this file."
_OBJECTS = """
    SELECT type, name, sql FROM sqlite_schema
    WHERE name NOT LIKE 'sqlite_%' AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow')
    ORDER BY type != 'table', type = 'trigger', tbl_name, name
"""


def migrated_schema() -> str:
    """The tables with their first rows, then the indexes, then the triggers."""
    statements = []
    with closing(connect(None)) as connection:
        connection.execute("BEGIN")
        migrate(connection, 0)
        for kind, name, sql in connection.execute(_OBJECTS).fetchall():
            statements.append(sql)
            for row in connection.execute(f'SELECT * FROM "{name}"') if kind == "table" else ():
                values = [connection.execute("SELECT quote(?)", [value]).fetchone()[0] for value in row]
                statements.append(f"INSERT INTO {name} VALUES ({', '.join(map(str, values))})")
    return _HEADING + "\n" + "".join(f"\n{statement};\n" for statement in statements)


if __name__ == "__main__":
    SCHEMA.write_text(migrated_schema(), "utf-8")
