"""Where a prompt's files are: a folder, a zip of one, or an encrypted zip. Nothing is unpacked to disk."""

import io
import os
import posixpath
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from cogloop import limits
from cogloop.errors import InputError
from cogloop.store.files import write_whole
from cogloop.text.encoding import decode_strictly

SUFFIXES = (".ai.yaml", ".ai.yml")
KEY_VARIABLE = "COGLOOP_PROMPT_KEY"

# An encrypted package is this line, a salt, a nonce, and the zip under AES-256-GCM with a key from scrypt.
_HEADER = b"cogloop package 1\n"
_SALT, _NONCE = 16, 12


@dataclass(frozen=True)
class Package:
    """Files by their path from the package's root, which no path can leave."""

    location: Path
    zipped: Mapping[str, bytes] | None = None

    def label(self, name: str) -> str:
        return str(self.location / name)

    def find(self, name: str, beside: str, suffixes: tuple[str, ...] = ("",)) -> str | None:
        """The file that `name` means in the file `beside`: next to it, or else at the root."""
        for folder in (posixpath.dirname(beside), ""):
            for suffix in suffixes:
                path = posixpath.normpath(posixpath.join(folder, name + suffix))
                if self._holds(path):
                    return path
        return None

    def text(self, name: str) -> str:
        limit = limits.PROMPT_FILE_BYTES
        raw = _read(self.location / name, limit) if self.zipped is None else self.zipped[name]
        if len(raw) > limit:
            raise InputError(f"{self.label(name)} is larger than {limit:,} bytes.")
        try:
            text = decode_strictly(raw)
        except UnicodeDecodeError as error:
            line = raw.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"{self.label(name)}:{line}: this is not UTF-8. Save the file as UTF-8."
            ) from None
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def _holds(self, name: str) -> bool:
        if self.zipped is not None:
            return name in self.zipped
        try:
            path = (self.location / name).resolve()
            return path.is_relative_to(self.location.resolve()) and path.is_file()
        except (OSError, ValueError):
            return False


def open_package(path: Path, key: str | None = None) -> tuple[Package, str]:
    """The package, and the name of its entry. A lone prompt file has its folder as its package."""
    if not path.exists():
        path = next((p for s in SUFFIXES if (p := Path(f"{path}{s}")).is_file()), path)
    if path.is_dir():
        return _with_entry(Package(path), path.resolve().name)
    start = _read(path, len(_HEADER))
    if not start.startswith((_HEADER, b"PK\x03\x04", b"PK\x05\x06")):
        path = path.resolve() if path.is_symlink() else path
        return Package(path.parent), path.name
    raw = _read(path, limits.PROMPT_PACKAGE_BYTES)
    if len(raw) > limits.PROMPT_PACKAGE_BYTES:
        raise _too_large(path)
    files = _unzipped(_decrypted(raw, path, key) if raw.startswith(_HEADER) else raw, path)
    tops = {name.partition("/")[0] for name in files}
    if len(tops) == 1 and all("/" in name for name in files):
        return _with_entry(
            Package(path, {n.partition("/")[2]: data for n, data in files.items()}), tops.pop()
        )
    return _with_entry(Package(path, files), path.name.partition(".")[0])


def pack(folder: str | Path, target: str | Path, key: str | None = None) -> None:
    """Write a folder as a zip, encrypted if there is a key. Hidden files and links are left out."""
    folder, target = Path(folder).resolve(), Path(target)
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder.")
    if target.exists():
        raise InputError(f"{target} exists already and was left untouched.")
    _with_entry(Package(folder), folder.name)
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not path.is_symlink() and not _hidden(path.relative_to(folder).as_posix())
    ]
    if (
        len(files) > limits.PROMPT_PACKAGE_FILES
        or sum(f.stat().st_size for f in files) > limits.PROMPT_PACKAGE_BYTES
    ):
        raise _too_large(folder)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in files:
            archive.write(path, path.relative_to(folder.parent).as_posix())
    write_whole(target, buffer.getvalue() if key is None else _encrypted(buffer.getvalue(), key))


def _with_entry(package: Package, name: str) -> tuple[Package, str]:
    entry = package.find(name, "", SUFFIXES)
    if entry is None:
        raise InputError(f"{package.location} has no {name}.ai.yaml, the prompt that a package starts from.")
    return package, entry


def _read(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _hidden(name: str) -> bool:
    return any(part.startswith(".") or part in ("__pycache__", "__MACOSX") for part in name.split("/"))


def _too_large(path: Path) -> InputError:
    return InputError(
        f"{path} is too large for a package, which holds up to {limits.PROMPT_PACKAGE_FILES:,} files "
        f"and {limits.PROMPT_PACKAGE_BYTES:,} bytes."
    )


def _unzipped(raw: bytes, path: Path) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            members = {m.filename.replace("\\", "/"): m for m in archive.infolist() if not m.is_dir()}
            size = sum(member.file_size for member in members.values())
            if len(members) <= limits.PROMPT_PACKAGE_FILES and size <= limits.PROMPT_PACKAGE_BYTES:
                # Reading only the declared size keeps a false header from filling memory.
                return {
                    n: archive.open(m).read(m.file_size + 1) for n, m in members.items() if not _hidden(n)
                }
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read as a zip: {error}.") from None
    raise _too_large(path)


def _cipher_key(key: str, salt: bytes) -> bytes:
    from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

    if not key:
        raise InputError(f"An encrypted package needs a key. Put it in {KEY_VARIABLE}.")
    return Scrypt(salt, length=32, n=2**15, r=8, p=1).derive(key.encode("utf-8", "surrogateescape"))


def _encrypted(raw: bytes, key: str) -> bytes:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    salt, nonce = os.urandom(_SALT), os.urandom(_NONCE)
    return _HEADER + salt + nonce + AESGCM(_cipher_key(key, salt)).encrypt(nonce, raw, _HEADER)


def _decrypted(raw: bytes, path: Path, key: str | None) -> bytes:
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    stream = io.BytesIO(raw.removeprefix(_HEADER))
    cipher = AESGCM(_cipher_key(key or os.environ.get(KEY_VARIABLE, ""), stream.read(_SALT)))
    try:
        return cipher.decrypt(stream.read(_NONCE), stream.read(), _HEADER)
    except (InvalidTag, ValueError):
        raise InputError(f"{path} cannot be decrypted: the key is wrong, or the file was changed.") from None
