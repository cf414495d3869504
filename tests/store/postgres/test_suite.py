"""The ordinary tests, with every home in PostgreSQL. ON_POSTGRES="tests/apps tests/office" names others to run so."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from cogloop.store.database import Database

ROOT = Path(__file__).parents[3]
REDIRECT = Path(__file__).with_name("redirect")

# Between them they use every table. The whole suite would take a quarter of an hour.
CHOSEN = """
    tests/homes/test_homes.py tests/homes/full/test_runs.py tests/homes/full/test_learning.py
    tests/store/test_conversations.py tests/store/test_listing.py
    tests/cognition/test_durability.py tests/cognition/test_habits.py tests/cognition/test_reader.py
    tests/cognition/test_reward.py tests/memory/test_recall.py tests/memory/test_semantic.py
    tests/memory/test_forgetting.py tests/memory/test_sleep.py tests/skills/councils/test_routing.py
    tests/office/test_workspace.py tests/office/test_identity.py tests/office/test_writers.py
    tests/office/test_forgetting.py tests/office/accounts/test_settings.py tests/apps/runs/test_runs_command.py
"""
ABOUT_SQLITES_FILE = """
    tests/store/test_home.py tests/store/test_migrations.py
    tests/apps/test_memory_command.py::test_a_newer_or_damaged_database_is_refused_untouched
    tests/cognition/test_durability.py::test_a_large_value_is_stored_once
    tests/homes/full/test_learning.py::test_what_was_forgotten_stays_so_and_the_rest_can_be_forgotten
    tests/memory/test_forgetting.py::test_the_bytes_are_gone_from_every_table_the_file_and_the_wal
"""


@pytest.mark.extra
def test_the_ordinary_tests_pass_on_postgresql(server, url):
    Database(url).close()
    paths = os.pathsep.join(filter(None, [str(REDIRECT), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-m", "pytest", "-q", "-p", "sitecustomize", "-p", "no:cacheprovider"]
    command += os.environ.get("ON_POSTGRES", CHOSEN).split()
    command += [f"--deselect={name}" for name in ABOUT_SQLITES_FILE.split()]
    environment = os.environ | {"PYTHONPATH": paths, "EMPTY_HOME": url}
    before = server.execute("SELECT txid_current()")[0][0]
    assert subprocess.run(command, cwd=ROOT, env=environment).returncode == 0
    assert server.execute("SELECT txid_current()")[0][0] > before + 1, "They did not write to the server."
