about: When looking finds nothing, asking is what is left.
topic: ambiguity
skills:
  read_label: {fails: 1, error: declined}
  shelve: {takes: {shelf: str}, sets: {shelf: $shelf}}
turns:
  - goals:
      - goal: shelve the book
        ways:
          - [{ask: "Which shelf?"}, {call: shelve, with: {shelf: $answer}}]
          - [read_label, {call: shelve, with: {shelf: $read_label}}]
    expect: {status: asked, path: [rules, surprise, rules, question]}
  - say: C2
    expect: {world: {shelf: C2}}
