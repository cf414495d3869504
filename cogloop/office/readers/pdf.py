"""The text of a PDF file."""

import io
import logging
import re
import unicodedata

from cogloop import limits
from cogloop.office.readers.problems import Report, Unreadable, skipping
from cogloop.text.encoding import tidy

# Ligatures, and the radicals that some fonts give in place of the Chinese characters that look the same.
_LOOK_ALIKES = re.compile("[\ufb00-\ufb06\u2e80-\u2fdf\uf900-\ufaff]")


def read_pdf(data: bytes, report: Report) -> str:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it logs every repair, without the file's name
    reader = PdfReader(io.BytesIO(data))
    # A file that only restricts printing or copying has an empty password.
    if reader.is_encrypted and not reader.decrypt(""):
        raise Unreadable("it needs a password")
    if len(reader.pages) > limits.PDF_PAGES:
        report(f"read only the first {limits.PDF_PAGES:,} pages")
    pages = []
    for number, page in enumerate(reader.pages[: limits.PDF_PAGES], 1):
        with skipping(f"page {number}", report):
            pages.append(_unwrapped(tidy(page.extract_text())))
    text = "\n\n".join(pages).strip()
    if not text:
        report("found no text in it; a scan needs OCR first")
    return _LOOK_ALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


def _unwrapped(page: str) -> str:
    """A PDF has lines and no paragraphs: join the lines that plainly go on."""
    page = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", re.sub(r" +\n", "\n", page))
    page = re.sub(r"(?<=[^\n]{40}[\w,])\n(?=[a-z]|\d[\d,.]* [a-z])", " ", page)
    return re.sub("(?<=[^\n]{24}[\u4e00-\u9fff，、])\n(?=[\u4e00-\u9fff](?!、))", "", page)
