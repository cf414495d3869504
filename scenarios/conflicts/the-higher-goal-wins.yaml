about: Of two goals that exclude each other, the one with priority is pursued.
topic: conflicting goals
skills:
  open_vents: {effect: true}
  seal_greenhouse: {effect: true}
turns:
  - goals:
      - {goal: air the greenhouse, name: air, ways: [open_vents]}
      - {goal: keep the frost out, conflicts: air, priority: 2, ways: [seal_greenhouse]}
    expect: {skills: [seal_greenhouse], reply_has: conflicts}
