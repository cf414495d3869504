about: A skill runs past its timeout, and another takes over.
topic: backtracking
skills:
  ask_archive: {seconds: 600, timeout: 30}
  ask_mirror: {cost: 2, returns: found}
turns:
  - goals: [{goal: find the record, ways: [ask_archive, ask_mirror]}]
    expect: {value: found}
