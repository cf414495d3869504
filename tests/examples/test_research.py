import threading

from examples.research import research


def test_copies_are_merged_and_a_different_figure_is_kept(capsys):
    assert research.main(["How much rainfall do green roofs retain?"]) == 0
    answer = capsys.readouterr().out
    assert (answer.count("61%"), answer.count("55%")) == (1, 1)
    assert "saturated.” [1][2][3]" in answer
    assert "[1] papers/green-roof-trial.md" in answer
    assert "Weeding" not in answer


def test_a_denial_is_no_duplicate_and_an_unreadable_file_is_named(tmp_path):
    (tmp_path / "a.txt").write_text("The bridge is safe.\n\nThe bridge is not safe.\n\nthe  BRIDGE is safe")
    (tmp_path / "b.docx").write_bytes(b"PK\3\4 broken")
    reply = research.agent().run(research.research("Is the bridge safe?", [tmp_path])).reply
    assert reply.count("“") == 2
    assert "b.docx" in reply


def test_folders_are_searched_at_the_same_time(tmp_path, monkeypatch):
    together, scan = threading.Barrier(3, timeout=20), research.read_documents
    monkeypatch.setattr(research, "read_documents", lambda *arguments: (together.wait(), scan(*arguments))[1])
    folders = [tmp_path / name for name in "abc"]
    for folder in folders:
        folder.mkdir()
        (folder / "note.md").write_text("Otters hold hands.")
    assert research.agent().run(research.research("otters", folders)).sources == [
        f"{n}/note.md" for n in "abc"
    ]


def test_it_says_when_it_finds_nothing_or_a_folder_is_missing(capsys, tmp_path):
    assert research.main(["Who insures the roofs against meteorites?"]) == 0
    assert "None of" in capsys.readouterr().out
    assert research.main(["roofs", str(tmp_path / "absent")]) == 2
