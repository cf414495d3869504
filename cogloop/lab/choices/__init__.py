"""Choices, trial by trial: predicting them, and fitting, checking and comparing models of them."""

from cogloop.lab.choices.architecture import ARCHITECTURE
from cogloop.lab.choices.checks import check, compare, recover
from cogloop.lab.choices.fitted import MODELS, ChoiceFit, fit, load_fit
from cogloop.lab.choices.model import ChoiceModel, Chooser, chances_of
from cogloop.lab.choices.sitter import Sitter, sit
from cogloop.lab.choices.tasks import TASKS
from cogloop.lab.choices.trials import ChoiceTask, Trials, read_trials
from cogloop.lab.choices.world import Schedule

__all__ = [
    "ARCHITECTURE", "MODELS", "TASKS", "ChoiceFit", "ChoiceModel", "ChoiceTask", "Chooser", "Schedule", "Sitter",
    "Trials", "chances_of", "check", "compare", "fit", "load_fit", "read_trials", "recover", "sit",
]  # fmt: skip
