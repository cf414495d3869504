# The words of BabyAI's missions. The grammar knows "and", "then" and how a description is built.
entities:
  MazeThing:
    fields:
      kind: {values: {ball: "", box: "", key: "", door: "", object: ""}}
      colour: {values: {red: "", green: "", blue: "", purple: "", yellow: "", grey: ""}}
      side: {values: {left: on your left, right: on your right, front: in front of you, behind: behind you}}
actions:
  # The grammar is wary of acting on "a door", so that word goes with the verb: here, any door will do.
  # Their low cost says that a mission holds nothing but orders.
  go_to: {verbs: "go to [a]", cost: -2, roles: {thing: {bare: true}}}
  pick_up: {verbs: "pick up [a]", cost: -2, roles: {thing: {bare: true}}}
  open_door: {verbs: "open [a]", cost: -2, roles: {thing: {bare: true}}}
  put_next_to: {verbs: "put [a]", cost: -2, roles: {thing: {bare: true}, other: {markers: "next to [a]"}}}
