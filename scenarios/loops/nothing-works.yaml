about: Many ways, and all fail. It stops after five fruitless cycles, and says why.
topic: loops
skills:
  key_1: &useless {fails: 1, gives: unlocked}
  key_2: *useless
  key_3: *useless
  key_4: *useless
  key_5: *useless
  key_6: *useless
turns:
  - goals: [{goal: unlock the chest, conditions: unlocked}]
    expect: {status: failed, skills: [key_1, key_2, key_3, key_4, key_5], reply_has: led nowhere}
