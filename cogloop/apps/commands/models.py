"""`cogloop models`: download and list local language models."""

from pathlib import Path
from typing import Any

import click

from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import progress_bar, say, say_json, say_table
from cogloop.models.pull import pull, pulled, size_of


@click.group()
def command() -> None:
    """Download local language models. They are kept in COGLOOP_MODELS, or the platform's cache folder."""


@command.command("pull")
@click.argument("repository")
@click.argument("file", required=False)
@click.option("--precision", help="Such as q4_0, q4_k_m or f16. By default q8_0, or the only one there is.")
@common_options
def pull_model(common: Common, repository: str, file: str | None, precision: str | None) -> None:
    """Get a GGUF file from a Hugging Face REPOSITORY. SmolLM's safetensors are converted."""
    with progress_bar("Converting") as advance:
        path = pull(repository, file, precision, advance)
    if common.json:
        say_json(_describe(path))
    else:
        say(f"Saved {path}\nUse it with --model local://{path.name}")


@command.command("list")
@common_options
def list_models(common: Common) -> None:
    """Show the models that have been pulled."""
    models = [_describe(path) for path in pulled()]
    if common.json:
        for model in models:
            say_json(model)
    elif models:
        say_table(["spec", "MB"], [(model["spec"], round(model["bytes"] / 1e6)) for model in models])
    else:
        say("No models yet. Try: cogloop models pull HuggingFaceTB/SmolLM2-1.7B-Instruct")


def _describe(path: Path) -> dict[str, Any]:
    return {"spec": f"local://{path.name}", "path": str(path), "bytes": size_of(path)}
