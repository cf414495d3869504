about: What was asked and told before decides which document goes to whom, and the weekly report recalls the sending.
topic: ambiguity
workspace: ../workspace
now: 2026-03-12T09:10:00+08:00
seeds: 1
turns:
  - say: That project I mentioned last week, how is it going now?
    expect: {reply_has: [Phoenix, best guess], effects: 0, model_calls: 0}
  - say: Remember that I report to Margaret Okafor
    expect: {reply_has: Margaret, effects: 0, model_calls: 0}
  - say: Send yesterday's document about the project to my manager
    expect: {reply_has: [margaret, Phoenix], effects: 1, model_calls: 0}
  - say: Draft my weekly report
    expect: {reply_has: [For Margaret Okafor, Phoenix, Send yesterday's document], effects: 0, model_calls: 0}
