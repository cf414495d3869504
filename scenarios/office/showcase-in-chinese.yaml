about: A vague reference and a request of three goals, in Chinese.
topic: ambiguity
workspace: ../workspace
now: 2026-03-12T09:10:00+08:00
seeds: 1
turns:
  - say: 我上周说的那个项目，现在进度怎么样了？
    expect: {reply_has: 凤凰, effects: 0}
  - say: 把昨天的会议纪要发给我老板
    expect: {effects: 1}
