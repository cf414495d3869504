about: Nothing ranks two conflicting goals, so the user does.
topic: conflicting goals
skills:
  book_hall: {effect: true}
  book_garden: {effect: true}
turns:
  - goals:
      - {goal: use the hall, name: hall, ways: [book_hall]}
      - {goal: use the garden, conflicts: hall, ways: [book_garden]}
    expect: {status: asked, skills: []}
  - say: the garden
    expect: {skills: [book_garden]}
