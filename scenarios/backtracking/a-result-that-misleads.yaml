about: A call succeeds, but its result is not what the step expects.
topic: backtracking
skills:
  quick_download: {returns: corrupt, expect: intact}
  slow_download: {returns: intact, expect: intact, cost: 3}
turns:
  - goals: [{goal: fetch the archive, ways: [quick_download, slow_download]}]
    expect: {value: intact, path: [rules, surprise, rules]}
