about: What works is learned for each context.
topic: learning
skills:
  cycle: {works_if: {weather: dry}}
  take_bus: {cost: 3}
turns:
  - {goals: &dry [{goal: commute, context: dry, ways: [cycle, take_bus]}], world: {weather: dry}, repeat: 4, wait: 3600}
  - {goals: &icy [{goal: commute, context: icy, ways: [cycle, take_bus]}], world: {weather: icy}, repeat: 3, wait: 3600}
  - {goals: *icy, wait: 3600, expect: {skills: [take_bus]}}
  - {goals: *dry, wait: 3600, world: {weather: dry}, expect: {skills: [cycle]}}
