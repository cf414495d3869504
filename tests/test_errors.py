import shlex
import sys

import pytest

from cogloop.errors import CogloopError, require


def test_a_missing_extra_gives_a_command_that_works_from_any_folder():
    with pytest.raises(CogloopError) as raised:
        require("a_module_that_is_absent", "lab")
    command = shlex.split(str(raised.value).partition("Run: ")[2])
    assert command == [sys.executable, "-m", "pip", "install", "cogloop[lab]"]
