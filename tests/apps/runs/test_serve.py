"""Against real `cogloop serve` processes on loopback."""

import json
import socket
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from benchmarks import serving
from cogloop import InputError, Memory, limits

pytestmark = pytest.mark.extra

SHOP = f"{Path(__file__).with_name('shop.py')}:agent"
WORKSPACE = Path(__file__).parents[3] / "scenarios" / "workspace"
COUNCIL = """
members:
  - {name: keen, verdict: refund, confidence: 0.9, reason: it is broken}
"""


@contextmanager
def served(home, *options):
    import httpx

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COGLOOP_EMBEDDINGS", "none")
        server = serving.Server(home, *map(str, options))
    headers = {"Authorization": f"Bearer {server.token}"}
    client = httpx.Client(base_url=f"http://{server.address}", headers=headers, timeout=60, trust_env=False)
    with closing(server), client:
        client.token, client.home = server.token, home
        yield client


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with served(tmp_path_factory.mktemp("home"), "--agent", SHOP) as client:
        yield client


def start(api, request, **more):
    return api.post("/runs", json={"request": request, **more}).json()


def events(lines):
    return (json.loads(line[6:]) for line in lines if line.startswith('data: {"run"'))


def test_a_question_is_answered_and_an_effect_approved_each_at_its_own_door(api):
    asked = start(api, "refund order 2")
    run = f"/runs/{asked['run']}"
    assert asked["question"]["options"] == ["north", "south"]
    assert api.post(f"{run}/approve", json={"approved": True}).status_code == 409
    assert api.post(f"{run}/answer", json={"answer": "purple"}).status_code == 422
    approval = api.post(f"{run}/answer", json={"answer": "south"}).json()["question"]
    assert api.post(f"{run}/answer", json={"answer": "yes"}).status_code == 409
    assert (
        api.post(f"{run}/approve", json={"approved": True, "tick": asked["question"]["tick"]}).status_code
        == 409
    )
    done = api.post(f"{run}/approve", json={"approved": True, "tick": approval["tick"]}).json()
    assert (done["status"], done["value"]["number"]) == ("done", 2)
    assert api.post(f"{run}/approve", json={"approved": True}).status_code == 409
    assert (api.home / "ledger").read_text().count("paid 2") == 1

    from cogloop.apps.server.shapes import Standing

    assert Standing(**done).effects == [
        {"type": "refund", "arguments": {"order": {"$": "Order", "number": 2}}}
    ]
    assert "North or south?" in api.get(f"{run}/report").text
    assert 'cogloop_skill_calls_total{skill="refund"}' in api.get("/metrics").text


def test_a_refused_effect_does_not_happen(api):
    run = start(api, "refund order 9")["run"]
    refused = api.post(f"/runs/{run}/approve", json={"approved": False}).json()
    assert (refused["status"], refused["effects"]) == ("declined", [])


def test_a_run_outlasts_its_client_and_streams_as_it_goes(api):
    import httpx

    with pytest.raises(httpx.ReadTimeout):
        api.post("/runs", json={"request": "refund order 3", "conversation": "gone"}, timeout=0.5)
    while not (
        found := api.get("/runs", params={"conversation": "gone", "status": "running"}).json()["runs"]
    ):
        pass
    run = f"/runs/{found[0]['run']}"
    assert api.post(f"{run}/resume").status_code == 409
    with api.stream("GET", f"{run}/events") as response:
        seen = []
        for event in events(response.iter_lines()):
            seen.append(event)
            if event["kind"] == "call":
                (api.home / "go").touch()
    assert seen[-1]["data"]["status"] == "asked"
    assert list(events(api.get(f"{run}/events", headers={"Last-Event-ID": "3"}).iter_lines())) == seen[3:]


def test_a_killed_server_loses_no_run(home):
    with served(home, "--agent", SHOP) as api:
        waiting = start(api, "refund order 7")["run"]
        response = api.post("/runs", json={"request": "refund order 3", "wait": False})
        assert (response.status_code, response.json()["status"]) == (202, "running")
    (home / "go").touch()
    with served(home, "--agent", SHOP, "--yes") as api:
        (cut_off,) = api.get("/runs", params={"status": "paused"}).json()["runs"]
        assert api.post(f"/runs/{cut_off['run']}/resume").json()["status"] == "done"
        assert api.post(f"/runs/{waiting}/approve", json={"approved": True}).json()["status"] == "done"
    assert (home / "ledger").read_text() == "paid 3\npaid 7\n"


def test_a_skill_that_exits_does_not_end_the_server(api):
    assert "can be resumed" in start(api, "refund order 5")["detail"]
    assert api.get("/runs", params={"limit": 1}).json()["runs"][0]["status"] == "paused"


def test_every_route_but_health_and_the_description_needs_the_token(api):
    wrong = {"Authorization": "Bearer " + "x" * 43}
    paths = api.get("/openapi.json", headers=wrong).json()["paths"]
    for path, methods in paths.items():
        for method, operation in methods.items():
            status = api.request(method, path, headers=wrong).status_code
            assert (status, "security" in operation) == ((200, False) if path == "/health" else (401, True))
    assert len(paths) == 14
    assert api.get("/runs", headers={"Authorization": ""}).status_code == 401
    assert api.get("/runs", auth=("anyone", api.token)).status_code == 200
    assert api.post("/runs", json={"request": "hello"}, auth=("anyone", api.token)).status_code == 401


def test_an_oversized_body_is_refused_whether_or_not_it_says_its_length(api):
    body = b" " * (limits.HTTP_BODY_BYTES + 1)
    assert [api.post("/runs", content=content).status_code for content in (body, iter([body]))] == [413, 413]


def test_broken_json_is_reported_with_its_place(api):
    response = api.post("/runs", content=b'{"request" "a"}', headers={"Content-Type": "application/json"})
    assert "not JSON at character 12" in response.json()["detail"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff",
        b"[" * 9999,
        b'{"request": " "}',
        b'{"request": "\\ud800"}',
        b'{"text": "a"}',
    ],
)
def test_a_bad_body_is_explained(api, body):
    response = api.post("/runs", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code in (400, 422)
    assert isinstance(response.json()["detail"], str)


def test_what_does_not_exist_is_not_found(api):
    assert {api.get(f"/runs/absent{tail}").status_code for tail in ("", "/events", "/report")} == {404}
    assert api.post("/runs/absent/resume").status_code == 404
    assert api.post("/councils/absent/decide", json={"case": "a"}).status_code == 404


def test_memory_is_recalled(api):
    Memory(api.home, embedder=None).remember("The spare key is under the blue pot.", id="key")
    assert api.post("/memory/recall", json={"query": "spare key", "k": 1}).json()["results"][0]["id"] == "key"


def test_a_council_decides_and_its_votes_are_in_the_report(api):
    (api.home / "councils").mkdir()
    (file := api.home / "councils" / "returns.yaml").write_text(COUNCIL)
    assert api.get("/councils").json() == {"councils": ["returns"]}
    decided = api.post("/councils/returns/decide", json={"case": "It came in pieces"}).json()
    assert (decided["decision"], decided["votes"][0]["member"]) == ("refund", "keen")
    assert "it is broken" in api.get(f"/runs/{decided['run']}/report").text.partition('id="votes"')[2]
    file.write_text(COUNCIL.replace("refund", "repair"))
    assert (
        api.post("/councils/returns/decide", json={"case": {"text": "Again"}}).json()["decision"] == "repair"
    )


def test_one_clients_pronoun_never_means_what_another_named(home):
    with served(home, "--workspace", WORKSPACE, "--now", "2026-03-12T09:10:00+08:00") as api:
        start(api, "Who is Margaret?", conversation="a")
        start(api, "Who is Margaret?")
        asked = "What is her phone number?"
        for other in ({"conversation": "b"}, {}):
            assert "0141" not in start(api, asked, **other)["reply"]
        assert "0141" in start(api, asked, conversation="a")["reply"]


def test_a_made_up_token_is_private_and_kept_and_a_weak_one_is_refused(tmp_path, monkeypatch):
    from cogloop.apps.server.gate import token_of
    from cogloop.store.database import Database

    monkeypatch.delenv("COGLOOP_TOKEN", raising=False)
    assert token_of(Database(tmp_path)) == token_of(Database(tmp_path))
    assert (tmp_path / "serve.token").stat().st_mode & 0o077 == 0
    monkeypatch.setenv("COGLOOP_TOKEN", "")
    with pytest.raises(InputError, match="16 or more"):
        token_of(Database(tmp_path))


def test_a_port_in_use_is_named(cogloop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cogloop("serve", "--port", taken.getsockname()[1])
    assert (result.returncode, "Try another --port" in result.stderr) == (1, True)


def test_concurrent_clients_get_their_own_runs():
    figures = serving.measure(clients=20, requests=200)
    assert figures["requests"] == 200
    assert [figures[n] for n in ("server_errors", "refused", "mixed_up", "lost", "effects_not_once")] == [
        0
    ] * 5
