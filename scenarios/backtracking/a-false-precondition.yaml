about: A precondition is checked before the call, so the skill is never run.
topic: backtracking
world: {wind: gale}
skills:
  fly_drone: {when: {wind: calm}, effect: true}
  send_courier: {cost: 6, effect: true}
turns:
  - goals: [{goal: deliver the sample, ways: [fly_drone, send_courier]}]
    expect: {skills: [send_courier]}
