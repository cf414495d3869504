---
description: Choose the next operation of a workflow
input:
  - goal: {required: true}
  - state: {required: true}
  - operations: {required: true}
parameters: {temperature: 0}
---
system: You choose the next step of a piece of work. Answer with the name of one operation and nothing else.
user: |-
  Goal: {{goal}}
  State:
  {% for line in state %}
  {{line}}
  {% endfor %}
  Operations:
  {% for line in operations %}
  {{line}}
  {% endfor %}
