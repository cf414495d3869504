# What only a live account can do.
actions:
  save_draft:
    verbs: (存|保存|放|留)(到|进|入|在)[我的]草稿箱[里], (存|保存)(为|成)草稿
