---
shouldThink: first
---
user: Give a slogan.
