"""Files of retrieval models from the Hugging Face hub, without a long wait when it cannot be reached."""

import hashlib
import logging
import os
import time
from pathlib import Path

from cogloop.errors import CogloopError

PATIENCE_SECONDS = 5.0
"""How long the hub may take to answer a first small request. HF_HUB_ETAG_TIMEOUT raises it, to at most 30."""
RETRY_SECONDS = 3600.0
"""After the hub has kept one process waiting in vain, no process asks it for this long."""

log = logging.getLogger(__name__)


class HubUnreachable(CogloopError):
    """The hub does not answer."""


def model_file(model: str, name: str) -> Path:
    """A file of a model that is a folder or a hub repository. One that is on this machine opens no socket."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        return folder / name if (folder / name).exists() else folder / Path(name).name
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(model, name), str):
        return Path(cached)
    reach_hub(model)
    if name.endswith((".safetensors", ".onnx")):
        log.warning("Downloading the model %s. This happens once.", model)
    return Path(hf_hub_download(model, name))  # which draws a progress bar at a terminal


def cache_folder() -> Path:
    """Where converted models are kept: outside every home, so that all homes share them."""
    from cogloop.models.specs import models_folder

    return models_folder() / "retrieval"


def reach_hub(model: str) -> None:
    """Raise `HubUnreachable` within seconds, where the hub's own client would retry for minutes."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError

    url = hf_hub_url(model, "config.json")
    mark = cache_folder() / f"unreachable-{hashlib.sha256(constants.ENDPOINT.encode()).hexdigest()[:12]}"
    silent = f"the hub did not answer, and is tried again after an hour or when you delete {mark}"
    if mark.exists() and 0 <= time.time() - mark.stat().st_mtime < RETRY_SECONDS:
        raise HubUnreachable(silent)
    patience = min(float(os.environ.get("HF_HUB_ETAG_TIMEOUT") or PATIENCE_SECONDS), 30.0)
    start = time.monotonic()
    try:
        get_hf_file_metadata(url, timeout=patience)
    except HfHubHTTPError:
        return  # it answers, and the download will say what is wrong
    except Exception as error:  # the hub's client lets the errors of its HTTP library through
        if time.monotonic() - start < patience / 2:  # a quick refusal costs nothing to meet again
            raise HubUnreachable(f"the hub cannot be reached: {error}") from error
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()
        raise HubUnreachable(silent) from error
