"""Reads the body of a prompt file: a sequence of YAML entries in which keys repeat."""

import re
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import yaml

from cogloop.skills.prompts import inline
from cogloop.skills.prompts.source import FilePlace, Unfinished, compose, construct
from cogloop.skills.prompts.steps import (
    AnswerSlot,
    Block,
    CallStep,
    For,
    IfStep,
    Match,
    ScriptStep,
    Separator,
    While,
)
from cogloop.skills.prompts.templates import Formula, condition, expression, formula

SPEAKERS = ("system", "user", "assistant")

_SEPARATOR = re.compile(r"(?:- +)?(?:---|\*\*\*)\s*(?:#.*)?")
# A chain or a call on a line of its own is not YAML: its arguments may hold ": " and "#".
_CHAIN = re.compile(r"( *(?:- +)?)(->.*?|\$[\w.]+ *(?:\(.*\)|->.*?))(?:\s+#[^\"')]*)?\s*")
_OPENS_TEXT = re.compile(r"( *(?:- +)*)(?:.*: +)?[|>][-+\d]*\s*(?:#.*)?")
_LONGEST_QUOTATION = 200  # unindented lines


@dataclass(frozen=True)
class _Entry:
    """`key: node`, or a bare string with no key. Lines in the node count from `origin`."""

    key: str | None
    node: yaml.Node
    place: FilePlace
    origin: FilePlace


@dataclass(frozen=True)
class BodyReader:
    roles: Collection[str] = ()
    raw: bool = False

    def read(self, lines: list[str], start: FilePlace) -> Block:
        return self._steps(deque(_top_entries(list(_quote_chains(lines)), start)))

    def _steps(self, entries: deque[_Entry]) -> Block:
        steps: list[ScriptStep] = []
        while entries:
            steps += map(_slot_for_ai, self._step(entries.popleft(), entries))
        return tuple(steps)

    def _step(self, entry: _Entry, following: deque[_Entry]) -> Iterator[ScriptStep]:
        key, place = entry.key, entry.place
        if key is None:
            yield from self._bare(entry)
        elif key in SPEAKERS or key in self.roles:
            yield inline.message(key, *_text(entry), self.roles, self.raw)
        elif key == "$if":
            then = self._part("then", entry, following)
            otherwise = (
                self._part("else", entry, following) if following and following[0].key == "else" else ()
            )
            yield IfStep(place, condition(*_text(entry)), then, otherwise)
        elif key == "$while":
            yield While(place, condition(*_text(entry)), self._part("do", entry, following))
        elif key == "$for":
            yield For(place, *_loop(entry), self._part("do", entry, following))
        elif re.match(r"\$match\b", key):
            yield self._match(inline.call(key, place), entry)
        elif key.startswith("$"):
            yield _directive(inline.call(key, place), entry)
        elif key in ("then", "else", "do"):
            raise place.error(f"{key}: must follow {'$for or $while' if key == 'do' else '$if'}.")
        else:
            known = ", ".join([*SPEAKERS, *self.roles])
            raise place.error(
                f"{key!r} is no speaker ({known}) or directive. If this is a message, quote it."
            )

    def _bare(self, entry: _Entry) -> Iterator[ScriptStep]:
        text, place = _text(entry)
        style = getattr(entry.node, "style", None)
        if _SEPARATOR.fullmatch(text):
            yield Separator(place)
        elif text.startswith("->") or (style in (None, "'") and re.match(r"\$[A-Za-z_]", text)):
            yield from inline.chain(text, place)
        else:
            yield inline.message("user", text, place, self.roles, self.raw)

    def _part(self, key: str, owner: _Entry, following: deque[_Entry]) -> Block:
        if not following or following[0].key != key:
            raise owner.place.error(f"{owner.key} needs {key}: after it, at the same indentation.")
        return self._block(following.popleft())

    def _block(self, entry: _Entry) -> Block:
        return self._steps(deque(_entries(entry.node, entry.origin)))

    def _match(self, head: CallStep, entry: _Entry) -> Match:
        cases = list(_entries(entry.node, entry.origin))
        if not cases or any(case.key is None for case in cases) or len(head.positional) > 1:
            raise entry.place.error(
                "write $match(SUBJECT): and, indented below it, PATTERN: STEPS for each case."
            )
        options = {name: bool(value({})) for name, value in head.named.items()}
        for case in [case for case in cases if case.key in ("allMatches", "parallel")]:
            options[str(case.key)] = bool(construct(case.node, case.origin))
            cases.remove(case)
        if unknown := options.keys() - {"allMatches", "parallel"}:
            raise entry.place.unsupported(f"The $match option {min(unknown)}")
        parallel = options.get("parallel", False)
        return Match(
            entry.place,
            head.positional[0] if head.positional else None,
            tuple((inline.pattern(str(c.key), c.place), self._block(c)) for c in cases if c.key != "_"),
            tuple(step for case in cases if case.key == "_" for step in self._block(case)),
            options.get("allMatches", parallel),
            parallel,
        )


def _slot_for_ai(step: ScriptStep) -> ScriptStep:
    if not (isinstance(step, CallStep) and step.name == "$AI"):
        return step
    if step.positional:
        raise step.place.error("$AI takes only parameters, such as temperature: 0.")
    return AnswerSlot(step.place, parameters=step.named)


def _directive(head: CallStep, entry: _Entry) -> CallStep:
    if head.name == "$fn":
        raise head.place.unsupported(
            "JavaScript ($fn:)", "Write the function in a Python file under import:."
        )
    value = construct(entry.node, entry.origin)
    if isinstance(value, dict) and head.name not in ("$ret", "$echo", "$print"):
        named = {str(name): formula(item, head.place) for name, item in value.items()}
        return CallStep(head.place, head.name, head.positional, {**head.named, **named})
    if value is None and not entry.node.value:
        return head
    lone = re.fullmatch(r"(?:\?=|{{) *(\w+) *(?:}})?", str(value))
    positional = (*head.positional, formula(value, head.place))
    return CallStep(head.place, head.name, positional, head.named, variable=lone and lone[1])


def _loop(entry: _Entry) -> tuple[tuple[str, ...], Formula]:
    if isinstance(entry.node, yaml.SequenceNode):
        return ("value",), formula(construct(entry.node, entry.origin), entry.place)
    text, place = _text(entry)
    names = ["value"]
    if found := re.fullmatch(r"\(?\s*(\w+(?:\s*,\s*\w+)?)\s*\)?\s+in\s+(.*)", text, re.DOTALL):
        names, text = re.findall(r"\w+", found[1]), found[2]
    if span := re.fullmatch(r"(-?\w+)\.\.(<?)(-?\w+)", text):
        text = f"range({span[1]}, {span[3]}{'' if span[2] else ' + 1'})"
    return tuple(names), expression(text, place)


def _text(entry: _Entry) -> tuple[str, FilePlace]:
    node = entry.node
    if not isinstance(node, yaml.ScalarNode):
        if entry.key == "system" and isinstance(node, yaml.MappingNode) and not node.flow_style:
            raise entry.place.unsupported("A system message in parts (background, content, notes)")
        raise entry.place.error(
            'text is expected here. Quote it if it starts with {{ or [[, as in "{{name}}".'
        )
    if not node.value and node.style is None:
        raise entry.place.error(f"{entry.key}: has no text. Quote text that starts with #.")
    place = entry.origin.below(node.start_mark.line + (node.style in ("|", ">")))
    return node.value.rstrip("\n"), place


def _entries(node: yaml.Node | None, origin: FilePlace) -> Iterator[_Entry]:
    """The entries of a mapping, a list or a string, which all mean the same."""
    if isinstance(node, yaml.SequenceNode) and not (node.flow_style and _holds_lists(node)):
        for item in node.value:
            yield from _entries(item, origin)
    elif isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            place = origin.below(key.start_mark.line)
            if not isinstance(key, yaml.ScalarNode):
                raise place.error("quote text that starts with {{ or [.")
            yield _Entry(key.value, value, place, origin)
    elif node is not None and node.value:
        yield _Entry(None, node, origin.below(node.start_mark.line), origin)


def _holds_lists(node: yaml.SequenceNode) -> bool:
    return any(isinstance(item, yaml.SequenceNode) for item in node.value)


def _quote_chains(lines: list[str]) -> Iterator[str]:
    """Make YAML strings of chains and separators, leaving the lines of `|` and `>` texts alone."""
    text_indent = None
    for line in lines:
        if text_indent is not None and (not line.strip() or len(line) - len(line.lstrip(" ")) > text_indent):
            yield line
            continue
        opening = _OPENS_TEXT.fullmatch(line)
        text_indent = (
            None if opening is None else len(opening[1]) - (0 if ":" in line else 2 * ("- " in line))
        )
        if _SEPARATOR.fullmatch(line):
            yield "'---'"
        elif (found := _CHAIN.fullmatch(line)) and not re.match(r"\$match\b", found[2]):
            yield "{}'{}'".format(found[1], found[2].replace("'", "''"))
        else:
            yield line


def _top_entries(lines: list[str], start: FilePlace) -> Iterator[_Entry]:
    starts = deque(_entry_starts(lines))
    while starts:
        first = starts.popleft()
        origin = start.below(first)
        for joined in range(_LONGEST_QUOTATION + 1):
            try:
                node = compose("\n".join(lines[first : starts[0] if starts else None]) + "\n", origin)
                break
            except Unfinished:
                if not starts or joined == _LONGEST_QUOTATION:
                    raise
                starts.popleft()
        yield from _entries(node, origin)


def _entry_starts(lines: list[str]) -> Iterator[int]:
    """An entry starts at each unindented line, but for the list that YAML lets follow `do:` unindented."""
    previous, in_list = None, False
    for number, line in enumerate(lines):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if previous is None or line[0] not in " \t":
            opened = re.fullmatch(r"(then|else|do):\s*(#.*)?", previous or "")
            in_list = line.startswith("- ") and (in_list or bool(opened))
            if not in_list:
                yield number
        previous = line
