"""How the full home was written, by the release that stored format 1: `python -m tests.homes.full.make FOLDER`.

It is kept as the record of what the home holds, and reaches into that release's modules, so it runs only with
that release first on the path. FOLDER/home, ledger.txt and seen.json were then copied to `stored`, and never
change. FOLDER's path is in the home, so it must say nothing about the machine.
"""

import json
import os
import signal
import sys
import traceback
from datetime import date, timedelta
from pathlib import Path
from unittest import mock

from cogloop import Agent, Goal, Limits, Memory, Percept, ScriptedModel, SimulatedClock, load_prompt, plan
from cogloop.plan import Ref, call, op
from cogloop.skills.councils import load_council
from tests.homes.full import exports
from tests.homes.full.endpoint import CHAT, EMBEDDINGS, endpoint
from tests.homes.full.exports import office
from tests.homes.full.shop import NOW, Binding, Shop

FOLDER = Path(sys.argv[1])
HOME = FOLDER / "home"
KEPT_FILES = {
    "prompts/judge.ai.yaml": "---\ninput: [standard, result]\n---\nuser: 'Be stern. {{result}} {{standard}}'\n",
    "prompts/motto.ai.yaml": "---\nparameters: {temperature: 0}\n---\nuser: Give a motto for a press.\n",
    "prompts/slogan.ai.yaml": "---\nshouldThink: first\n---\nuser: Give a slogan.\n",
    "councils/rush.yaml": "labels: [rush, wait]\nthreshold: 0.9\nmembers:\n"
    "  - {name: clerk, verdict: wait, confidence: 0.6}\n",
    "serve.token": "the-token-of-an-example-home",
}
SWEEP = [
    "lab",
    "sweep",
    "forgetting_curve",
    "--vary",
    "decay=0.3,0.5",
    "--processes",
    "0",
    "--participants",
    "4",
]


def die(*_, **__):
    os.kill(os.getpid(), signal.SIGKILL)


def name(label, run):
    with (FOLDER / "names.txt").open("a", encoding="utf-8") as file:
        file.write(f"{run} {label}\n")
    return run


def apart(action, *arguments, killed=False):
    """Do it in a process of its own, as a user's commands are."""
    if (child := os.fork()) == 0:
        try:
            action(*arguments)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == (-signal.SIGKILL if killed else 0), arguments


def approving(fatal=None, **options):
    return Shop(FOLDER, fatal).agent(approve=lambda _: True, **options)


def old_cycles():
    for days, times in ((400, 1), (90, 1), (60, 4)):
        agent = approving(at=NOW - timedelta(days=days), without=["learning"])
        for _ in range(times):
            agent.run(Goal(f"the chore of {days} days ago", ways=[call("measure", crate=days)]))


def ended_runs():
    agent = approving()
    name("printed", agent.run(call("print_job", job=call("find_job", number=7))).run)
    name("paid", agent.run(call("pay", amount=1)).run)
    name("retried", agent.run(call("call_mill")).run)
    name("failed", agent.run(call("jam")).run)
    name("declined", agent.run("sing me a song").run)
    name("percept", agent.run(Percept("reading", data={"celsius": 31})).run)
    name("annotated", agent.run(call("annotate")).run)
    name("cached", agent.run(call("annotate")).run)
    hurried = approving(limits=Limits(ticks=2))
    name("stopped", hurried.run(plan.Do([call("measure", crate=crate) for crate in range(5)])).run)
    name("no model", approving(models=[ScriptedModel()]).run("is crate 2 too bulky").run)
    name("timed out", agent.run(call("wire", amount=500)).run)
    run = name("rolled back", agent.run(plan.Do([call("pay", amount=2), call("pay", amount=3)])).run)
    agent.rollback(run)


def waiting_runs():
    shop = Shop(FOLDER)
    agent = shop.agent()
    asked = agent.run(call("print_job", job=call("find_job", number=8)))
    name("approval", asked.run)
    name("forked", agent.fork(asked.run, asked.ticks))
    name("refused", agent.resume(agent.run(call("pay", amount=4)).run, False).run)
    name("unstorable", agent.run(call("oil", press=call("open_press"))).run)
    name("half stored", agent.run(call("bill", charge=call("make_charge"))).run)
    name("choice", agent.run(call("pick_ink")).run)
    name("open", agent.run(plan.Ask("What is the title?")).run)
    name("missing", agent.run("weigh the crate").run)
    name("workflow approval", agent.run(shop.binding.goal(Binding())).run)
    agent.step(name("workflow stepped", agent.start(shop.binding.goal(Binding()))))
    name("delegated approval", agent.run(call("store", request="reserve shelf 5")).run)
    name("delegated", agent.resume(agent.run(call("store", request="reserve shelf 6")).run, "yes").run)
    ways = [call("weigh", crate=9), call("measure", crate=9)]
    sized = agent.run(Goal("size crate 9", ways=ways))
    name("forked to avoid", agent.fork(sized.run, 0, avoid=sized.skills))
    goals = [
        Goal("weigh", ways=[call("weigh", crate=3)], name="weight", verify=op("gt", Ref("result"), 0)),
        Goal("pay", ways=[call("pay", amount=Ref("weight"))], after=["weight"], deadline=NOW + timedelta(9)),
    ]
    name("goals", agent.run(goals).run)
    sizes = plan.ForEach(plan.Value([1, 2, 3]), call("measure", crate=Ref("item")), parallel=True)
    steps = [
        plan.Let("sizes", sizes),
        plan.Let("large", plan.Select(Ref("sizes"), where=op("gt", Ref("item"), 3))),
        plan.Let("price", plan.Achieve("price it", [plan.Get(call("find_job", number=9), "number")])),
        plan.Parallel([call("measure", crate=4), plan.Choose(plan.Value([1]), "Which?", "None.")]),
        plan.If(
            op("any", Ref("large")),
            call("pay", amount=op("sum", Ref("large"))),
            plan.Refuse(plan.Value("No.")),
        ),
    ]
    name("every node", agent.start(plan.Do(steps)))


def killed_run(label, fatal, request):
    agent = approving(fatal)
    agent.resume(name(label, agent.start(request)))


def killed_rollback():
    agent = approving("refund 12")
    payments = plan.Do([call("pay", amount=amount) for amount in (11, 12, 13)])
    agent.rollback(name("killed in a rollback", agent.run(payments).run))


def habits():
    model = ScriptedModel("weigh(crate=21)", "measure(crate=23)", otherwise="cannot()")
    agent = approving(models=[model])
    name("by a model", agent.run("how heavy is crate 21").run)
    agent.correct(agent.run("how bulky is crate 23").run)
    agent = approving()
    agent.run("stamp crate 24")
    agent.teach("put box 25 on the scales", call("weigh", crate=25))
    agent.teach("balance box 25", call("weigh", crate=25))
    agent.teach("量一下箱子25", call("measure", crate=25))
    agent.teach("size up box 26", call("weigh", crate=26))
    agent.correct(agent.run("size up box 27").run, call("find_job", number=27))
    agent.teach("settle invoice 28", call("pay", amount=28))
    agent = Shop(FOLDER).agent()
    agent.resume(agent.run("settle invoice 29").run, False)
    for _ in range(2):
        agent.run("how heavy is crate 30")
        agent.run("量一下箱子30")


def memories():
    memory = Memory(HOME, clock=SimulatedClock(NOW), embedder=None)
    memory.import_records(
        {"id": f"m{number}", "text": text, "at": "2026-04-15T10:00+08:00", "speaker": speaker}
        | {"thread": "studio", "room": "bindery"}
        for number, (speaker, text) in enumerate(
            [
                ("Bo", "How is the guillotine?"),
                ("Ana", "Its blade cracked last week."),
                ("Ana", "刀片已经换好了。"),
            ]
        )
    )
    memory.strengthen("m1")
    memory.entities.add("Zhou Lan", "person", ["周岚"])
    memory.facts.tell("Zhou Lan", "speaks", "Chinese", several=True, since=date(2020, 1, 1))
    memory.facts.tell("Zhou Lan", "speaks", "Norwegian", several=True, source="mail", confidence=0.8)
    memory.facts.tell("Zhou Lan", "locker", "12", since=date(2025, 1, 1), until=date(2025, 6, 1))
    memory.facts.tell("Zhou Lan", "bicycle", "red", since=date(2025, 1, 1))
    memory.facts.retract("Zhou Lan", "bicycle")


def office_changes():
    helper = office(FOLDER, approve=lambda _: True)
    for label, turn in {
        "told": "remember that my parking space is 41",
        "corrected": "remember that my parking space is 58",
        "boss": "my boss is Ben Roper",
        "routine": "whenever I say 'wrap up', email Ben that the press is clean and show my calendar for tomorrow",
        "Chinese routine": "以后我说“收工”，就给周岚发邮件说今天的活干完了",
        "answered": "how much does a poster cost?",
        "summed": "add up the costs",
        "listed": "what is on Wednesday?",
        "sent": "send the price list to Sam Ink",
        "booked": "book 45 minutes with Sam Vellum on Thursday at 9am",
        "moved": "move the mill tour to Friday at 1pm",
        "cancelled": "cancel the stock audit",
        "moved once": "move tomorrow's choir practice to 7pm",
        "undone": "email Ben that the van is here",
        "secret": "remember that the safe combination is 90417",
        "secret asked": "what is the safe combination?",
    }.items():
        run = name(label, helper.chat(turn).run)
        if label == "undone":
            helper.rollback(run)


def office_waiting():
    for label, request in {
        "mail": "email Ben that the ink is late",
        "Chinese mail": "给周岚发邮件说纸到了",
        "attachment": "send the price list to Ben",
        "reply": "reply to Ben's typeface email saying Caslon is fine",
        "forward": "forward the paper quotation email to Ben",
        "booking": "book 30 minutes with Ben tomorrow at 3pm",
        "move": "move the proofing session to Wednesday at 4pm",
        "cancel": "cancel the dentist",
        "which Sam": "email Sam that the plates are ready",
        "what to say": "email Ben",
    }.items():
        name(label, office(FOLDER).chat(request).run)
    helper = office(FOLDER)
    helper.chat("email Ben that the glue is dry and email Sam Ink that the boards are cut")
    name("second of two", helper.chat("yes").run)


def killed_in_office(label, request, target, smtp=""):
    os.environ["COGLOOP_SMTP"] = smtp
    helper = office(FOLDER, approve=lambda _: True)
    with mock.patch(target, die):
        helper.resume(name(label, helper.start(request)))


def delivered():
    os.environ["COGLOOP_SMTP"] = "smtp://mail.invalid"
    with mock.patch("cogloop.office.smtp.Server.deliver"):
        name(
            "delivered", office(FOLDER, approve=lambda _: True).chat("email Ben that the lamp is mended").run
        )


def killed_import():
    office(FOLDER, "club", progress=lambda done, total, source: source == "rules.md" and die())


def typed_lines():
    from cogloop.apps.repl import TypedLines
    from cogloop.store.database import Database

    for line in ("/help", "a line about marbling", "一行关于装订的话", "the safe combination again"):
        TypedLines(Database(HOME)).store_string(line)


def councils():
    council = load_council("rush", HOME, clock=SimulatedClock(NOW))
    for case in ({"text": "wedding cards", "copies": 80}, "menus"):
        council.decide(case)
    council.feedback(council.waiting()[-1].number, "rush")
    agent = Agent([council], home=HOME, clock=SimulatedClock(NOW), without=["learning"])
    name("voted", agent.run('rush "posters"').run)


def thinking():
    prompt = load_prompt(
        HOME / "prompts" / "slogan.ai.yaml", models=[ScriptedModel("Short is best.", "Print!")]
    )
    name("thought", Agent([prompt], home=HOME, clock=SimulatedClock(NOW)).run(call("slogan")).run)


def command(*arguments):
    from cogloop.apps.cli import main

    try:
        main([*arguments, "--home", str(HOME), "--now", NOW.isoformat()])
    except SystemExit as stop:
        assert not stop.code


def killed_sweep():
    from cogloop.lab.checkpoint import Checkpoint

    add = Checkpoint.add
    with mock.patch.object(Checkpoint, "add", lambda *arguments: (add(*arguments), die())):
        command(*SWEEP)


def with_endpoint():
    with endpoint("Ink before noon."):
        load_prompt(HOME / "prompts" / "motto.ai.yaml", models=[CHAT], home=HOME)()
        command("memory", "recall", "guillotine", "--peek", "--embeddings", EMBEDDINGS)


def look():
    """Write down what the release itself reads from the home. A copy is read, so that the log stays unmerged."""
    import shutil

    shutil.copytree(HOME, FOLDER / "copy" / "home")
    agent, helper = Shop(FOLDER / "copy").agent(), office(FOLDER / "copy", "../exports")
    names = dict(line.split(" ", 1) for line in (FOLDER / "names.txt").read_text("utf-8").splitlines())
    runs = {}
    for run in agent.journal.runs():
        found = helper.outcome(run)
        runs[names.get(run, run)] = {
            "run": run,
            "status": found.status,
            "question": found.question and found.question.kind,
            "reply": found.reply,
            "skills": found.skills,
            "effects": [effect.skill for effect in found.effects],
            "events": " ".join(event.kind for event in found.trace),
        }
    skills = {skill: agent.procedural.estimate(skill).mean for skill in agent.procedural.skills()}
    seen = {"runs": runs, "skills": skills, "memory": list(agent.memory.export())}
    (FOLDER / "seen.json").write_text(json.dumps(seen, ensure_ascii=False, indent=1) + "\n", "utf-8")


def make():
    os.environ["COGLOOP_EMBEDDINGS"] = "none"
    exports.write(FOLDER)
    for path, text in KEPT_FILES.items():
        (HOME / path).parent.mkdir(parents=True, exist_ok=True)
        (HOME / path).write_text(text, "utf-8")
    for action in (old_cycles, ended_runs, habits, memories, office_changes, typed_lines, councils, thinking):
        apart(action)
    apart(command, "memory", "forget", "safe combination", "--yes")
    apart(command, "memory", "sleep")
    apart(lambda: approving().run("how heavy is crate 31"))
    for action in (waiting_runs, office_waiting, delivered):
        apart(action)
    for label, request, target, smtp in (
        (
            "killed writing a mail",
            "email Ben that the roller is worn",
            "cogloop.office.outbox.write_whole",
            "",
        ),
        (
            "killed after a mail",
            "email Ben that the type is sorted",
            "cogloop.office.workspace.Workspace.outbox_changed",
            "",
        ),
        (
            "killed delivering",
            "email Ben that the rent is paid",
            "cogloop.office.smtp.Server.deliver",
            "smtp://mail.invalid",
        ),
        ("killed booking", "book an hour with Ben on Friday at 9am", "cogloop.office.diary.write_whole", ""),
    ):
        apart(killed_in_office, label, request, target, smtp, killed=True)
    apart(killed_import, killed=True)
    apart(killed_sweep, killed=True)
    apart(with_endpoint)
    apart(command, "memory", "facts")  # it ends in good order, so that only the kills below are in the log
    for label, fatal, request in (
        ("killed in a read", "weigh 14", plan.Do([call("pay", amount=10), call("weigh", crate=14)])),
        ("killed in an effect", "pay 15", call("pay", amount=15)),
        ("killed in an idempotent effect", "stamp 16", call("stamp", crate=16)),
        ("killed in an effect that can tell", "post 17", call("post", crate=17)),
    ):
        apart(killed_run, label, fatal, request, killed=True)
    apart(killed_rollback, killed=True)
    apart(look)


if __name__ == "__main__":
    make()
