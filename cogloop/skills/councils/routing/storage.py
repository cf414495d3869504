"""Routers in a home, as JSON and plain arrays. Nothing is ever unpickled."""

import io

import numpy as np

from cogloop.errors import InputError, StorageError
from cogloop.models.embeddings import load_embedder
from cogloop.skills.councils.council import Home, checked_name, database_of
from cogloop.skills.councils.routing.router import LEARNERS, Router, Settings
from cogloop.skills.councils.routing.views import Array
from cogloop.store.database import Database


def save(router: Router, name: str, home: Home) -> None:
    if home is None:
        raise InputError("A router can be stored only in a home.")
    packed = {
        f"{member}/{key}": _packed(array)
        for member, arrays in router.arrays.items()
        for key, array in arrays.items()
    }
    database_of(home).routers.put(checked_name(name), router.settings.model_dump_json(), packed)


def load(name: str, database: Database) -> Router:
    written, packed = database.routers.get(name)
    try:
        settings = Settings.model_validate_json(written)
        arrays: dict[str, dict[str, Array]] = {}
        for path, data in packed.items():
            member, _, key = path.rpartition("/")
            arrays.setdefault(member, {})[key] = _unpacked(data)
        if any(found.learner not in LEARNERS or found.name not in arrays for found in settings.classifiers):
            raise ValueError("a member is missing")
    except (EOFError, IndexError, TypeError, ValueError) as error:
        raise StorageError(
            f"The router {name} is damaged, or from a newer cogloop. Train it again."
        ) from error
    specs = {found.embedder for found in settings.classifiers}
    return Router(settings, arrays, {spec: load_embedder(spec or "none") for spec in specs})


def _packed(array: Array) -> bytes:
    """Half precision halves the home, which is checked whenever it is opened."""
    file = io.BytesIO()
    np.save(file, array.astype(np.float16) if array.dtype.kind == "f" else array, allow_pickle=False)
    return file.getvalue()


def _unpacked(data: bytes) -> Array:
    array: Array = np.load(io.BytesIO(data), allow_pickle=False)
    return array.astype(np.float32) if array.dtype.kind == "f" else array
