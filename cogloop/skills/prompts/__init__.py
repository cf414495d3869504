"""Prompt files: a NAME.ai.yaml file is a function with typed inputs, a dialogue and a typed result."""

from cogloop.skills.prompts.package import pack
from cogloop.skills.prompts.prompt import Prompt, load_prompt, own_prompt
from cogloop.skills.prompts.source import PromptError

__all__ = ["Prompt", "PromptError", "load_prompt", "own_prompt", "pack"]
