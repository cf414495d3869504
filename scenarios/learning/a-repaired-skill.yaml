about: Old failures fade, so a skill that was given up is tried again, and kept.
topic: learning
world: {lift: broken}
skills:
  take_lift: {works_if: {lift: working}}
  take_stairs: {cost: 3}
turns:
  - goals: &climb [{goal: reach the top floor, ways: [take_lift, take_stairs]}]
  - {goals: *climb, wait: 86400, world: {lift: working}, expect: {skills: [take_stairs]}}
  - {goals: *climb, wait: 5184000, repeat: 2, expect: {skills: [take_lift]}}
