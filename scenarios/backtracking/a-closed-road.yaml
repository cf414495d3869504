about: The cheap route fails halfway, and the finished first step is not repeated.
topic: backtracking
world: {bridge: closed}
skills:
  load_van: {gives: loaded, effect: true}
  cross_bridge: {needs: loaded, gives: delivered, works_if: {bridge: open}}
  take_ferry: {needs: loaded, gives: delivered, cost: 4}
turns:
  - goals: [{goal: deliver, conditions: delivered}]
    expect: {skills: [load_van, cross_bridge, take_ferry], path: [search, surprise, search], effects: 1}
