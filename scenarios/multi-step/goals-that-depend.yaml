about: Goals run in the order of their dependencies, and pass their values on.
topic: multi-step
skills:
  weigh: {returns: 1200}
  price: {takes: {grams: int}, returns: 9}
  stamp: {takes: {postage: int}, sets: {postage: $postage}}
turns:
  - goals:
      - {goal: stamp the parcel, after: postage, ways: [{call: stamp, with: {postage: $postage}}], priority: 5}
      - {goal: price it, name: postage, after: weight, ways: [{call: price, with: {grams: $weight}}]}
      - {goal: weigh it, name: weight, ways: [weigh]}
    expect: {skills: [weigh, price, stamp], world: {postage: 9}}
