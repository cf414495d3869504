---
input: [standard, result]
---
user: 'Be stern. {{result}} {{standard}}'
