"""From a spec such as `openai://NAME?timeout=30` to a model."""

import math
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from cogloop.errors import InputError
from cogloop.models.cache import CompletionCache
from cogloop.models.chat import Backend
from cogloop.models.model import Budget, Model
from cogloop.store.database import Database

_SHARED = {
    "timeout": float,
    "calls": int,
    "tokens": int,
    "trusted": int,
    "context": int,
    "max_tokens": int,
    "tools": int,
    "think": int,
}
_OPTIONS: dict[str, dict[str, type]] = {
    "openai": {**_SHARED, "retries": int},
    "llamacpp": {**_SHARED, "retries": int},
    "local": {**_SHARED, "threads": int, "gpu_layers": int},
}
_ABOVE_ZERO = ("timeout", "threads", "context", "max_tokens")
_SWITCHES = ("trusted", "tools", "think")


def models_folder() -> Path:
    """Where `cogloop models pull` puts files, and where `local://` looks for a bare name."""
    return Path(os.environ.get("COGLOOP_MODELS") or user_cache_path("cogloop") / "models").expanduser()


def open_model(spec: str | Model, database: Database | None = None) -> Model:
    """Nothing is loaded or contacted until the first call. Completions are cached in `database`."""
    if isinstance(spec, Model):
        return spec
    address, _, query = str(spec).partition("?")
    scheme, _, target = address.partition("://")
    if scheme not in _OPTIONS or not (target or scheme == "llamacpp"):
        raise InputError(
            f"{address!r} is not a model spec. Use openai://NAME, local://FILE.gguf or llamacpp."
        )
    options = dict(_option(scheme, setting) for setting in query.split("&") if setting)
    budget = Budget(options.pop("calls", None), options.pop("tokens", None))
    cache = CompletionCache(database) if database else None
    trusted, max_tokens = options.pop("trusted", False), options.pop("max_tokens", None)
    backend = _backend(scheme, target, options)
    return Model(backend, cache=cache, budget=budget, trusted=trusted, max_tokens=max_tokens)


def open_models(specs: str | Model | Iterable[str | Model], database: Database | None = None) -> list[Model]:
    return [open_model(spec, database) for spec in ([specs] if isinstance(specs, str | Model) else specs)]


def _option(scheme: str, setting: str) -> tuple[str, Any]:
    name, _, text = setting.partition("=")
    if name not in _OPTIONS[scheme]:
        raise InputError(f"{scheme} models have no option {name!r}, only {', '.join(_OPTIONS[scheme])}.")
    try:
        value = _OPTIONS[scheme][name](text)
    except ValueError:
        value = math.nan
    if not 0 <= value < 2**31 or (value == 0 and name in _ABOVE_ZERO):
        wanted = "0 or 1" if name in _SWITCHES else "a positive number"
        raise InputError(f"The model option {name} takes {wanted}, not {text!r}.")
    return name, bool(value) if name in _SWITCHES else value


def _backend(scheme: str, target: str, options: dict[str, Any]) -> Backend:
    from cogloop.models.local import LocalBackend
    from cogloop.models.server import ServerBackend

    if scheme == "local":
        return LocalBackend(_gguf_file(target), **options)
    if scheme == "openai":
        url = os.environ.get("OPENAI_BASE_URL") or None
        return ServerBackend(f"openai://{target}", target, url, "OPENAI_API_KEY", **options)
    url = f"http://{target}/v1" if target else os.environ.get("LLAMACPP_BASE_URL")
    return ServerBackend("llamacpp", None, url or "http://127.0.0.1:8080/v1", "LLAMA_API_KEY", **options)


def _gguf_file(name: str) -> Path:
    for path in (Path(name).expanduser(), models_folder() / name):
        if path.is_file():
            return path.absolute()
    raise InputError(
        f"There is no model file {name}, here or in {models_folder()}. See `cogloop models pull`."
    )
