"""The requests of WebDAV (RFC 4918) that CalDAV and CardDAV share, always over TLS.

They go through httpx, since caldav has no address books and vdirsyncer, which has both, needs a library under the
GPL.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import urljoin, urlsplit
from xml.etree.ElementTree import Element, ParseError, SubElement, tostring

from cogloop.errors import CogloopError
from cogloop.office.accounts.secrets import Secret
from cogloop.office.accounts.settings import (
    ANSWER_SECONDS,
    CONNECT_SECONDS,
    AccountError,
    AccountSettings,
    reason,
)

if TYPE_CHECKING:
    import httpx

DAV = "{DAV:}"
Properties = dict[str, Element]
"""What a server says of one resource, by the properties' qualified names."""

_REDIRECTS = 5
_WRITES = ("PUT", "DELETE")


class UnconfirmedWrite(CogloopError, TimeoutError):
    """A change was sent, and no answer came. Only a look at the server can tell whether it was made."""


class WebDav:
    def __init__(self, url: str, settings: AccountSettings, secret: Secret) -> None:
        self._settings, self._secret = settings, secret
        self.host = urlsplit(url).hostname or ""

    def request(
        self, method: str, url: str, content: bytes | None = None, headers: Mapping[str, str] | None = None
    ) -> "httpx.Response":
        """Raises `AccountError` if there is no answer or the password is refused, or for a write `UnconfirmedWrite`."""
        for _ in range(_REDIRECTS):
            response = self._send(method, url, content, dict(headers or {}))
            if response.status_code == 401:
                raise self._secret.refused(self.host, "401 Unauthorized")
            if not response.has_redirect_location:
                return response
            url = urljoin(url, response.headers["Location"])
        raise AccountError(f"{self.host} redirects in a circle.")

    def properties(self, url: str, names: Sequence[str], depth: int = 0) -> dict[str, Properties]:
        """Of a resource, and with `depth` 1 also of its members, by their URLs."""
        return self.query("PROPFIND", url, asking(f"{DAV}propfind", names), depth)

    def query(self, method: str, url: str, body: Element, depth: int) -> dict[str, Properties]:
        from defusedxml.ElementTree import fromstring

        headers = {"Depth": str(depth), "Content-Type": "application/xml; charset=utf-8"}
        response = self.request(method, url, tostring(body, "utf-8", xml_declaration=True), headers)
        if response.status_code != 207:
            raise self.refusal(response)
        try:
            root = fromstring(response.content)
        except (ParseError, ValueError):
            root = None
        if root is None or root.tag != f"{DAV}multistatus":
            raise AccountError(f"{self.host} gave an answer that is not WebDAV.")
        found = {}
        for resource in root.iterfind(f"{DAV}response"):
            if " 507" in resource.findtext(f"{DAV}status", ""):  # what it left out would seem deleted
                raise AccountError(f"{self.host} cut its list short.")
            given = (
                s for s in resource.iterfind(f"{DAV}propstat") if " 200" in s.findtext(f"{DAV}status", "")
            )
            address = urljoin(str(response.url), resource.findtext(f"{DAV}href", "").strip())
            found[address] = {value.tag: value for stat in given for value in stat.iterfind(f"{DAV}prop/*")}
        return found

    def refusal(self, response: "httpx.Response") -> AccountError:
        answer = f"{response.status_code} {response.reason_phrase}".strip()
        return AccountError(f"{self.host} answered {answer} for {response.url.path}.")

    def _send(
        self, method: str, url: str, content: bytes | None, headers: dict[str, str]
    ) -> "httpx.Response":
        import httpx

        target = urlsplit(url)
        if target.scheme != "https" or _domain(target.hostname or "") != _domain(self.host):
            raise AccountError(
                f"{self.host} sends us on to {target.scheme}://{target.hostname}, which was not given the password."
            )
        login = None
        if self._settings.oauth:
            headers["Authorization"] = f"Bearer {self._secret()}"
        else:
            login = (self._settings.user, self._secret())
        try:
            response = self._client.request(method, url, content=content, headers=headers, auth=login)
        except (httpx.LocalProtocolError, httpx.InvalidURL, UnicodeError):  # their texts quote the headers
            raise AccountError(f"The address or the token for {self.host} cannot be sent in HTTP.") from None
        except httpx.HTTPError as error:
            if method in _WRITES and not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
                raise UnconfirmedWrite(f"The connection to {self.host} was lost during the change.") from None
            raise AccountError(f"Cannot use the server {self.host}: {reason(error)}.") from None
        if method in _WRITES and response.status_code in (500, 502, 504):
            raise UnconfirmedWrite(f"{self.host} failed during the change ({response.status_code}).")
        return response

    @cached_property
    def _client(self) -> "httpx.Client":
        import httpx

        timeout = httpx.Timeout(ANSWER_SECONDS, connect=CONNECT_SECONDS)
        return httpx.Client(verify=self._settings.tls(), timeout=timeout, headers={"User-Agent": "cogloop"})


def asking(tag: str, names: Sequence[str]) -> Element:
    """The body of a request for some properties."""
    root = Element(tag)
    wanted = SubElement(root, f"{DAV}prop")
    wanted.extend([Element(name) for name in names])
    return root


def text_of(properties: Properties, name: str) -> str:
    return (properties[name].text or "").strip() if name in properties else ""


def _domain(host: str) -> str:
    """Providers hand an account on to another of their own hosts."""
    return host if host.replace(".", "").isdigit() else ".".join(host.split(".")[-2:])
