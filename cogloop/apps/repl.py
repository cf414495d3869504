"""The dialogue in a terminal. Files are read on another thread, so that the prompt is there at once."""

import threading
from collections.abc import AsyncGenerator, Iterable, Sequence
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.history import History
from prompt_toolkit.patch_stdout import patch_stdout

from cogloop.apps.completion import LineCompleter
from cogloop.apps.dialogue import LEAVING, Dialogue, Turn, is_command
from cogloop.apps.terminal import console, printable, say, warn
from cogloop.errors import CogloopError
from cogloop.models.media import Media
from cogloop.store.database import Database
from cogloop.text.encoding import storable

HISTORY_LINES = 1000
_LAST_BATCH_SECONDS = 10.0
_FAREWELLS = (*LEAVING, "exit", "quit", "退出")
_AFTER_IMPORT = ("/memory", "/skills", "/files")


class TypedLines(History):
    """It keeps no copy and reads the home for each prompt, so a line that any process forgets is gone here too."""

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._table = database.typed_lines

    async def load(self) -> AsyncGenerator[str, None]:
        for line in self.load_history_strings():
            yield line

    def load_history_strings(self) -> Iterable[str]:
        return self._table.latest()

    def get_strings(self) -> list[str]:
        return self._table.latest()[::-1]

    def append_string(self, string: str) -> None:
        self.store_string(string)

    def store_string(self, string: str) -> None:
        self._table.add(storable(string), HISTORY_LINES)


class _Stopped(Exception):
    pass


class Import:
    """One reading of the files, in the background. With `embeds`, their embedding follows, while turns go on."""

    def __init__(self, dialogue: Dialogue, *, embeds: bool) -> None:
        self._dialogue, self._embeds = dialogue, embeds
        self._embedded: int | None = None
        self._place = (0, "")
        self._stopping = False
        self._ended = threading.Event()
        self.complete = False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def status(self) -> str:
        """Empty once all has ended."""
        if self._embedded is not None:
            return self._dialogue.phrase("embedding", percent=self._embedded)
        percent, source = self._place
        text = self._dialogue.phrase("importing", percent=percent, source=source)
        return "" if self._ended.is_set() else printable(text)

    @property
    def is_reading(self) -> bool:
        return not self._ended.is_set()

    def wait(self) -> None:
        """Until the files are read. Ctrl-C stops it, and keeps what has been read."""
        if self._ended.wait(0.1):
            return
        from rich.text import Text

        try:
            with console(stderr=True).status(Text(self.status)) as spinner:
                while not self._ended.wait(0.1):
                    spinner.update(Text(self.status))
        except KeyboardInterrupt:
            self.stop()
            raise

    def stop(self) -> None:
        self._stopping = True

    def end(self) -> None:
        """Stop, and let a model finish its batch: ONNX Runtime aborts a process that exits in the middle of one."""
        self.stop()
        self._thread.join(_LAST_BATCH_SECONDS)

    def _work(self) -> None:
        try:
            with suppress(_Stopped):
                self._dialogue.read(self._advance)
                self.complete = True
            embed = self._dialogue.background_work() if self._embeds else None
            self._ended.set()
            if embed and not self._stopping:
                embed(self._advance_embedding)
        except _Stopped:
            pass
        except CogloopError as error:
            warn(f"Error: {error}")
        finally:
            self._embedded = None
            self._ended.set()

    def _advance_embedding(self, done: int, total: int) -> None:
        if self._stopping:
            raise _Stopped
        self._embedded = 100 * done // total

    def _advance(self, done: int, total: int, source: str) -> None:
        if self._stopping and source:
            raise _Stopped
        self._place = (100 * done // max(total, 1), source)


class Repl:
    def __init__(self, dialogue: Dialogue, *, lasting: bool = True) -> None:
        """One that is not `lasting` serves a single request, which waits until all is embedded."""
        self._dialogue, self._lasting = dialogue, lasting
        self._import = Import(dialogue, embeds=lasting)
        dialogue.read_files = self._read_again
        self._session: PromptSession[str] = PromptSession(
            "> ",
            history=TypedLines(dialogue.database),
            completer=LineCompleter(
                dialogue.commands, lambda: () if self._import.status else dialogue.names()
            ),
            complete_while_typing=False,
            reserve_space_for_menu=0,
            rprompt=lambda: [("ansibrightblack", "" if self._session.app.is_done else self._status()[:60])],
            refresh_interval=0.3,
        )

    def run(self) -> None:
        dialogue = self._dialogue
        say(dialogue.welcome())
        while (line := self._line()) not in LEAVING:
            if line:
                dialogue.show(self._turn(line))
                say()
        self._import.end()

    def until_answered(self, text: str, media: Sequence[Media] = ()) -> Turn:
        """One request, with the questions that it raises."""
        self._import.wait()
        _ = self._dialogue.agent  # a wrong option is wrong use, and not a failed turn
        self._dialogue.show(turn := self._turn(text, media))
        while turn["status"] == "asked" and (line := self._line()) and line not in LEAVING:
            self._dialogue.show(turn := self._turn(line))
        return turn

    def _status(self) -> str:
        return printable(self._dialogue.sync_status()) or self._import.status

    def _line(self) -> str:
        try:
            with patch_stdout():  # warnings from the import go above the line being typed
                line = storable(self._session.prompt()).strip()
            return LEAVING[0] if line.lower() in _FAREWELLS else line
        except EOFError:
            return LEAVING[0]
        except KeyboardInterrupt:
            if self._import.is_reading:
                self._import.stop()
                say(self._dialogue.phrase("partial"))
            return ""

    def _turn(self, line: str, media: Sequence[Media] = ()) -> Turn:
        dialogue = self._dialogue
        try:
            command = is_command(line)
            if not command or line.lower().startswith(_AFTER_IMPORT):
                self._import.wait()
            if command and not line.lower().startswith("/edit"):
                return dialogue.turn(line)
            if not self._import.complete:
                warn(dialogue.phrase("partial"))
            with console().status(dialogue.phrase("thinking")) as spinner:

                def show(piece: str) -> None:
                    spinner.stop()
                    print(printable(piece), end="", flush=True)

                dialogue.on_text = show
                return dialogue.turn(line, media)
        except KeyboardInterrupt:
            return dialogue.cut_off(dialogue.phrase("stopped"))

    def _read_again(self) -> None:
        self._import.end()
        self._import = Import(self._dialogue, embeds=self._lasting)
        self._import.wait()
