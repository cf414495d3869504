"""`cogloop doctor`: which extras, models and settings are in place, and which files were not read."""

import logging
import os
import platform
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import click

from cogloop.apps.options import Common, common_options, workspace_option
from cogloop.apps.terminal import say_json, say_table
from cogloop.errors import CogloopError, install_command
from cogloop.store.address import HomeAddress, is_unused

FOR_DEVELOPERS = ("dev", "peers")


class Diagnosis(NamedTuple):
    item: str
    ok: bool
    detail: str


@click.command()
@workspace_option("Read this folder first, and list only its files.")
@common_options
def command(common: Common, workspace: Path | None) -> None:
    """Say which extras, models and settings are in place, and which files could not be read.

    Nothing is downloaded, and no server is contacted but that of a shared home.
    """
    findings = [
        Diagnosis("cogloop", True, f"{metadata.version('cogloop')} on Python {platform.python_version()}"),
        _checked("SQLite", _sqlite),
        _checked("home", lambda: _home(common.home)),
        _checked("embeddings", _embeddings),
        _checked("language model", lambda: _language_models(common.models)),
        _checked("local models", _local_models),
        _checked("OpenAI-compatible server", _server),
        _checked("mail delivery", lambda: _delivery(common.home)),
        *_extras(),
        *_files(common, workspace),
    ]
    if not common.json:
        say_table(
            ["item", "in place", "detail"], [(f.item, "yes" if f.ok else "no", f.detail) for f in findings]
        )
    for finding in findings if common.json else ():
        say_json(finding._asdict())


def _checked(item: str, check: Callable[[], tuple[bool, str]]) -> Diagnosis:
    try:
        return Diagnosis(item, *check())
    except (CogloopError, OSError) as error:
        return Diagnosis(item, False, str(error))


def _sqlite() -> tuple[bool, str]:
    from cogloop.store.sqlite.health import checked_sqlite_version

    return True, checked_sqlite_version()


def _home(home: HomeAddress) -> tuple[bool, str]:
    from cogloop.store.database import Database

    if is_unused(home):
        return True, f"{home} (made on first use)"
    with closing(Database(home)) as database:
        database.check()
        notes = [f"{home}: {database.runs.count()} runs, {database.size() / 1e6:.1f} MB"]
        notes += [f"{path} is from before an upgrade" for path in database.backups.paths()]
        if not isinstance(home, Path):
            notes.append(f"this machine's copies of its files are in {database.home}")
    return True, "; ".join(notes)


def _files(common: Common, folder: Path | None) -> Iterator[Diagnosis]:
    """Each workspace of the home as it was last read, with all that was left out or had to be guessed."""
    from cogloop.store.database import Database

    if folder is None and is_unused(common.home):
        return
    from cogloop.office.workspace import Workspace
    from cogloop.office.workspace.scan import scan

    logging.getLogger(Workspace.__module__).setLevel(logging.ERROR)  # its warnings would repeat this list
    try:
        with closing(Database(common.home)) as database:
            opened = Workspace(folder, database, common.now) if folder else None
            if opened:
                opened.refresh(sync=False)
            for known in database.workspaces.all():
                if known.root and known.root.is_dir() and (opened is None or opened.id == known.id):
                    problems: list[str] = []
                    count = sum(1 for _ in scan(known.root, database.home, problems.append))
                    problems += [
                        f"{file}: {said}" for file, said in database.indexed_files.problems(known.id)
                    ]
                    summary = f"{known.root}: {count:,} files, {len(problems):,} problems"
                    yield Diagnosis("workspace", not problems, summary)
                    yield from (Diagnosis("file", False, problem) for problem in problems)
    except (CogloopError, OSError) as error:
        yield Diagnosis("workspace", False, str(error))
    finally:
        logging.getLogger(Workspace.__module__).setLevel(logging.NOTSET)


def _embeddings() -> tuple[bool, str]:
    from huggingface_hub import try_to_load_from_cache

    from cogloop.models.embeddings import default_embedder
    from cogloop.models.encoders import converted_folder

    embedder = default_embedder()
    if embedder is None:
        return False, "turned off by COGLOOP_EMBEDDINGS; recall uses full text"
    scheme, _, model = embedder.name.partition("://")
    if scheme == "openai" or Path(model).expanduser().is_dir():
        return True, embedder.name
    cached = converted_folder(model).is_dir() or isinstance(
        try_to_load_from_cache(model, "tokenizer.json"), str
    )
    return cached, embedder.name + ("" if cached else " (downloaded on first use)")


def _language_models(specs: tuple[str, ...]) -> tuple[bool, str]:
    from cogloop.models.specs import open_models

    open_models(specs)
    return bool(specs), ", ".join(specs) or "none, and none is needed; name one with --model"


def _local_models() -> tuple[bool, str]:
    from cogloop.models.specs import models_folder

    names = sorted(file.name for file in models_folder().glob("*.gguf"))
    return bool(names), ", ".join(names) or f"none in {models_folder()}; see cogloop models pull"


def _server() -> tuple[bool, str]:
    given = {name: bool(os.environ.get(name)) for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY")}
    return any(given.values()), ", ".join(
        f"{name} is {'set' if on else 'not set'}" for name, on in given.items()
    )


def _delivery(home: HomeAddress) -> tuple[bool, str]:
    from cogloop.office.accounts import AccountSettings
    from cogloop.office.smtp import configured
    from cogloop.store.database import Database

    if not is_unused(home):
        with closing(Database(home)) as database:
            accounts = [AccountSettings.model_validate_json(row.settings) for row in database.accounts.all()]
        if sending := [f"{one.smtp} (account {one.name})" for one in accounts if one.smtp]:
            return True, ", ".join(sending)
    server = configured()
    if server is None:
        return False, "mail stays in the outbox; add an account, or set COGLOOP_SMTP, to deliver it"
    return True, f"{server.host}:{server.port}"


def _extras() -> Iterator[Diagnosis]:
    needs: dict[str, list[str]] = {}
    for requirement in metadata.requires("cogloop") or ():
        if found := re.match(r"""([\w.-]+).*extra == ['"](\w+)""", requirement):
            needs.setdefault(found[2], []).append(found[1])
    for extra, packages in needs.items():
        if extra in FOR_DEVELOPERS:
            continue
        try:
            yield Diagnosis(
                f"extra {extra}", True, ", ".join(f"{name} {metadata.version(name)}" for name in packages)
            )
        except metadata.PackageNotFoundError:
            yield Diagnosis(f"extra {extra}", False, install_command(extra))
