about: A remembered fact is newer than the profile, and decides who the boss is.
topic: memory
workspace: ../workspace
now: 2026-03-12T09:10:00+08:00
seeds: 1
memories:
  facts:
    - {subject: user, relation: manager, value: Oliver Grant}
turns:
  - say: Send the travel policy to my boss
    expect: {reply_has: Oliver, reply_lacks: Margaret, effects: 1}
