about: A long plan meets the run's budget.
topic: loops
limits: {ticks: 3}
skills: {dig: {}}
turns:
  - goals: [{goal: dig a tunnel, ways: [[dig, dig, dig, dig, dig]]}]
    expect: {status: failed, most_ticks: 3, path: [rules, budget]}
