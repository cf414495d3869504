"""Real Dovecot and Radicale, and an SMTP server, on loopback with TLS. The tests of accounts use them too."""

import grp
import logging
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cogloop.errors import CogloopError
from cogloop.office.accounts import AccountSettings

HOST = "127.0.0.1"
PASSWORD = "kestrel-4471-tundra"
"""Of every user. Any name signs in, and has a mailbox and calendars of its own."""
PASSWORD_VARIABLE = "LOOPBACK_PASSWORD"

_DOVECOT = """
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/dovecot.log
protocols = imap
listen = {host}
ssl = required
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
mail_fsync = never
mail_max_userip_connections = 100
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain}
  }}
  inet_listener imaps {{
    port = {secure}
  }}
}}
namespace inbox {{
  inbox = yes
  mailbox Outgoing {{
    special_use = \\Sent
    auto = create
  }}
  mailbox Wastebasket {{
    special_use = \\Trash
    auto = create
  }}
  mailbox Everything {{
    special_use = \\All
  }}
}}
"""
_DOVECOT_2_3 = """
ssl_cert = <{root}/server.pem
ssl_key = <{root}/server.pem
mail_location = maildir:{root}/mail/%n
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={root}/mail/%n
}}
"""
# For Debian 13. Only 2.3 has been tried.
_DOVECOT_2_4 = """
dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
ssl_server_cert_file = {root}/server.pem
ssl_server_key_file = {root}/server.pem
mail_driver = maildir
mail_home = {root}/mail/%{{user | username}}
mail_path = {root}/mail/%{{user | username}}
mail_uid = {uid}
mail_gid = {gid}
passdb static {{
  password = {password}
}}
"""


class Postbox:
    """What the SMTP server has taken. `on_mail` is called with each, before the server answers."""

    def __init__(self) -> None:
        self.mails: list[Any] = []
        self.on_mail: Callable[[Any, Any], object] = lambda server, envelope: None

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:  # noqa: N802
        self.mails.append(envelope)
        self.on_mail(server, envelope)
        return "250 OK"


class Servers:
    def __init__(self, root: Path, stack: ExitStack) -> None:
        import trustme

        self.root, self._stack, self.postbox = root, stack, Postbox()
        self.imap_port, self.imaps_port, self.smtp_port, self.dav_port = _free_ports(4)
        # Dovecot serves no mail as root, so root runs all of it as nobody, the way that a plain user would.
        self._owner = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        authority = trustme.CA()
        self.authorities = str(root / "authority.pem")
        authority.cert_pem.write_to_path(self.authorities)
        authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(str(root / "server.pem"))

    def settings(self, email: str, **changed: Any) -> AccountSettings:
        """Of an account on all the servers, whose password is in `PASSWORD_VARIABLE`."""
        dav = f"https://{HOST}:{self.dav_port}/"
        given = {"imap": f"{HOST}:{self.imaps_port}", "smtp": f"smtp://{HOST}:{self.smtp_port}"}
        given |= {
            "caldav": dav,
            "carddav": dav,
            "password_env": PASSWORD_VARIABLE,
            "authorities": self.authorities,
        }
        return AccountSettings.model_validate(
            {"name": "work", "email": email, "user": email} | given | changed
        )

    def tls(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.authorities)

    def imap(self, email: str) -> Any:
        """Another mail program of the user's."""
        from imapclient import IMAPClient

        client = IMAPClient(HOST, self.imaps_port, ssl_context=self.tls())
        client.login(email, PASSWORD)
        return client

    def fill_inbox(self, email: str, messages: Iterator[bytes]) -> None:
        """Straight into a new user's Maildir, which is much faster than IMAP."""
        folder = self.root / "mail" / email.partition("@")[0]
        for name in ("cur", "new", "tmp"):
            (folder / name).mkdir(parents=True)
        for number, message in enumerate(messages):
            (folder / "cur" / f"{1_700_000_000 + number}.here:2,").write_bytes(message)
        self._hand_over()

    def start_dovecot(self) -> None:
        program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin:/usr/local/sbin")
        if program is None:
            raise CogloopError("This needs Dovecot. On Debian, run: apt-get install dovecot-imapd")
        version = subprocess.run([program, "--version"], capture_output=True, text=True, check=True).stdout
        owner, config = self._owner, self.root / "dovecot.conf"
        config.write_text(
            ((_DOVECOT_2_3 if version.startswith("2.3") else _DOVECOT_2_4) + _DOVECOT).format(
                root=self.root,
                host=HOST,
                plain=self.imap_port,
                secure=self.imaps_port,
                password=PASSWORD,
                user=owner.pw_name,
                group=grp.getgrgid(owner.pw_gid).gr_name,
                uid=owner.pw_uid,
                gid=owner.pw_gid,
            )
        )
        self._hand_over()
        as_owner = (
            {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []} if os.getuid() == 0 else {}
        )
        self._run([program, "-F", "-c", str(config)], self.imaps_port, **as_owner)

    def start_radicale(self) -> None:
        """It is under the GPL, and only ever runs as a program of its own."""
        pem = self.root / "server.pem"
        (self.root / "users").write_text("".join(f"user{n}@mill.example:{PASSWORD}\n" for n in range(200)))
        (self.root / "radicale.conf").write_text(
            f"[server]\nhosts = {HOST}:{self.dav_port}\nssl = True\ncertificate = {pem}\nkey = {pem}\n"
            f"[auth]\ntype = htpasswd\nhtpasswd_filename = {self.root}/users\nhtpasswd_encryption = plain\ndelay = 0\n"
            f"[storage]\nfilesystem_folder = {self.root}/collections\n[logging]\nlevel = error\n"
        )
        self._run(
            [sys.executable, "-m", "radicale", "--config", str(self.root / "radicale.conf")], self.dav_port
        )

    def start_smtp(self) -> None:
        from aiosmtpd.controller import Controller
        from aiosmtpd.smtp import AuthResult

        logging.getLogger("mail.log").setLevel(logging.CRITICAL)  # it complains of each client that is killed
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.root / "server.pem")
        server = Controller(
            self.postbox,
            HOST,
            self.smtp_port,
            ready_timeout=60,
            server_hostname="test",
            tls_context=context,
            authenticator=lambda *call: AuthResult(
                success=call[-1].password == PASSWORD.encode(), handled=False
            ),
        )
        server.start()
        self._stack.callback(server.stop)

    def _hand_over(self) -> None:
        for path in [self.root, *self.root.rglob("*")] if os.getuid() == 0 else []:
            with suppress(FileNotFoundError):
                os.chown(path, self._owner.pw_uid, self._owner.pw_gid, follow_symlinks=False)

    def _run(self, command: Sequence[str], port: int, **options: Any) -> None:
        output = self.root / f"{port}.out"
        with output.open("wb") as file:
            process = subprocess.Popen(command, stdout=file, stderr=file, cwd=self.root, **options)
        self._stack.callback(process.wait)
        self._stack.callback(process.terminate)
        for _ in range(1200):
            with suppress(OSError), socket.create_connection((HOST, port), 5):
                return
            if process.poll() is not None:
                break
            time.sleep(0.1)
        raise CogloopError(f"{' '.join(command)} did not start: {output.read_text()}")


@contextmanager
def servers(*, dav: bool = True) -> Iterator[Servers]:
    """Radicale knows the users user0@mill.example to user199@mill.example."""
    with ExitStack() as stack:
        root = stack.enter_context(TemporaryDirectory(prefix="servers-", ignore_cleanup_errors=True))
        running = Servers(Path(root), stack)
        running.start_dovecot()
        running.start_smtp()
        if dav:
            running.start_radicale()
        yield running


def _free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]
