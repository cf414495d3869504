about: The call keeps succeeding, and the goal is still not met.
topic: loops
skills:
  check_status: {returns: pending}
turns:
  - goals: [{goal: see it approved, ways: [check_status], result: approved}]
    expect: {status: failed, reply_has: added nothing, most_ticks: 4}
