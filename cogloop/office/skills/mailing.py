"""Writing mail and sending it. Only `send_mail` changes anything; the rest make a draft."""

from collections.abc import Sequence

from cogloop.errors import CogloopError, InputError, StorageError
from cogloop.office.answers import correspondence, finding
from cogloop.office.answers.passages import bare_subject, mail_page
from cogloop.office.answers.records import Records
from cogloop.office.answers.wording import Wording, clip
from cogloop.office.answers.words import is_chinese
from cogloop.office.dispatch import Dispatch, MailDependency
from cogloop.office.entities import Address, Document, Draft, Mail, MailSent, Person
from cogloop.office.outbox import Outbox
from cogloop.office.questions.base import Who, described, matter
from cogloop.office.skills.addressing import addresses_of, home_of
from cogloop.office.skills.dictation import Manner, sentence, subject_of
from cogloop.office.skills.lookups import resolve
from cogloop.office.writing import NothingChanged
from cogloop.skills.signals import Declined, Unclear, WorldChanged
from cogloop.skills.skill import Context
from cogloop.text.words import single_words


class Mailing:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._outbox = Outbox(records.workspace)
        self._previewed: dict[str, list[MailDependency]] = {}
        """For a run, the changes since the draft that its last preview named."""

    def compose_mail(
        self,
        context: Context,
        to: Sequence[Who] | Who = (),
        body: str = "",
        subject: str = "",
        items: Sequence[Document | Mail] = (),
        cc: Sequence[Who] | Who = (),
        manner: Manner = "say",
        bcc: Sequence[Who] | Who = (),
        address: str = "",
        at_home: bool = False,
    ) -> Draft:
        """Draft a mail, with documents attached or a mail forwarded."""
        say = self._say(context)
        if at_home:
            to = [home_of(say, person) for person in _people(say, to, "to")]
        recipients, copied, blind = addresses_by_role(say, address, to=to, cc=cc, bcc=bcc)
        if not recipients:
            raise Unclear(say("whom_to_write"), "to")
        scrap = (
            len(body) == 1 and is_chinese(body) and body not in single_words("yes")
        )  # the half of a doubled verb
        if scrap or not (body or subject or items):
            raise Unclear(say("what_to_write", names=say.join(a.label for a in recipients)), "body")
        documents = tuple(item for item in items if isinstance(item, Document))
        forwarded = [item for item in items if isinstance(item, Mail)]
        words = [sentence(say, body or subject * (not items), manner)]
        words += [say("enclosed", names=say.join(d.name for d in documents))] if documents else []
        letter = self._letter(say, recipients, "\n\n".join(filter(None, words)) or say("see_below"))
        text = body if _is_whole_letter(body) else letter
        for mail in forwarded:
            sender, date = f"{mail.sender.name} <{mail.sender.email}>".strip(), say.describe(mail.at)
            text += "\n\n" + say("forwarded", sender=sender, date=date, subject=mail.subject, body=mail.body)
        titles = [
            *(f"Fwd: {bare_subject(mail)}" for mail in forwarded),
            *(document.title for document in documents),
        ]
        heading = clip(subject or (titles[0] if titles else subject_of(body)), 70)
        forwards = next((mail for mail in forwarded if mail.attachments), next(iter(forwarded), None))
        draft = Draft(
            to=recipients,
            cc=copied,
            bcc=blind,
            subject=heading,
            body=text,
            documents=documents,
            forwards=forwards,
        )
        return self._prepared(say, draft).sealed()

    def compose_reply(
        self,
        context: Context,
        body: str = "",
        mail: Mail | None = None,
        person: Who | None = None,
        topic: str = "",
        reply_all: bool = False,
        manner: Manner = "say",
        items: Sequence[Document] = (),
        cc: Sequence[Who] | Who = (),
        address: str = "",
    ) -> Draft:
        """Draft a reply to a mail, or to somebody's last mail on a topic."""
        say = self._say(context)
        if mail and person and not finding.among([resolve(say, person, "person")], [mail.sender, *mail.to]):
            raise Declined(say("no_mail"))
        mail = mail or self._answerable(say, person, topic, body)
        to = (mail.to or mail.cc) if mail.outgoing else mail.reply_to or (mail.sender,)
        if not to:  # it went out as blind copies only, and whoever is put in To is seen by the others
            raise Declined(say("only_blind"))
        if not (body or items):
            raise Unclear(say("what_to_write", names=say.names(to)), "body")
        taken = {*self._records.workspace.profile.emails, *(address.email for address in to)}
        others = (*(mail.to + mail.cc if reply_all else ()), *addresses_by_role(say, address, cc=cc)[0])
        copied = tuple({each.email: each for each in others if each.email not in taken}.values())
        words = sentence(say, body, manner) or say("enclosed", names=say.join(d.name for d in items))
        text = body if _is_whole_letter(body) else self._letter(say, to, words)
        draft = Draft(
            to=to,
            cc=copied,
            subject=f"Re: {bare_subject(mail)}",
            body=text,
            documents=tuple(items),
            answers=mail,
        )
        return self._prepared(say, draft).sealed()

    def compose_nudge(
        self, context: Context, person: Who, topic: str = "", address: str = "", aside: str = ""
    ) -> Draft:
        """Draft a reminder, in the thread of the user's unanswered mail if there is one."""
        say = self._say(context)
        who = resolve(say, person, "person")
        (to,) = addresses_by_role(say, address, person=who)
        asked, answer = correspondence.exchange(self._records, who, matter(self._records, who, topic, aside))
        if asked and not answer:
            draft = self._chaser(say, asked, to, topic)
        elif topic:
            text = self._letter(say, to, say("fresh_nudge", topic=topic))
            draft = Draft(to=to, subject=clip(say("reminder", topic=topic), 70), body=text)
        else:
            raise Unclear(say("what_to_remind", names=who.name), "topic")
        return self._prepared(say, draft).sealed()

    def check_recipients(self, context: Context, draft: Draft, typed: str = "") -> Draft:
        """Pass a draft on, unless one of its addresses comes only from what somebody else wrote."""
        doubtful = [a.email for a in draft.recipients if not self._trusted(context, a.email, draft)]
        say = self._say(context)
        if doubtful and not typed:
            raise Unclear(say("untrusted", address=", ".join(doubtful)), "typed")
        if doubtful:  # what was typed counts as the user's own word, so it was another address
            raise Declined(say("not_confirmed", address=", ".join(doubtful)))
        return draft

    def send_mail(self, context: Context, draft: Draft) -> MailSent:
        """Put a mail in the outbox, and deliver it if a server is set up."""
        say = self._say(context)
        dispatch = self._prepared(say, draft)
        if dispatch.changes() != self._previewed.pop(context.run, []):
            raise WorldChanged(say("changed_unseen"))
        try:
            # After a try that was cut off, the cycle comes here only if the user says that it did not arrive.
            return self._outbox.send(dispatch, context.key, known_lost=True)
        except InputError as error:
            raise Declined(str(error)) from error

    def preview(self, context: Context, draft: Draft) -> str:
        say = self._say(context)
        dispatch = self._prepared(say, draft)
        changes = dispatch.changes()
        self._previewed.pop(context.run, None)
        if changes:
            self._previewed[context.run] = changes
        lines = [
            say(
                f"new_{change.kind}" if change.label else f"lost_{change.kind}",
                what=change.label,
                version=change.digest[:12],
            )
            for change in changes
        ]
        # A draft with no seal was first shown without this line, and its approval must still fit.
        if dispatch.server and draft.seal:
            lines.append(say("delivery", sender=_mailbox(dispatch.sender), server=dispatch.server.label))
        return "\n".join([*lines, self.show(say, draft)])

    def happened(self, context: Context) -> MailSent | None:
        return self._outbox.find(context.key)

    def undo(self, result: MailSent | None) -> None:
        if result is None:  # its delivery was cut off, and the user said that it had arrived
            raise NothingChanged("That mail was handed to the mail server and cannot be taken back.")
        self._outbox.withdraw(result)

    def show(self, say: Wording, draft: Draft) -> str:
        """All that will go out."""
        files = [document.name for document in draft.documents]
        files += [attachment.name for attachment in draft.forwards.attachments] if draft.forwards else []
        headers = {
            "header_to": ", ".join(map(_mailbox, draft.to)),
            "header_cc": ", ".join(map(_mailbox, draft.cc)),
            "header_bcc": ", ".join(map(_mailbox, draft.bcc)),
            "header_subject": draft.subject,
            "header_attached": ", ".join(files),
        }
        lines = [say("labelled", label=say(name), text=value) for name, value in headers.items() if value]
        outside = [a.email for a in draft.recipients if self._records.people.is_outside(a.email)]
        warning = [say("outside", addresses=", ".join(outside))] if outside else []
        return "\n".join([*lines, *warning, "", draft.body])

    def _say(self, context: Context) -> Wording:
        return Wording(self._records, context.language)

    def _prepared(self, say: Wording, draft: Draft) -> Dispatch:
        try:
            dispatch = self._outbox.prepare(draft)
        except StorageError:
            raise
        except CogloopError as error:
            raise Declined(str(error)) from error
        if names := dispatch.with_forgotten():
            raise Declined(say("holds_forgotten", names=say.join(names)))
        return dispatch

    def _answerable(self, say: Wording, person: Who | None, topic: str, body: str) -> Mail:
        senders = [resolve(say, person, "person")] if person else []
        terms, named = described(self._records, topic, "latest")
        found = finding.threads(finding.mail(self._records, terms, named, senders=senders, outgoing=False))
        if senders and found:
            # What the reply says shows which of somebody's recent mails it answers.
            said = [term for term in described(self._records, body)[0] if not term.light]
            return max(
                found[:5], key=lambda mail: sum(term.strength(mail_page(mail).key) > 0.8 for term in said)
            )
        mail: Mail = say.one(found, "mail", say("no_mail"))
        return mail

    def _chaser(self, say: Wording, asked: Mail, to: tuple[Address, ...], topic: str = "") -> Draft:
        """A reminder in the thread of a mail that has had no answer."""
        words = say("nudge", date=say.date(asked.at), subject=bare_subject(asked))
        quoted = "\n".join(f"> {line}" for line in asked.body.splitlines())
        text = f"{self._letter(say, to, say.aside(words, topic * (topic not in words)))}\n\n{quoted}"
        return Draft(to=to, subject=f"Re: {bare_subject(asked)}", body=text, answers=asked)

    def _letter(self, say: Wording, to: Sequence[Address], words: str) -> str:
        names = [self._records.people.at(address).name for address in to]
        called = say.join(
            name if is_chinese(name) else name.split()[0] for name in names if name and "@" not in name
        )
        signature = self._records.workspace.profile.name
        return (
            say("letter", names=called, body=words, signature=signature)
            if called
            else f"{words}\n\n{signature}"
        ).strip()

    def _trusted(self, context: Context, email: str, draft: Draft) -> bool:
        """The user gave the address, has it as a contact, or has exchanged mail with it."""
        workspace, people = self._records.workspace, self._records.people
        if (
            context.is_users_word(email)
            or people.at(Address(email=email)).source
            or email in workspace.profile.emails
        ):
            return True
        if workspace.mail(sender=[email], limit=1) or workspace.mail(
            recipient=[email], outgoing=True, limit=1
        ):
            return True
        if (
            draft.answers
            and not people.is_outside(draft.answers.sender.email)
            and not people.is_outside(email)
        ):
            return True
        # An address that nothing in the workspace holds came from the user, in a routine or an earlier turn.
        return not workspace.mail(person=[email], limit=1) and not self._records.is_written(
            email, draft.answers
        )


def addresses_by_role(say: Wording, chosen: str, **roles: Sequence[Who] | Who) -> list[tuple[Address, ...]]:
    """The addresses for each role, which is given under the name of its parameter."""
    people = [_people(say, who, parameter) for parameter, who in roles.items()]
    found = addresses_of(say, [person for role in people for person in role], chosen)
    return [tuple(dict.fromkeys(found[person] for person in role)) for role in people]


def _people(say: Wording, who: Sequence[Who] | Who, parameter: str) -> list[Person]:
    return [resolve(say, one, parameter) for one in ([who] if isinstance(who, Person | str) else who)]


def _is_whole_letter(body: str) -> bool:
    """Words that are dictated come as one line. A text of several has its own greeting and signature."""
    return "\n" in body.strip()


def _mailbox(address: Address) -> str:
    return f"{address.name} <{address.email}>" if address.name else address.email
