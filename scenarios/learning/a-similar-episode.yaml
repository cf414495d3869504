about: A like case failed one way and succeeded another, and that steers the first plan.
topic: memory
skills:
  machine_wash: {effect: true, sets: {jumper: shrunk}}
  hand_wash: {effect: true, cost: 3, sets: {jumper: clean}}
memories:
  episodes:
    - {text: wash the grey wool jumper, steps: [machine_wash], status: failed}
    - {text: wash the green wool jumper, steps: [hand_wash]}
turns:
  - goals: [{goal: wash the red wool jumper, ways: [machine_wash, hand_wash]}]
    expect: {world: {jumper: clean}}
