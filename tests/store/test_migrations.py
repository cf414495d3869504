from cogloop.store.sqlite import migrations
from cogloop.store.sqlite.migrations.__main__ import migrated_schema


def test_a_new_home_has_the_schema_that_the_migrations_make():
    assert migrations.SCHEMA.read_text("utf-8") == migrated_schema(), (
        "run `python -m cogloop.store.sqlite.migrations`"
    )
