"""A router's arrays as the bytes that the home keeps."""

import io
from collections.abc import Mapping

import numpy as np

from cogloop.skills.councils.routing.learner import Arrays
from cogloop.skills.councils.routing.views import Array


def pack(members: Mapping[str, Arrays]) -> dict[str, bytes]:
    return {
        f"{member}/{key}": _packed(array)
        for member, arrays in members.items()
        for key, array in arrays.items()
    }


def unpack(packed: Mapping[str, bytes]) -> dict[str, dict[str, Array]]:
    members: dict[str, dict[str, Array]] = {}
    for path, data in packed.items():
        member, _, key = path.rpartition("/")
        members.setdefault(member, {})[key] = _unpacked(data)
    return members


def _packed(array: Array) -> bytes:
    """Half precision halves the home, which is checked whenever it is opened."""
    file = io.BytesIO()
    np.save(file, array.astype(np.float16) if array.dtype.kind == "f" else array, allow_pickle=False)
    return file.getvalue()


def _unpacked(data: bytes) -> Array:
    array: Array = np.load(io.BytesIO(data), allow_pickle=False)
    return array.astype(np.float32) if array.dtype.kind == "f" else array
