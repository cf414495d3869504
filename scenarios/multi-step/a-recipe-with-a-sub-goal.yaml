about: A recipe takes up a sub-goal mid-run, which finds its own way round a fault.
topic: multi-step
skills:
  kettle: {fails: 1}
  saucepan: {cost: 3}
  steep: {sets: {tea: ready}}
  make_tea:
    steps: [{achieve: heat water, ways: [kettle, saucepan]}, steep]
turns:
  - say: make tea
    expect: {skills: [kettle, saucepan, steep], world: {tea: ready}}
