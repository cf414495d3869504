"""Keeps every home of this process in PostgreSQL, though it is named by a folder or has no name.

Python runs this at its start when the folder is on PYTHONPATH, so it reaches the processes that tests start too.
A folder stays the place of the home's files. If it holds a SQLite home, or is a copy of a folder that stood
for another database, that is copied first.
"""

import hashlib
import os
import uuid
from contextlib import closing
from functools import partial

import psycopg

from cogloop.store import database
from cogloop.store.address import DatabaseUrl, address_of
from cogloop.store.copying import copy_home
from cogloop.store.files import write_whole
from cogloop.store.home_files import HomeFiles
from cogloop.store.postgres import link
from cogloop.store.postgres.files import SharedFiles

EMPTY_HOME = os.environ["EMPTY_HOME"]
"""The URL of a database that has only the tables, and is cloned for each home."""
SERVER, _, TEMPLATE = EMPTY_HOME.rpartition("/")

open_as_named = partial(database._open, create=True)


def server():
    return psycopg.connect(f"{SERVER}/postgres", autocommit=True)


def open_in_postgres(address, create):
    if isinstance(address, DatabaseUrl):
        return open_as_named(address)
    name = f"unnamed_{uuid.uuid1().hex}"
    if address:
        name = "named_" + hashlib.sha256(os.fsencode(address.resolve())).hexdigest()[:32]
    with server() as session:
        session.execute("SELECT pg_advisory_lock(1)")
        is_new = not session.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchall()
        if is_new:
            session.execute(f"CREATE DATABASE {name} TEMPLATE {TEMPLATE}")
        parts = open_as_named(address_of(f"{SERVER}/{name}"))._replace(files=HomeFiles(None))
        if is_new and address:
            marker = address / "database.name"
            stored = open_as_named(
                address_of(f"{SERVER}/{marker.read_text()}") if marker.is_file() else address
            )
            with closing(stored.connection):
                if marker.is_file() or stored.connection.query(
                    "SELECT 1 FROM runs UNION SELECT 1 FROM passages"
                ):
                    copy_home(stored._replace(files=HomeFiles(None)), parts)
            write_whole(marker, name)
    return parts._replace(
        folder=address, files=SharedFiles(address, parts.connection) if address else parts.files
    )


def drop_unused(pattern):
    unused = (
        "SELECT datname FROM pg_database WHERE datname LIKE %s EXCEPT SELECT datname FROM pg_stat_activity"
    )
    with server() as session:
        for (name,) in session.execute(unused, [pattern]).fetchall():
            session.execute(f"DROP DATABASE {name}")


def pytest_runtest_teardown(item, nextitem):
    """As a plugin of pytest, it keeps the server's files small. A folder may be opened again within a module."""
    if nextitem is None or nextitem.module is not item.module:
        drop_unused("%named_%")


database._open = open_in_postgres
link.LEASE_SECONDS = 3.0  # tests that kill a holder wait for a part of it
