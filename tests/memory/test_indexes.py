"""One contract, for exact search and for Chroma."""

import shutil

import numpy as np
import pytest

from cogloop.memory import Memory
from cogloop.memory.indexes import ChromaIndex, IndexBusy, NumpyIndex
from cogloop.models.embeddings import OnnxEmbedder, unit


@pytest.fixture(params=["numpy", pytest.param("chroma", marks=pytest.mark.extra)])
def kind(request):
    return request.param


@pytest.fixture
def index(kind, tmp_path):
    index = NumpyIndex() if kind == "numpy" else ChromaIndex(tmp_path)
    yield index
    index.close()


def by_meaning(memory, query="hound"):
    return [found.episode.id for found in memory.recall(query)]


def filled(home, embedder, kind):
    memory = Memory(home, embedder=embedder, index=kind)
    memory.remember("dog barks", id="dog")
    memory.remember("tax return", id="tax")
    assert by_meaning(memory) == ["dog"]
    return memory


def test_an_index_adds_finds_removes_and_erases(index):
    vectors, keys = unit(np.random.default_rng(0).normal(size=(60, 8))), np.arange(60) << 30
    codes = np.rint(127 * vectors).astype(np.int8)
    assert len(index.nearest(vectors[0], 3)[0]) == 0
    index.add(keys[:40], codes[:40])
    index.add(keys[40:], codes[40:])
    index.remove(keys[:1])
    found, cosines = index.nearest(vectors[0], 5)
    expected = np.argsort(-vectors @ vectors[0])[1:6]
    nearest = np.argsort(-cosines)[:5]
    assert found[nearest].tolist() == keys[expected].tolist()
    assert cosines[nearest] == pytest.approx(vectors[expected] @ vectors[0], abs=0.01)
    assert sorted(index.keys()) == sorted(index.nearest(vectors[0], 100)[0]) == keys[1:].tolist()
    index.erase()
    index.add(keys[:1], np.array([[1, 0, 0]], np.int8))
    assert index.keys().tolist() == [0]


@pytest.mark.parametrize(
    "change", [{"name": "other", "size": 64}, {"name": "other", "salt": "x"}, {"salt": "x"}, {"size": 64}]
)
def test_a_changed_model_is_noticed_whatever_its_name_and_dimension(tmp_path, hashing, kind, change):
    filled(tmp_path, hashing(), kind).close()
    with Memory(tmp_path, embedder=hashing(**change), index=kind) as memory:
        (found,) = memory.recall("hound")
        assert (found.episode.id, found.similarity) == ("dog", pytest.approx(0.5**0.5, abs=1e-4))


def test_an_episode_is_embedded_once_and_only_when_a_recall_needs_it(tmp_path, hashing, kind):
    filled(tmp_path, hashing(), kind).close()
    with Memory(tmp_path, embedder=hashing(), index=kind) as memory:
        memory.record("run", "walk dog")
        assert memory.similar("walk")
        assert memory.embedder.seen == []
        assert set(by_meaning(memory)) == {"dog", "run"}
        assert "dog barks" not in memory.embedder.seen


def test_a_stale_index_catches_up(tmp_path, hashing, kind):
    with filled(tmp_path, hashing(), kind) as memory, Memory(tmp_path, embedder=hashing()) as other:
        other.remember("dog sleeps", id="new")
        assert set(by_meaning(memory)) == {"dog", "new"}
        other.episodes.remove([other.database.episodes.find("dog")[0]])
        assert by_meaning(memory) == ["new"]


def test_forget_leaves_no_vector_behind(tmp_path, hashing, kind):
    vector = hashing().embed(["dog barks"])[0].tobytes()
    with filled(tmp_path, hashing(), kind) as memory:
        memory.forget("barks")
        assert not any(vector in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
        assert (by_meaning(memory), by_meaning(memory, "tax")) == ([], ["tax"])


def test_without_a_model_it_says_so_once_and_searches_full_text(tmp_path, caplog):
    with Memory(tmp_path / "home", embedder=OnnxEmbedder(str(tmp_path))) as memory:
        memory.remember("dog barks", id="dog")
        assert by_meaning(memory, "dog") == by_meaning(memory, "barking") == ["dog"]
    assert caplog.text.count("full text only") == 1


@pytest.mark.extra
@pytest.mark.parametrize("harm", ["deleted", "damaged", "foreign"])
def test_a_lost_chroma_index_is_rebuilt(tmp_path, hashing, harm):
    home = tmp_path / "home"
    filled(home, hashing(), "chroma").close()
    if harm == "damaged":
        next(home.rglob("chroma.sqlite3")).write_bytes(b"rubbish" * 1000)
    else:
        shutil.rmtree(home / "chroma")
    if harm == "foreign":
        filled(tmp_path / "other", hashing(size=64), "chroma").close()
        shutil.copytree(tmp_path / "other" / "chroma", home / "chroma")
    with Memory(home, embedder=hashing(), index="chroma") as memory:
        assert by_meaning(memory) == ["dog"]


@pytest.mark.extra
def test_a_second_user_of_chroma_falls_back_to_exact_search(tmp_path, hashing, caplog):
    with filled(tmp_path, hashing(), "chroma"), filled(tmp_path, hashing(), "chroma") as second:
        assert "exact search" in caplog.text
        with pytest.raises(IndexBusy, match="forget again"):
            second.forget("barks")


@pytest.mark.extra
def test_chroma_works_without_a_home(hashing):
    with filled(None, hashing(), "chroma"), filled(None, hashing(size=64), "chroma") as second:
        assert by_meaning(second) == ["dog"]


@pytest.mark.extra
def test_chroma_works_beside_a_client_of_the_programs_own(hashing):
    import chromadb

    own = chromadb.EphemeralClient(chromadb.Settings(anonymized_telemetry=False, allow_reset=True))
    with filled(None, hashing(), "chroma") as memory:
        assert by_meaning(memory) == ["dog"]
    assert own.create_collection("mine").count() == 0
    own.close()
