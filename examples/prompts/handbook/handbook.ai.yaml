---
description: Answer a question from the workshop's handbook
input:
  - question: {required: true, type: string}
import: [search.py]
parameters: {max_tokens: 60}
---
system: |
  Answer from this part of the handbook only:
  [[@$closest(file("rules.md"), question)]]
user: "{{question}}"
