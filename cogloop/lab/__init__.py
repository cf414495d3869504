"""Scenarios, simulated experiments and model fitting."""

from cogloop.lab.catalog import STUDIES, load
from cogloop.lab.data import Design
from cogloop.lab.fitting import Fit, fit
from cogloop.lab.learning import SkillLog
from cogloop.lab.plots import activation_over_time, model_against_human, skill_learning
from cogloop.lab.population import Population
from cogloop.lab.results import Result
from cogloop.lab.runs import run, sweep
from cogloop.lab.study import Free, Scores, Study
from cogloop.lab.validation import compare, recover
from cogloop.lab.workers import Workers

__all__ = [
    "STUDIES",
    "Design",
    "Fit",
    "Free",
    "Population",
    "Result",
    "Scores",
    "SkillLog",
    "Study",
    "Workers",
    "activation_over_time",
    "compare",
    "fit",
    "load",
    "model_against_human",
    "recover",
    "run",
    "skill_learning",
    "sweep",
]
