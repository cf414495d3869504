about: A corrected fact replaces the old one.
topic: memory
workspace: ../workspace
now: 2026-03-12T09:10:00+08:00
seeds: 1
turns:
  - say: Remember that my desk is K-41
  - {say: Remember that my desk is K-77, wait: 86400}
  - say: Which desk is mine?
    expect: {reply_has: K-77, reply_lacks: K-41}
