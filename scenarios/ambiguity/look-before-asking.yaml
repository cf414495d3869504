about: Asking costs more than looking, even when looking is dear.
topic: ambiguity
skills:
  read_label: {returns: B7, cost: 8}
  shelve: {takes: {shelf: str}, sets: {shelf: $shelf}}
turns:
  - goals:
      - goal: shelve the book
        ways:
          - [{ask: "Which shelf?"}, {call: shelve, with: {shelf: $answer}}]
          - [read_label, {call: shelve, with: {shelf: $read_label}}]
    expect: {skills: [read_label, shelve], world: {shelf: B7}}
