"""Finding a study: a bundled one by its name, or a user's own by its file."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import cloudpickle

from cogloop.errors import InputError
from cogloop.lab.study import Study, check_names
from cogloop.skills.usercode import load_module

STUDIES = (
    "paired_associates",
    "fan_effect",
    "alphabet_arithmetic",
    "probability_matching",
    "building_sticks",
    "child_addition",
    "free_recall",
    "iowa_gambling",
    "forgetting_curve",
    "spacing",
    "stroop",
    "simon",
    "task_switching",
    "recent_probes",
    "tower_of_london",
)


def load(study: Study | str | Path, agents: bool = False) -> Study:
    """A name from `STUDIES`, or a Python file that sets `study`. The file is run, like any script.

    With `agents`, a study that has a fast path is run on the cycle instead: it is the file's `on_agents`.
    """
    if isinstance(study, Study):
        return study
    if Path(study).suffix == ".py":
        module = run_user_file(Path(study).resolve())
    else:
        if study not in STUDIES and (Path(study).is_file() or Path(f"{study}.py").is_file()):
            raise InputError(
                f"{study} is no study. Name a .py file that sets `study = Study(name, simulate, CSV, ...)`;"
                " examples/study has one to copy."
            )
        check_names([str(study)], STUDIES, "study")
        module = import_module(f"cogloop.lab.studies.{study}")
    found = (agents and getattr(module, "on_agents", None)) or getattr(module, "study", None)
    if not isinstance(found, Study):
        raise InputError(f"{study} must set a variable `study = Study(...)`.")
    return found


def run_user_file(path: Path) -> ModuleType:
    module = load_module(path)
    for loaded in list(sys.modules.values()):  # a worker elsewhere has no copy of the files in this folder
        file = getattr(loaded, "__dict__", {}).get("__file__")
        if file and Path(file).parent == path.parent and sys.modules.get(loaded.__name__) is loaded:
            cloudpickle.register_pickle_by_value(loaded)
    return module
