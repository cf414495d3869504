"""Which files are the user's own address books. Their people are trusted as recipients, so others stay documents."""

import re
from pathlib import PurePosixPath

from cogloop.office.readers.contact_tables import Layout

_ADDRESS_BOOK = re.compile(
    r"((?<![a-z])(contacts|contact list|contactos|contatti|kontakte|address ?books?|adressbuch)"
    r"|^contact|通[讯訊][录錄簿]|联系人|聯絡人|地址簿)"
    r"([\W\d]|export(ed)?|backup|copy|all|导出|备份)*$"
)
_RECEIVED = re.compile(
    r"(?<![a-z])(downloads?|attachments?|received|incoming|inbox|téléchargements|descargas|anhänge)(?![a-z])"
    r"|下载|下載|附件|收件箱|(wechat|tencent) files|telegram desktop"
)
_DOCUMENTS = re.compile(r"(my |shared )?(documents?|docs)|(e ?)?mails?|邮件|dokumente|文档|文件")


def is_received(source: str) -> bool:
    """Whether a file lies among downloads or attachments."""
    return _among_received(_names(source)[1])


def holds_own_cards(source: str) -> bool:
    """Whether a file of vCards is an address book, and not a card that somebody sent."""
    name, folders = _names(source)
    if _among_received(folders):
        return False
    return not _among_documents(folders) or any(map(_ADDRESS_BOOK.search, [name, *folders[-1:]]))


def is_contact_table(source: str, layout: Layout) -> bool:
    """Whether a table of people is an address book, and not a list of staff, applicants or orders."""
    name, folders = _names(source)
    if _among_received(folders):
        return False
    if _ADDRESS_BOOK.search(name):
        return True
    if folders and _ADDRESS_BOOK.search(folders[-1]):
        return layout != "mixed"
    return layout == "export" and not _among_documents(folders)


def _names(source: str) -> tuple[str, list[str]]:
    path = PurePosixPath(re.sub(r"[-_]", " ", source.lower()))
    return path.stem, list(path.parent.parts)


def _among_received(folders: list[str]) -> bool:
    return any(map(_RECEIVED.search, folders))


def _among_documents(folders: list[str]) -> bool:
    return any(map(_DOCUMENTS.fullmatch, folders))
