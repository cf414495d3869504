about: The run pauses before its effect, and goes on without repeating the step before.
topic: multi-step
approve: ask
skills:
  count_stock: {returns: 3}
  reorder: {takes: {left: int}, effect: true}
turns:
  - goals: [{goal: restock, ways: [[count_stock, {call: reorder, with: {left: $count_stock}}]]}]
    expect: {status: asked, effects: 0}
  - say: "yes"
    expect: {skills: [count_stock, reorder], effects: 1}
