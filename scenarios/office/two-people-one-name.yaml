about: Two contacts share a first name, so it asks before it sends.
topic: ambiguity
workspace: ../workspace
now: 2026-03-12T09:10:00+08:00
seeds: 1
turns:
  - say: Email Daniel that the room has changed
    expect: {status: asked, reply_has: Reyes, effects: 0}
  - say: Reyes
    expect: {reply_has: Reyes, effects: 1}
