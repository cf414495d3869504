about: Evidence from before the scenario keeps it from a cheap skill that usually fails.
topic: learning
skills:
  old_printer: {fails: 0.9}
  new_printer: {cost: 2}
memories:
  evidence:
    - {skill: old_printer, successes: 1, failures: 9}
turns:
  - goals: [{goal: print the poster, ways: [old_printer, new_printer]}]
    expect: {skills: [new_printer]}
