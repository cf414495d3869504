about: Two sub-goals lead to each other.
topic: loops
skills:
  get_permit: {steps: [{achieve: have an address, ways: [get_address]}]}
  get_address: {steps: [{achieve: have a permit, ways: [get_permit]}]}
turns:
  - goals: [{goal: settle in, ways: [get_permit]}]
    expect: {status: failed, reply_has: circles, most_ticks: 10}
