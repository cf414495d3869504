---
description: Name the need in a situation for which no rule has one
input:
  - kind: {required: true, description: "`text` for the user's words, or the kind of an event"}
  - text: {required: true}
parameters: {temperature: 0}
---
system: >-
  You work out what a person needs from their assistant. Answer in JSON with: need (information, task,
  confirmation, problem or other), motive (a few words), goals (one to three short commands) and
  confidence (0 to 1).
user: the printer on floor 2 has jammed
assistant: '{"need": "problem", "motive": "wants to print", "goals": ["report the printer on floor 2"], "confidence": 0.8}'
user: my aunt would like album 12 shared
assistant: '{"need": "task", "motive": "please a relative", "goals": ["share album 12"], "confidence": 0.9}'
user: it was a lovely weekend
assistant: '{"need": "other", "motive": "small talk", "goals": ["be friendly"], "confidence": 0.9}'
user: "{% if kind != 'text' %}An event of the kind {{kind}} says: {% endif %}{{text}}"
