"""A cognitive architecture that uses rules first, and a language model only at an impasse."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cogloop import plan
    from cogloop.apps.watching.log import JsonLog
    from cogloop.apps.watching.spans import Spans
    from cogloop.cognition.agent import Agent
    from cogloop.cognition.consulting.writing import Writer
    from cogloop.cognition.council import evaluate_with
    from cogloop.cognition.delegation import delegate
    from cogloop.cognition.evaluation import Appraisal
    from cogloop.cognition.goals import Goal, Percept
    from cogloop.cognition.guards import Limits
    from cogloop.cognition.outcome import Outcome
    from cogloop.cognition.perception import Situation
    from cogloop.cognition.profile import Profile
    from cogloop.cognition.rete import ReteRules
    from cogloop.cognition.workflow import Workflow
    from cogloop.errors import CogloopError, InputError
    from cogloop.language.domain import Domain, Entity
    from cogloop.memory import Memory
    from cogloop.models.chat import ToolCall
    from cogloop.models.media import Media
    from cogloop.models.scripted import ScriptedModel
    from cogloop.models.specs import open_model
    from cogloop.skills.caller import PendingCall
    from cogloop.skills.mcp import McpTools
    from cogloop.skills.prompts import load_prompt
    from cogloop.skills.signals import Declined, NotDone, Refused, Reply, Retryable, Unclear, WorldChanged
    from cogloop.skills.skill import Context, Skill, recipe, skill
    from cogloop.store.clock import Clock, SimulatedClock
    from cogloop.text.times import Conventions

__all__ = [
    "Agent", "Appraisal", "Clock", "CogloopError", "Context", "Conventions", "Declined", "Domain", "Entity",
    "Goal", "InputError", "JsonLog", "Limits", "McpTools", "Media", "Memory", "NotDone", "Outcome",
    "PendingCall", "Percept", "Profile", "Refused", "Reply", "ReteRules", "Retryable", "ScriptedModel",
    "SimulatedClock", "Situation", "Skill", "Spans", "ToolCall", "Unclear", "Workflow", "WorldChanged", "Writer",
    "delegate", "evaluate_with", "load_prompt", "open_model", "plan", "recipe", "skill",
]  # fmt: skip

# Names load on first use, so that importing cogloop costs nothing.
_MODULES = {
    "apps.watching.log": "JsonLog",
    "apps.watching.spans": "Spans",
    "cognition.agent": "Agent",
    "cognition.consulting.writing": "Writer",
    "cognition.council": "evaluate_with",
    "cognition.delegation": "delegate",
    "cognition.evaluation": "Appraisal",
    "cognition.goals": "Goal Percept",
    "cognition.guards": "Limits",
    "cognition.outcome": "Outcome",
    "cognition.perception": "Situation",
    "cognition.profile": "Profile",
    "cognition.rete": "ReteRules",
    "cognition.workflow": "Workflow",
    "errors": "CogloopError InputError",
    "language.domain": "Domain Entity",
    "text.times": "Conventions",
    "memory": "Memory",
    "models.chat": "ToolCall",
    "models.media": "Media",
    "models.scripted": "ScriptedModel",
    "models.specs": "open_model",
    "skills.caller": "PendingCall",
    "skills.mcp": "McpTools",
    "skills.prompts": "load_prompt",
    "skills.signals": "Declined NotDone Refused Reply Retryable Unclear WorldChanged",
    "skills.skill": "Context Skill recipe skill",
    "store.clock": "Clock SimulatedClock",
}


def __getattr__(name: str) -> Any:
    if name == "plan":
        return import_module("cogloop.plan")
    for module, names in _MODULES.items():
        if name in names.split():
            return getattr(import_module(f"cogloop.{module}"), name)
    raise AttributeError(f"module 'cogloop' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
