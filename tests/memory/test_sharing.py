import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from cogloop.memory import Memory

WRITER = """
import sys
from cogloop.memory import Memory

home, name = sys.argv[1:]
with Memory(home) as memory:
    for n in range(10):
        memory.import_records([{"id": f"{name}{n}", "text": f"note {name}{n}", "at": "2025-01-01"}])
        memory.record(f"run {name}{n}", f"task {name}{n}")
        memory.facts.tell("shared", "count", f"{name}{n}")
        assert memory.recall(f"{name}{n}", kind="message")[0].episode.id == f"{name}{n}"
        if n == 7:
            memory.sleep()
            memory.forget(memory.remember(f"passing thought of {name}").id)
"""


def test_four_processes_write_one_new_home_with_no_error_and_no_loss(tmp_path):
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, name], stderr=subprocess.PIPE, text=True)
        for name in "wxyz"
    ]
    assert [(writer.communicate()[1], writer.returncode) for writer in writers] == [("", 0)] * 4
    with Memory(tmp_path) as memory:
        assert (len(memory.episodes), len(memory.facts.history()), len(memory.facts.find())) == (80, 40, 1)


def test_threads_share_one_memory(hashing):
    def work(number):
        memory.record(str(number), f"task t{number}")
        return memory.recall(f"t{number}")[0].episode.id

    with Memory(embedder=hashing()) as memory, ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(40))) == list(map(str, range(40)))


def test_the_first_recall_does_not_hold_up_a_thread_that_is_writing(monkeypatch):
    """That thread has the database, which the recall is waiting for."""
    with ThreadPoolExecutor(1) as writer, Memory() as memory:
        passages, reads = memory.database.passages, []
        removals = passages.removals

        def read_beside_a_writer():
            reads.append(writer.submit(lambda: memory.database).result(timeout=30))
            return removals()

        monkeypatch.setattr(passages, "removals", read_beside_a_writer)
        assert memory.recall("anything") == [] and reads
