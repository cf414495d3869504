"""Scenarios, simulated experiments and model fitting."""

from cogloop.lab import choices
from cogloop.lab.catalog import STUDIES, load
from cogloop.lab.data import Design
from cogloop.lab.fitting import Fit, fit
from cogloop.lab.learning import SkillLog
from cogloop.lab.participants.participant import Mind, Participant, ParticipantProfile
from cogloop.lab.plots import (
    activation_over_time,
    learning_curve,
    model_against_human,
    skill_learning,
    timeline,
)
from cogloop.lab.population import Population
from cogloop.lab.results import Result
from cogloop.lab.runs import run, sweep
from cogloop.lab.study import Free, Scores, Study
from cogloop.lab.validation import compare, recover
from cogloop.lab.workers import Workers
from cogloop.lab.worlds.learner import Learner
from cogloop.lab.worlds.playing import play
from cogloop.lab.worlds.world import World

__all__ = [
    "STUDIES",
    "Design",
    "Fit",
    "Free",
    "Learner",
    "Mind",
    "Participant",
    "ParticipantProfile",
    "Population",
    "Result",
    "Scores",
    "SkillLog",
    "Study",
    "Workers",
    "World",
    "activation_over_time",
    "choices",
    "compare",
    "fit",
    "learning_curve",
    "load",
    "model_against_human",
    "play",
    "recover",
    "run",
    "skill_learning",
    "sweep",
    "timeline",
]
