about: A vague reference is weighed against mail and calendar, and a request of three goals sends one mail.
topic: ambiguity
workspace: ../workspace
now: 2026-03-12T09:10:00+08:00
seeds: 1
turns:
  - say: That project I mentioned last week, how is it going now?
    expect: {reply_has: [Phoenix, best guess], effects: 0, model_calls: 0}
  - say: Send yesterday's meeting minutes to my boss
    expect: {reply_has: Margaret, effects: 1, model_calls: 0}
