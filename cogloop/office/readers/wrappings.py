"""What signing and old mail programs wrap around a message's content. No signature is verified."""

import binascii
import re

from cogloop.office.readers.problems import Unreadable

ENCRYPTED = "it is encrypted"

_CLEAR_SIGNED = re.compile(
    r"^-----BEGIN PGP SIGNED MESSAGE-----\n(?:\w.*\n)*+\n((?:(?!-----BEGIN).*\n)*+)"
    r"^-----BEGIN PGP SIGNATURE-----(?s:.*?)(?:^-----END PGP SIGNATURE-----|\Z)",
    re.M,
)
_PGP_MESSAGE = re.compile(r"^-----BEGIN PGP MESSAGE-----(?s:.*?)(?:^-----END PGP MESSAGE-----|\Z)", re.M)
_UUENCODED = re.compile(r"^begin [0-7]{3,4} (.+)\n((?:[ -`]{1,62}\n)+)\n?end$", re.M)


def signed_content(data: bytes) -> bytes:
    """What an S/MIME structure holds. Raises `Unreadable` if that is encrypted."""
    from asn1crypto.cms import ContentInfo

    structure = ContentInfo.load(data)
    match structure["content_type"].native:
        case "signed_data":
            return bytes(structure["content"]["encap_content_info"]["content"].native or b"")
        case "compressed_data":
            raise Unreadable("it is compressed in a way that is not read")
    raise Unreadable(ENCRYPTED)


def without_armour(text: str) -> tuple[str, bool]:
    """The text without PGP's signatures and encrypted blocks, and whether it had any of the latter."""
    if "-----BEGIN PGP" not in text:
        return text, False
    text = _CLEAR_SIGNED.sub(lambda signed: re.sub(r"^- ", "", signed[1], flags=re.M), text)
    text, encrypted = _PGP_MESSAGE.subn("", text)
    return text, bool(encrypted)


def uuencoded_files(text: str) -> tuple[str, list[tuple[str, bytes]]]:
    """The text without the files that stand in it, and each file's name and bytes."""
    if "begin " not in text:
        return text, []
    files = [
        (name, b"".join(map(_uudecoded, lines.splitlines()))) for name, lines in _UUENCODED.findall(text)
    ]
    return _UUENCODED.sub("", text), files


def _uudecoded(line: str) -> bytes:
    """The first character gives the length. Some encoders pad beyond it."""
    return binascii.a2b_uu(line[: (((ord(line[0]) - 32) & 63) * 4 + 5) // 3])
