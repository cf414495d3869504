"""An account's calendars (CalDAV, RFC 4791) or address books (CardDAV, RFC 6352), which work alike.

A piece is named caldav://ACCOUNT/COLLECTION/MEMBER, and its mark is its ETag.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit
from xml.etree.ElementTree import SubElement

from cogloop.office.accounts.secrets import Secret
from cogloop.office.accounts.settings import AccountError, AccountSettings, SignInRefused
from cogloop.office.accounts.webdav import DAV, Properties, WebDav, asking, text_of
from cogloop.office.sources import Delta, Download, Kind, by_folder, folder_mark, is_up_to_date
from cogloop.text.encoding import one_line

_FETCHED_AT_ONCE = 100
_USUAL_BYTES = 1000
"""Progress counts each member as this much, since servers need not tell its size."""
_ETAG, _TYPE, _PRINCIPAL = f"{DAV}getetag", f"{DAV}resourcetype", f"{DAV}current-user-principal"
_NAME, _OWNER, _RIGHTS = f"{DAV}displayname", f"{DAV}owner", f"{DAV}current-user-privilege-set"
_VERSIONS = ("{http://calendarserver.org/ns/}getctag", f"{DAV}sync-token")
_COMPONENTS = "{urn:ietf:params:xml:ns:caldav}supported-calendar-component-set"
_WRITING = {f"{DAV}{right}" for right in ("all", "write", "bind")}


class Dialect(NamedTuple):
    """The names in which the two protocols differ."""

    scheme: str
    kind: Kind
    collection: str
    data: str

    def tag(self, name: str) -> str:
        return f"{{urn:ietf:params:xml:ns:{self.scheme}}}{name}"


CALDAV = Dialect("caldav", "calendar", "calendar", "calendar-data")
CARDDAV = Dialect("carddav", "contacts", "addressbook", "address-data")


class DavCollection(NamedTuple):
    url: str
    segment: str
    """The last part of its path, which stays when it is renamed."""
    title: str
    version: str
    writable: bool
    is_own: bool | None
    """None if the server does not say who owns it."""


class ChangedMeanwhile(AccountError):
    """The server has another version than the one that a change was made from."""


class DavCollections:
    def __init__(self, dialect: Dialect, url: str, settings: AccountSettings, secret: Secret) -> None:
        self._dialect, self._url, self._dav = dialect, url, WebDav(url, settings, secret)
        self._chosen = {name.casefold() for name in settings.calendars} if dialect is CALDAV else set()
        self._homes: list[str] = []
        self._known: dict[str, DavCollection] = {}
        self.of_others: list[DavCollection] = []
        """The calendars that the last listing left out, since their events are not the user's."""
        self.prefix = f"{dialect.scheme}://{settings.name}/"

    def collections(self) -> list[DavCollection]:
        """Those that are read, as they are now."""
        self._homes = self._homes or self._discover()
        found, names = [], [_TYPE, _NAME, _RIGHTS, _OWNER, _PRINCIPAL, _COMPONENTS, *_VERSIONS]
        for home in self._homes:
            listed = self._dav.properties(home, names, depth=1)
            found += [_collection(url, said) for url, said in sorted(listed.items()) if self._is_read(said)]
        if self._chosen:
            found = [one for one in found if self._chosen & {one.title.casefold(), one.segment.casefold()}]
        # If none seems the user's own, the server may only have two names for them.
        elif self._dialect is CALDAV and any(one.is_own for one in found):
            self.of_others = [one for one in found if one.is_own is False]
            found = [one for one in found if one not in self.of_others]
        self._known = {one.segment: one for one in found}
        return found

    def collection_of(self, source: str) -> DavCollection | None:
        segment = source.removeprefix(self.prefix).partition("/")[0]
        if segment not in self._known:
            self.collections()
        return self._known.get(segment)

    def changes(self, marks: Mapping[str, str], unwanted: Callable[[str], bool]) -> Iterator[Delta]:
        known = by_folder(marks)
        collections = {f"{self.prefix}{one.segment}/": one for one in self.collections()}
        gone = [source for prefix in known.keys() - collections.keys() for source in (prefix, *known[prefix])]
        new_marks = {}
        for prefix, collection in collections.items():
            had = known.get(prefix, {})
            if unwanted(prefix) or is_up_to_date(marks.get(prefix), collection.version, had):
                continue
            members = self._members(collection, prefix)
            stale = [source for source, (_, etag) in members.items() if not etag or had.get(source) != etag]
            wanted = [members[source][0] for source in stale if not unwanted(source)]
            for first in range(0, len(wanted), _FETCHED_AT_ONCE):
                pieces = self._downloads(collection, prefix, wanted[first : first + _FETCHED_AT_ONCE])
                yield Delta(pieces, (len(wanted) - first) * _USUAL_BYTES)
            gone += had.keys() - members.keys()
            new_marks[prefix] = folder_mark(collection.version, len(members))
        yield Delta(gone=gone, marks=new_marks)

    def piece(self, source: str) -> Download | None:
        if self.collection_of(source) is None:
            return None
        # A server that compresses its answer gives it another ETag, which no change would then match.
        response = self._dav.request("GET", self._url_of(source), headers={"Accept-Encoding": "identity"})
        if response.status_code in (404, 410):
            return None
        if response.status_code != 200:
            raise self._dav.refusal(response)
        return self._download(source, response.headers.get("ETag", ""), response.content)

    def write(self, source: str, data: bytes | None, etag: str | None) -> None:
        """Store an event, or with no `data` delete it, if the server still has the version `etag`, or none.

        Raises `ChangedMeanwhile` otherwise, and `UnconfirmedWrite` if it is not known whether the change was made.
        """
        headers = {"If-Match": etag} if etag else {"If-None-Match": "*"}
        headers["Content-Type"] = "text/calendar; charset=utf-8"
        response = self._dav.request("DELETE" if data is None else "PUT", self._url_of(source), data, headers)
        if response.status_code == 412 or (response.status_code == 404 and etag):
            raise ChangedMeanwhile(f"The event has been changed on {self._dav.host} meanwhile.")
        if not response.is_success:
            raise self._dav.refusal(response)

    def sends_invitations(self, collection: DavCollection) -> bool:
        """Whether the server says that it tells guests and organisers of changes (RFC 6638)."""
        response = self._dav.request("OPTIONS", collection.url)
        if not response.is_success:
            raise self._dav.refusal(response)
        return "calendar-auto-schedule" in response.headers.get("DAV", "")

    def _discover(self) -> list[str]:
        """The URLs that list the collections, from that of the server, of the user, or of one collection."""
        try:
            return self._homes_from(self._url)
        except SignInRefused:
            raise
        except AccountError:
            if urlsplit(self._url).path.strip("/"):
                raise
            return self._homes_from(urljoin(self._url, f"/.well-known/{self._dialect.scheme}"))  # RFC 6764

    def _homes_from(self, start: str) -> list[str]:
        home_set = self._dialect.tag(f"{self._dialect.collection}-home-set")
        for url, said in self._dav.properties(start, [_TYPE, _PRINCIPAL, home_set]).items():
            if self._is_read(said):
                return [url]
            if homes := _links(url, said, home_set):
                return homes
            for principal in _links(url, said, _PRINCIPAL):
                for found, of_user in self._dav.properties(principal, [home_set]).items():
                    if homes := _links(found, of_user, home_set):
                        return homes
        raise AccountError(f"{self._url} leads to no {self._dialect.kind} of this user.")

    def _is_read(self, said: Properties) -> bool:
        """A list that takes only tasks is not."""
        components = [component.get("name") for component in said.get(_COMPONENTS, ())]
        types = {kind.tag for kind in said.get(_TYPE, ())}
        return self._dialect.tag(self._dialect.collection) in types and "VEVENT" in (components or ["VEVENT"])

    def _members(self, collection: DavCollection, prefix: str) -> dict[str, tuple[str, str]]:
        """The URL and the ETag of each, by its source."""
        listed = self._dav.properties(collection.url, [_TYPE, _ETAG], depth=1)
        return {
            prefix + _last_part(url): (url, text_of(said, _ETAG))
            for url, said in listed.items()
            if not url.endswith("/") and not len(said.get(_TYPE, ()))
        }

    def _downloads(self, collection: DavCollection, prefix: str, urls: list[str]) -> list[Download]:
        data = self._dialect.tag(self._dialect.data)
        body = asking(self._dialect.tag(f"{self._dialect.collection}-multiget"), [_ETAG, data])
        for url in urls:
            SubElement(body, f"{DAV}href").text = urlsplit(url).path
        return [
            self._download(prefix + _last_part(url), text_of(said, _ETAG), text_of(said, data).encode())
            for url, said in self._dav.query("REPORT", collection.url, body, 1).items()
            if data in said
        ]

    def _download(self, source: str, etag: str, data: bytes) -> Download:
        return Download(source, etag or '"unknown"', self._dialect.kind, data, _USUAL_BYTES)

    def _url_of(self, source: str) -> str:
        collection = self.collection_of(source)
        if collection is None:
            raise AccountError(f"{self._dav.host} no longer has the calendar of {source}.")
        return collection.url + quote(source.rpartition("/")[2], safe="%@")


def _collection(url: str, said: Properties) -> DavCollection:
    segment = _last_part(url)
    rights = {right.tag for right in said[_RIGHTS].iter()} if _RIGHTS in said else _WRITING
    version = " ".join(filter(None, (text_of(said, name) for name in _VERSIONS)))
    title = one_line(text_of(said, _NAME)) or segment
    owner, user = (list(map(_path_of, _links(url, said, name))) for name in (_OWNER, _PRINCIPAL))
    is_own = owner == user if owner and user else None
    return DavCollection(url.rstrip("/") + "/", segment, title, version, bool(rights & _WRITING), is_own)


def _links(base: str, said: Properties, name: str) -> list[str]:
    links = said[name].iterfind(f"{DAV}href") if name in said else ()
    return [urljoin(base, link.text.strip()) for link in links if link.text]


def _path_of(url: str) -> str:
    return unquote(urlsplit(url).path).rstrip("/")


def _last_part(url: str) -> str:
    """Servers spell one path in several ways. Only what must stay escaped does."""
    return unquote(urlsplit(url).path.rstrip("/").rpartition("/")[2]).replace("%", "%25").replace("/", "%2F")
