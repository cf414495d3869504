"""Images and sounds, as parts of a message."""

import base64
import hashlib
import mimetypes
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from cogloop.errors import InputError
from cogloop.limits import MB, MEDIA_BYTES
from cogloop.store.codec import register

IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")
SOUNDS = {"audio/wav": "wav", "audio/x-wav": "wav", "audio/vnd.wave": "wav", "audio/mpeg": "mp3"}
"""Each type with its name in the chat protocol."""
MEDIA_TOKENS = 1000
"""About what one takes of a model's context."""

_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("image/webp", ".webp")  # which Python knows from 3.13


@register
@dataclass(frozen=True, repr=False)
class Media:
    """An image or a sound: its bytes and its MIME type. In a text, it stands as a label such as `[image 3fa9c1d2]`."""

    data: bytes
    type: str

    def __post_init__(self) -> None:
        if self.type not in (*IMAGES, *SOUNDS):
            raise InputError(f"A model takes PNG, JPEG, GIF, WebP, WAV and MP3, and not {self.type}.")
        if not (isinstance(self.data, bytes) and 0 < len(self.data) <= MEDIA_BYTES):
            raise InputError(f"An image or a sound is from 1 byte to {MEDIA_BYTES // MB} MB (MEDIA_BYTES).")

    @classmethod
    def open(cls, path: str | PathLike[str]) -> "Media":
        """The file as it is now. Its suffix gives the type."""
        path = Path(path).expanduser()
        try:
            with path.open("rb") as file:
                data = file.read(MEDIA_BYTES + 1)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
        return cls(data, _TYPES.guess_type(path.name)[0] or path.name)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def __repr__(self) -> str:
        return f"[{self.type.partition('/')[0]} {self.digest[:8]}]"

    def as_part(self) -> dict[str, Any]:
        """As a part of a message's content in the chat protocol."""
        encoded = base64.b64encode(self.data).decode()
        if self.type in SOUNDS:
            return {"type": "input_audio", "input_audio": {"data": encoded, "format": SOUNDS[self.type]}}
        return {"type": "image_url", "image_url": {"url": f"data:{self.type};base64,{encoded}"}}

    @classmethod
    def of_part(cls, part: Any) -> "Media":
        """The inverse of `as_part`. An image at an address is not fetched."""
        match part:
            case Media():
                return part
            case {"image_url": {"url": str(url)}} if url.startswith("data:"):
                mime, _, encoded = url.removeprefix("data:").partition(";base64,")
            case {"input_audio": {"data": str(encoded), "format": str(name)}}:
                mime = next((mime for mime, known in SOUNDS.items() if known == name), name)
            case _:
                raise InputError("A part of a message is a text, a Media, or an image or a sound in base64.")
        try:
            data = base64.b64decode(encoded, validate=True)
        except ValueError:
            raise InputError("An image or a sound in this message is not valid base64.") from None
        return cls(data, mime)


def media_in(value: Any) -> Iterator[Media]:
    """The images and sounds in a value, however deep in lists, dicts, dataclasses and models."""
    waiting, seen = [value], set[int]()
    while waiting:
        if isinstance(part := waiting.pop(), Media):
            yield part
        elif id(part) not in seen:  # a value may hold itself
            seen.add(id(part))
            waiting += reversed(list(parts_of(part).values()))


def parts_of(value: Any) -> Mapping[Any, Any]:
    """A value's items or fields, by their keys, places or names. Any other value has none."""
    if isinstance(value, Mapping):
        return value
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    if is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return vars(value) if isinstance(value, BaseModel) else {}
