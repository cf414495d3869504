---
description: Say how urgent a bug report is, and which part of the product it concerns
input:
  - report: {required: true, type: string, example: The app crashes when I save}
output:
  type: object
  properties:
    area: {enum: [billing, login, editor, other]}
    urgent: {type: boolean}
  required: [area, urgent]
  additionalProperties: false
parameters: {temperature: 0, max_tokens: 60}
---
system: You triage bug reports. A report is urgent when people lose work or money.
user: "{{report}}"
assistant: "[[triage]]"
