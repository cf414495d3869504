"""Getting a GGUF file from the Hugging Face hub.

Beside each file stands `NAME.source`, which says where it came from, since many repositories use one name.
"""

import filecmp
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from cogloop.errors import CogloopError, InputError, require
from cogloop.models.convert import PRECISIONS, convert, family
from cogloop.models.specs import models_folder

Progress = Callable[[int, int], object]

DEFAULT_PRECISION = "q8_0"
_DESCRIPTIONS = ["config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja"]
_SHARD = re.compile(r"-(\d{5})-of-(\d{5})(?=\.gguf$)", re.IGNORECASE)
_NO_MODEL = re.compile(r"mmproj|imatrix", re.IGNORECASE)  # an image encoder, and statistics for quantising


def pull(
    repository: str,
    file: str | None = None,
    precision: str | None = None,
    progress: Progress = lambda *_: None,
) -> Path:
    """Put a model in the models folder, unless it is there already. Without `file`, one is chosen or made."""
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError

    repository, precision = repository.rstrip("/"), precision and precision.lower()
    if file and not file.lower().endswith(".gguf"):
        raise InputError(f"{file} is not a GGUF file.")
    if precision and not re.fullmatch(r"\w+", precision):
        raise InputError(f"A precision looks like q4_0 or q4_k_m, not like {precision!r}.")
    try:
        return _named_file(repository, file) if file else _by_precision(repository, precision, progress)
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


def pulled() -> list[Path]:
    """The models in the models folder. One that is split over several files is opened by its first."""
    return [
        path for path in sorted(models_folder().glob("*.gguf")) if path.is_file() and _is_first(path.name)
    ]


def size_of(model: Path) -> int:
    """In bytes, with all its parts."""
    parts = [model.with_name(name) for name in _parts(model.name)]
    return sum(part.stat().st_size for part in parts if part.is_file())


def choose_file(files: list[str], precision: str | None) -> str | None:
    """The model of that precision. With none asked for, the default or the only one. None if there is none."""
    ggufs = [name for name in files if name.lower().endswith(".gguf")]
    models = [name for name in ggufs if _is_first(name) and not _NO_MODEL.search(Path(name).name)]
    wanted = [name for name in models if _has_precision(name, precision or DEFAULT_PRECISION)]
    if len(wanted) == 1 or (len(models) == 1 and precision is None):
        return (wanted or models)[0]
    if models:
        lacking = "" if wanted else f"There is no {precision or DEFAULT_PRECISION} file. "
        raise InputError(f"{lacking}Name one of these after the repository: {', '.join(wanted or models)}.")
    return None


def _by_precision(repository: str, asked: str | None, progress: Progress) -> Path:
    from huggingface_hub import hf_hub_download, model_info, snapshot_download

    precision = asked or DEFAULT_PRECISION
    source = f"{repository} {precision}"
    target = _place(f"{repository.rpartition('/')[2]}-{precision}.gguf", source)
    if target.is_file():
        return target
    file = choose_file([entry.rfilename for entry in model_info(repository).siblings], asked)
    if file and (_SHARD.search(file) or not _has_precision(file, precision)):
        return _named_file(repository, file)
    if file:
        return _save(target, source, _linking(Path(hf_hub_download(repository, file))))
    if precision not in PRECISIONS:
        raise InputError(
            f"{repository} has no GGUF file, and can be converted only to {', '.join(PRECISIONS)}."
        )
    require("gguf", "local")
    family(Path(snapshot_download(repository, allow_patterns=_DESCRIPTIONS)))
    folder = Path(snapshot_download(repository, allow_patterns=[*_DESCRIPTIONS, "model*.safetensors"]))
    return _save(target, source, lambda partial: convert(folder, partial, precision, progress))


def _named_file(repository: str, file: str) -> Path:
    """llama.cpp finds the parts of a split model by their names. The first is saved last, as the sign of all."""
    from huggingface_hub import hf_hub_download

    files = _parts(file)
    source = f"{repository} {files[0]}"
    target = _place(Path(files[0]).name, source)
    if target.is_file() and _source(target) == source:
        return target
    downloads = [Path(hf_hub_download(repository, name)) for name in files]
    if target.is_file() and not filecmp.cmp(target, downloads[0], shallow=False):
        target = _qualified(target.name, source)
    for name, download in reversed(list(zip(_parts(target.name), downloads, strict=True))):
        _save(target.with_name(name), source, _linking(download))
    return target


def _place(name: str, source: str) -> Path:
    """The plain name, unless a file from elsewhere has it."""
    plain, qualified = models_folder() / name, _qualified(name, source)
    is_taken = plain.is_file() and _source(plain) not in (None, source)
    return qualified if is_taken or (qualified.is_file() and _source(qualified) == source) else plain


def _qualified(name: str, source: str) -> Path:
    repository, _, file = source.partition(" ")
    return models_folder() / "--".join([*repository.split("/"), *file.split("/")[:-1], name])


def _source(path: Path) -> str | None:
    note = path.with_name(f"{path.name}.source")
    return note.read_text("utf-8") if note.is_file() else None


def _save(target: Path, source: str, write: Callable[[Path], object]) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_suffix(f".{os.getpid()}.partial")
    try:
        write(partial)
        target.with_name(f"{target.name}.source").write_text(source, "utf-8")
        return partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _linking(download: Path) -> Callable[[Path], None]:
    def link(target: Path) -> None:
        try:
            target.hardlink_to(download.resolve())
        except OSError:  # another disk
            shutil.copyfile(download, target)

    return link


def _parts(name: str) -> list[str]:
    shard = _SHARD.search(name)
    if shard is None:
        return [name]
    return [_SHARD.sub(f"-{number:05}-of-{shard[2]}", name) for number in range(1, int(shard[2]) + 1)]


def _is_first(name: str) -> bool:
    shard = _SHARD.search(name)
    return shard is None or int(shard[1]) == 1


def _has_precision(name: str, precision: str) -> bool:
    """As a whole word: bf16 is not f16, and q4_0_4_4 is not q4_0."""
    return re.search(rf"(?<![a-z0-9]){precision}(?!\w)", name.lower()) is not None
