about: The only way fails three times, and is not tried a fourth.
topic: loops
skills:
  start_engine: {fails: 1}
turns:
  - goals: [{goal: start the engine, ways: [start_engine]}]
    expect: {status: failed, skills: [start_engine, start_engine, start_engine], reply_has: gave up}
