about: After a few orders it goes straight to the supplier that delivers.
topic: learning
skills:
  cheap_supplier: {fails: 1}
  steady_supplier: {cost: 2}
turns:
  - {goals: &order [{goal: order flour, ways: [cheap_supplier, steady_supplier]}], repeat: 3, wait: 3600}
  - {goals: *order, wait: 3600, expect: {skills: [steady_supplier]}}
