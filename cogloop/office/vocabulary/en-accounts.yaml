# What only a live account can do.
actions:
  save_draft:
    verbs: >
      (save|leave|put|keep|store|file|park) ... (in|into|to|under) [my|the] drafts [folder],
      (save|leave|keep|store) ... as a draft
    roles:
      draft: {bare: 0}
