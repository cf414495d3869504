import json
from types import SimpleNamespace

import pytest

from cogloop.errors import InputError
from cogloop.models.pull import choose_file, pull, pulled
from cogloop.models.specs import open_model


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Repositories, as names with lists of files. Each file holds its own address."""
    repositories = {}

    def download(repository, file):
        path = tmp_path / "hub" / repository / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{repository}/{file}")
        return path

    def describe(repository):
        return SimpleNamespace(
            siblings=[SimpleNamespace(rfilename=name) for name in repositories[repository]]
        )

    monkeypatch.setenv("COGLOOP_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    monkeypatch.setattr("huggingface_hub.model_info", describe)
    return repositories


def test_files_of_one_name_are_kept_apart_and_fetched_once(hub, monkeypatch):
    hub |= {"x/m": ["m.Q8_0.gguf"], "y/m": ["m.Q8_0.gguf"]}
    asked = [("x/m", "net.gguf"), ("y/m", "net.gguf"), ("y/m", "old/net.gguf"), ("x/m", None), ("y/m", None)]
    paths = [pull(*arguments) for arguments in asked]
    assert [path.read_text() for path in paths] == [f"{name}/{file or 'm.Q8_0.gguf'}" for name, file in asked]
    monkeypatch.setattr("huggingface_hub.hf_hub_download", None)
    assert [pull(*arguments) for arguments in asked] == paths


def test_a_file_of_unknown_origin_is_neither_trusted_nor_replaced(hub, tmp_path):
    mine = tmp_path / "models" / "net.gguf"
    mine.parent.mkdir()
    mine.write_text("mine")
    assert (pull("x/m", "net.gguf").read_text(), mine.read_text()) == ("x/m/net.gguf", "mine")


def test_a_file_is_never_saved_under_a_precision_that_it_lacks(hub):
    hub["x/m"] = ["m-Q3_K_S.gguf", "mmproj-m-Q8_0.gguf"]
    assert pull("x/m").name == "m-Q3_K_S.gguf"
    with pytest.raises(InputError, match=r"no q8_0 file.*m-Q3_K_S"):
        pull("x/m", precision="q8_0")
    assert choose_file(["m-BF16.gguf", "m-F16.gguf"], "f16") == "m-F16.gguf"
    assert choose_file(["m-Q4_0_8_8.gguf", "m-Q4_0.gguf"], "q4_0") == "m-Q4_0.gguf"


def test_a_split_model_comes_whole(hub):
    hub["x/m"] = [f"Q8_0/m-Q8_0-0000{number}-of-00003.gguf" for number in (1, 2, 3)]
    first = pull("x/m")
    assert [path.read_text() for path in sorted(first.parent.glob("*.gguf"))] == [
        f"x/m/{n}" for n in hub["x/m"]
    ]
    assert pulled() == [first]


def test_a_file_is_chosen_by_precision_and_never_at_random():
    files = ["README.md", "m-Q8_0.gguf", "m-Q4_K_M.gguf"]
    assert choose_file(files, "q8_0") == "m-Q8_0.gguf"
    assert choose_file(["model.safetensors"], "q8_0") is None
    with pytest.raises(InputError, match="m-Q4_K_M"):
        choose_file(files, "f16")


def test_pulled_models_are_listed_and_found_by_name(cogloop, tmp_path, monkeypatch):
    monkeypatch.setenv("COGLOOP_MODELS", str(tmp_path))
    assert "No models yet" in cogloop("models", "list").stdout
    (tmp_path / "m-q8_0.gguf").write_bytes(b"GGUF")
    spec = json.loads(cogloop("models", "list", "--json").stdout)["spec"]
    assert open_model(spec).name == "local://m-q8_0.gguf"
    assert spec in cogloop("models", "pull", "owner/m").stdout
    assert cogloop("models", "pull", "not a/valid/name").returncode == 2
