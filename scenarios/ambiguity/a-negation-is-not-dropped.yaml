about: Words that could change the meaning keep an effect from running.
topic: ambiguity
skills:
  open_valve: {description: Open a valve., takes: {number: int}, effect: true}
turns:
  - say: don't open valve 3
    expect: {status: declined, skills: []}
  - say: open every valve except 3
    expect: {status: declined, skills: []}
  - say: open valve 3
    expect: {effects: 1}
