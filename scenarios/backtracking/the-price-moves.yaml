about: The world changes between looking and acting, so it looks again.
topic: backtracking
world: {fare: 80}
skills:
  check_fare: {returns: $fare, seconds: 5}
  buy_ticket: {takes: {price: int}, effect: true, works_if: {fare: $price}, error: changed, sets: {paid: $price}}
turns:
  - goals: [{goal: buy a ticket, ways: [[check_fare, {call: buy_ticket, with: {price: $check_fare}}]]}]
    meanwhile: [{after: 5, world: {fare: 95}}]
    expect: {skills: [check_fare, buy_ticket, check_fare, buy_ticket], effects: 1, world: {paid: 95}}
