about: The request leaves out a value that nothing can look up, so it asks, and goes on with the answer.
topic: ambiguity
skills:
  water_bed: {description: Water a flower bed., takes: {number: int}, effect: true, sets: {watered: $number}}
turns:
  - say: water a bed
    expect: {status: asked, effects: 0}
  - say: "4"
    expect: {world: {watered: 4}}
