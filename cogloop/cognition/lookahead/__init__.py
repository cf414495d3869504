"""Forward search over states, for a goal given as conditions and for a workflow.

| Module | Job |
|---|---|
| `task` | Operators, states and a goal, as STRIPS has them |
| `relaxation` | The FF heuristic |
| `best_first`, `uniform_cost` | The searches: quick, and cheapest |
| `shortening` | Makes a plan cheaper once it is found |
| `chunking`, `chunks` | What a search teaches, and where that applies again |
| `grounding`, `operators` | From skills to operators |
| `solving` | The rung of the ladder that puts these together |
| `imagining`, `sealing`, `routes` | Trying out a workflow's operations on copies of its state |
"""
