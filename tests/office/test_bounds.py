"""What a workspace takes in, and whom it trusts."""

import os

import pytest

from cogloop.errors import CogloopError
from cogloop.office import read_documents
from cogloop.office.workspace import Workspace
from cogloop.store.database import Database
from tests.office.test_workspace import MAY, mail, write

CARD = "BEGIN:VCARD\nFN:Ada Quill\nEMAIL:ada@one.example\nEND:VCARD\n"
PLAIN = "name,email\nAda Quill,ada@one.example\n"
SALES = "name,email,amount\nAda Quill,ada@one.example,12\n"
EXPORT = "First Name,Last Name,E-mail 1 - Value\nAda,Quill,ada@one.example\n"


def opened(root, home=None):
    workspace = Workspace(root, Database(home), MAY)
    workspace.refresh()
    return workspace


def linked(folder, links):
    """A workspace beside a shelf and a safe, each with one note."""
    write(folder, {"files/sub/own.txt": "own", "shelf/deep/lent.txt": "lent", "safe/secret.txt": "secret"})
    for link, target in links.items():
        (folder / link).symlink_to(os.path.relpath(folder / target, (folder / link).parent))
    return folder / "files"


@pytest.mark.parametrize(
    ("links", "texts"),
    [
        ({"files/shelf": "shelf"}, {"own", "lent"}),
        ({"files/lent.txt": "shelf/deep/lent.txt"}, {"own", "lent"}),
        ({"alias": "shelf", "files/shelf": "alias"}, {"own", "lent"}),
        ({"files/sub/secret.txt": "safe/secret.txt"}, {"own"}),
        ({"files/sub/safe": "safe"}, {"own"}),
        ({"files/sub/up": "."}, {"own"}),
        ({"files/sub/a.txt": "files/sub/b.txt", "files/sub/b.txt": "safe/secret.txt"}, {"own"}),
        ({"files/top": "files/sub/safe", "files/sub/safe": "safe"}, {"own"}),
        ({"files/top.txt": "files/sub/safe/secret.txt", "files/sub/safe": "safe"}, {"own"}),
        ({"files/shelf": "shelf", "shelf/safe": "safe"}, {"own", "lent"}),
        ({"files/shelf": "shelf", "shelf/safe": "safe", "files/top": "shelf/safe"}, {"own", "lent"}),
    ],
)
def test_only_links_at_the_top_lead_out(tmp_path, links, texts):
    root = linked(tmp_path, links)
    workspace = opened(root)
    assert {document.text for document in workspace.documents()} == texts
    assert {document.text for document in read_documents(root)} == texts
    assert bool(workspace.problems) == any("safe" in target or target == "." for target in links.values())


def test_a_deep_link_may_lead_to_a_file_inside_but_not_into_the_home(tmp_path):
    root = linked(
        tmp_path, {"files/sub/again.txt": "files/sub/own.txt", "files/sub/x.txt": "files/home/x.txt"}
    )
    write(root, {"home/x.txt": "private"})
    assert [d.source for d in opened(root, root / "home").documents()] == ["sub/again.txt", "sub/own.txt"]


@pytest.mark.parametrize("swapped", ["sub", "sub/own.txt"])
def test_a_link_that_is_swapped_in_after_indexing_is_not_followed(tmp_path, swapped):
    root = linked(tmp_path, {})
    write(tmp_path, {"safe/sub/own.txt": "secret"})
    workspace = opened(root)
    (root / swapped).rename(tmp_path / "away")
    (root / swapped).symlink_to(tmp_path / "safe" / swapped)
    with pytest.raises(CogloopError, match="no longer in the workspace"):
        workspace.read("sub/own.txt")


def test_a_pipe_that_is_swapped_in_does_not_hang(tmp_path):
    workspace = opened(linked(tmp_path, {}))
    (workspace.root / "sub/own.txt").unlink()
    os.mkfifo(workspace.root / "sub/own.txt")
    with pytest.raises(CogloopError):
        workspace.read("sub/own.txt")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("all.vcf", CARD),
        ("Takeout/Contacts/All Contacts/All Contacts.vcf", CARD),
        ("Documents/contacts.vcf", CARD),
        ("google.csv", EXPORT),
        ("Contacts/team.csv", PLAIN),
        ("my_contacts (2).csv", PLAIN),
        ("address-book-2026-05-01.csv", SALES),
        ("documents/公司通讯录.csv", PLAIN),
    ],
)
def test_an_address_book_makes_contacts(tmp_path, name, text):
    assert [person.email for person in opened(write(tmp_path, {name: text})).people()] == ["ada@one.example"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("staff.csv", PLAIN),
        ("applicants.csv", PLAIN),
        ("orders.csv", SALES),
        ("staff/directory.csv", SALES),
        ("contact-form-entries.csv", PLAIN),
        ("contacts/orders.csv", SALES),
        ("Documents/leads.csv", EXPORT),
        ("Downloads/contacts.csv", EXPORT),
        ("下载/通讯录.csv", PLAIN),
        ("Downloads/contacts/all.vcf", CARD),
        ("documents/vendor/card.vcf", CARD),
        ("Mail/INBOX.mbox/Data/Attachments/7/2/contacts.vcf", CARD),
    ],
)
def test_any_other_list_of_people_stays_a_document(tmp_path, name, text):
    workspace = opened(write(tmp_path, {name: text}))
    assert workspace.people() == []
    assert "ada@one.example" in workspace.documents()[0].text


def test_a_card_in_a_mail_makes_no_contact(tmp_path):
    headers = "Content-Type: text/vcard\nContent-Disposition: attachment; filename=contacts.vcf\n"
    workspace = opened(write(tmp_path, {"1.eml": mail(1, CARD, more=headers)}))
    assert workspace.people() == []
    assert "ada@one.example" in workspace.mail()[0].attachments[0].text
