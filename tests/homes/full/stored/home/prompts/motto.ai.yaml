---
parameters: {temperature: 0}
---
user: Give a motto for a press.
