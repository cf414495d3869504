import httpx
import pytest

from cogloop.errors import InputError
from cogloop.office.accounts import AccountError, AccountSettings
from cogloop.office.accounts.collections import CALDAV, DavCollections
from cogloop.office.accounts.secrets import Secret
from cogloop.office.accounts.settings import endpoint
from cogloop.office.accounts.webdav import WebDav

SETTINGS = AccountSettings(name="work", email="me@two.example", user="me", imap="mail.two.example")


@pytest.mark.parametrize(
    ("protocol", "address", "expected"),
    [
        ("imap", "h.example", (993, True)),
        ("imap", "h.example:143", (143, False)),
        ("imap", "imap://h.example:1143", (1143, False)),
        ("smtp", "h.example", (465, True)),
        ("smtp", "h.example:587", (587, False)),
    ],
)
def test_the_port_or_the_scheme_says_how_tls_begins(protocol, address, expected):
    assert endpoint(protocol, address) == ("h.example", *expected)


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": "a/b"},
        {"name": "Spam"},
        {"email": "me"},
        {"imap": ""},
        {"imap": "imaps://me:sesame@h.example"},
        {"smtp": "h.example:port"},
        {"caldav": "http://h.example/"},
        {"carddav": "https://me:sesame@h.example/"},
        {"password_env": "open sesame"},
        {"authorities": "no such file"},
    ],
)
def test_wrong_settings_are_refused_without_repeating_a_password(wrong):
    with pytest.raises(InputError) as refusal:
        SETTINGS.model_copy(update=wrong).check()
    assert "sesame" not in str(refusal.value)


def calendars(monkeypatch, answer):
    monkeypatch.setattr(WebDav, "_client", httpx.Client(transport=httpx.MockTransport(answer)))
    return DavCollections(CALDAV, "https://dav.two.example/me/", SETTINGS, Secret(SETTINGS, "sesame"))


@pytest.mark.parametrize(
    ("target", "followed"),
    [("https://p7.two.example/", True), ("http://dav.two.example/", False), ("https://one.example/", False)],
)
def test_the_password_follows_a_redirect_only_over_tls_and_inside_the_domain(monkeypatch, target, followed):
    asked = []

    def answer(request):
        asked.append(str(request.url))
        return httpx.Response(404) if len(asked) > 1 else httpx.Response(301, headers={"Location": target})

    with pytest.raises(AccountError):
        calendars(monkeypatch, answer).collections()
    assert (target in asked) == followed


@pytest.mark.parametrize("answer", [httpx.Response(200, text="<html/>"), httpx.Response(207, text="<html/>")])
def test_a_page_in_place_of_a_list_is_an_error_and_not_an_empty_calendar(monkeypatch, answer):
    with pytest.raises(AccountError):
        list(
            calendars(monkeypatch, lambda request: answer).changes(
                {"caldav://work/a/b": "1"}, lambda name: False
            )
        )
