about: A rule makes an urgent goal of an event. The interrupted goal then resumes where it was.
topic: conflicting goals
skills:
  chop: {seconds: 60}
  fry: {seconds: 60}
  serve: {}
  turn_off_tap: {effect: true}
rules:
  - event: overflow
    need: problem
    goals: [{goal: stop the flood, urgent: true, ways: [turn_off_tap]}]
turns:
  - goals: [{goal: cook, ways: [[chop, fry, serve]]}]
    meanwhile: [{after: 30, event: overflow}]
    expect: {skills: [chop, turn_off_tap, fry, serve], path: [rules, interrupt, rules]}
