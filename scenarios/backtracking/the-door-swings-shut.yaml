about: A condition that was brought about is lost, and is brought about again.
topic: backtracking
skills:
  open_door: {gives: door open, effect: true, sets: {door: open}}
  roll_through: {needs: door open, gives: inside, works_if: {door: open}, error: changed, lost: door open}
turns:
  - goals: [{goal: get inside, conditions: inside}]
    meanwhile: [{after: 1, world: {door: shut}}]
    expect: {skills: [open_door, roll_through, open_door, roll_through]}
