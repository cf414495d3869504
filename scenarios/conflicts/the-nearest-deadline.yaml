about: Of goals with equal priority, the one due first goes first.
topic: conflicting goals
skills: {file_tax: {}, renew_passport: {}, tidy_shed: {}}
turns:
  - goals:
      - {goal: tidy the shed, ways: [tidy_shed]}
      - {goal: renew the passport, ways: [renew_passport], deadline: 2026-06-01T00:00:00Z}
      - {goal: file the tax return, ways: [file_tax], deadline: 2026-01-31T00:00:00Z}
    expect: {skills: [file_tax, renew_passport, tidy_shed]}
