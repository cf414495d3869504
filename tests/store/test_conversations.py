from cogloop.store.database import Database


def test_a_conversation_gives_its_latest_runs_oldest_first_and_each_once(tmp_path):
    conversations = Database(tmp_path).conversations
    for run in ["c", "a", "b", "a"]:
        conversations.append("desk", run)
    again = Database(tmp_path).conversations
    assert again.runs("desk", 10) == ["c", "a", "b"]
    assert again.runs("desk", 2) == ["a", "b"]
    assert again.runs("desk", 0) == again.runs("other", 10) == []


def test_names_that_differ_at_all_are_kept_apart():
    names = ["", "a", "A", "a ", "a\0b", "a\0c", "%", "1", "1.0", "x\udce9", "x\\udce9", "'; --", "客户"]
    conversations = Database().conversations
    for number, name in enumerate(names):
        conversations.append(name, str(number))
    assert [conversations.runs(name, 5) for name in names] == [[str(n)] for n in range(len(names))]
