"""Getting a GGUF file from the Hugging Face hub."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from cogloop.errors import CogloopError, InputError, require
from cogloop.models.convert import convert, family
from cogloop.models.specs import models_folder

Progress = Callable[[int, int], object]

_DESCRIPTIONS = ["config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja"]


def pull(
    repository: str, file: str | None = None, precision: str = "q8_0", progress: Progress = lambda *_: None
) -> Path:
    """Put a model in the models folder, unless it is there already. Without `file`, one is chosen or made."""
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError

    name = Path(file).name if file else f"{repository.rstrip('/').rpartition('/')[2]}-{precision}.gguf"
    if not name.lower().endswith(".gguf"):
        raise InputError(f"{name} is not a GGUF file.")
    target = models_folder() / name
    if target.is_file():
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_suffix(f".{os.getpid()}.partial")
    try:
        _fetch(repository, file, precision, partial, progress)
        return partial.replace(target)
    except HFValidationError:
        raise InputError(f"{repository!r} is not a repository's name, which looks like OWNER/NAME.") from None
    except HfHubHTTPError as error:
        if error.response.status_code in (401, 403, 404):
            raise InputError(
                f"The hub has no {file or 'model'} in {repository}, or it needs HF_TOKEN."
            ) from None
        raise CogloopError(f"Cannot download {repository}: HTTP {error.response.status_code}.") from error
    except CogloopError:
        raise
    except Exception as error:  # the hub's client lets the errors of its HTTP library through
        raise CogloopError(f"Cannot get {repository}: {' '.join(str(error).split())[:300]}") from error
    finally:
        partial.unlink(missing_ok=True)


def choose_file(files: list[str], precision: str) -> str | None:
    """The GGUF file of that precision, or the only one; None if there is none at all."""
    ggufs = [name for name in files if name.lower().endswith(".gguf")]
    wanted = [name for name in ggufs if name.lower().endswith(f"{precision}.gguf")] or ggufs
    if len(wanted) > 1:
        raise InputError(f"Name one of these files after the repository: {', '.join(wanted)}.")
    return next(iter(wanted), None)


def _fetch(repository: str, file: str | None, precision: str, target: Path, progress: Progress) -> None:
    from huggingface_hub import hf_hub_download, model_info, snapshot_download

    file = file or choose_file([entry.rfilename for entry in model_info(repository).siblings], precision)
    if file:
        downloaded = Path(hf_hub_download(repository, file)).resolve()
        try:
            target.hardlink_to(downloaded)
        except OSError:  # another disk
            shutil.copyfile(downloaded, target)
        return
    require("gguf", "local")
    family(Path(snapshot_download(repository, allow_patterns=_DESCRIPTIONS)))
    folder = snapshot_download(repository, allow_patterns=[*_DESCRIPTIONS, "model*.safetensors"])
    convert(Path(folder), target, precision, progress)
