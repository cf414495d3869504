"""Small documents, built part by part."""

import io
import zipfile
from datetime import UTC, datetime

import pytest

from cogloop.office.readers.documents import read_document

CHANGED = datetime(2030, 1, 1, tzinfo=UTC)
SPACES = 'xmlns="urn:w" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'


def read(data, name, report=pytest.fail):
    return read_document(data.encode() if isinstance(data, str) else data, name, CHANGED, UTC, report)


def package(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def part(content, prologue=""):
    return f"{prologue}<part {SPACES}>{content}</part>"


def relations(**targets):
    """Each relation's id is also its type."""
    mode = {True: "External", False: "Internal"}
    return part(
        "".join(
            f'<Relationship Id="{kind}" Type="x/{kind}" Target="{to}" TargetMode="{mode[":" in to]}"/>'
            for kind, to in targets.items()
        )
    )


def docx(body, prologue="", links=None, files=None, **parts):
    named = {f"word/{name}.xml": part(content) for name, content in parts.items()}
    named["word/_rels/document.xml.rels"] = relations(**{n: f"{n}.xml" for n in parts}, **links or {})
    return package({"word/document.xml": part(f"<body>{body}</body>", prologue), **named, **(files or {})})


def at(x, y, text, size=10):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n"


def lines(*texts, x=50, y=700):
    return "".join(at(x, y - 12 * number, text) for number, text in enumerate(texts))


def pdf(*pages, page="", catalog="", objects=(), password=None):
    """`objects` are numbered from 4."""
    first = 4 + len(objects)
    kids = " ".join(f"{first + 2 * n} 0 R" for n in range(len(pages)))
    bodies = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        *objects,
    ]
    for content in pages:
        resources = (
            "<</Font<</F 3 0 R/G 4 0 R>>/Properties<</L 4 0 R>>>>" if objects else "<</Font<</F 3 0 R>>>>"
        )
        entries = f"/Resources{resources}/Contents {len(bodies) + 2} 0 R{page}"
        bodies += [f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{entries}>>", stream(content)]
    text, table = "%PDF-1.7\n", "0000000000 65535 f \n"
    for number, body in enumerate(bodies, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(bodies) + 1
    text += f"xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF"
    if password is None:
        return text.encode("latin-1")
    from pypdf import PdfWriter

    writer = PdfWriter(clone_from=io.BytesIO(text.encode("latin-1")))
    writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(data := io.BytesIO())
    return data.getvalue()


def stream(content):
    return f"<</Length {len(content)}>>\nstream\n{content}\nendstream"
