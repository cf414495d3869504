about: Means-ends analysis over preconditions.
topic: multi-step
skills:
  walk_to_box: {gives: at box}
  push_box: {needs: at box, gives: box under bananas}
  climb: {needs: [at box, box under bananas], gives: on box}
  grasp: {needs: on box, gives: has bananas}
turns:
  - goals: [{goal: get the bananas, conditions: has bananas}]
    expect: {skills: [walk_to_box, push_box, climb, grasp], most_ticks: 4}
