about: Three steps, each with two skills that fail 30% of the time. Without re-planning this is a fixed chain.
topic: backtracking
seeds: 200
pass_rate: 0.97  # the true rate is above 0.99; this leaves room for the luck of 200 seeds
skills:
  fetch: {gives: fetched, fails: 0.3}
  fetch_from_mirror: {gives: fetched, fails: 0.3, cost: 2}
  convert: {needs: fetched, gives: converted, fails: 0.3}
  convert_slowly: {needs: fetched, gives: converted, fails: 0.3, cost: 2}
  render: {needs: converted, gives: rendered, fails: 0.3}
  render_plainly: {needs: converted, gives: rendered, fails: 0.3, cost: 2}
turns:
  - goals: [{goal: render the map, conditions: rendered}]
    expect: {status: done}
