"""Runs a Python file that the user has named: a study, an agent, a council's member or a prompt's import."""

import hashlib
import os
import sys
from pathlib import Path
from types import ModuleType


def run_file(file: str | Path, *, name: str = "", source: str | None = None) -> ModuleType:
    """The file as a new module. `source` is for one that is not on disk. What it raises is not caught."""
    name = name or "cogloop_user_" + hashlib.sha256(os.fsencode(file)).hexdigest()[:12]
    code = compile(Path(file).read_bytes() if source is None else source, file, "exec", dont_inherit=True)
    module = sys.modules[name] = ModuleType(name)  # dataclasses and type hints look their module up
    module.__file__ = str(file)
    try:
        exec(code, vars(module))
    except BaseException:
        sys.modules.pop(name, None)
        raise
    return module
