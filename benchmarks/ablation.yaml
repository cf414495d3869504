# Dialogues on the bundled workspace, for benchmarks/ablation.py. They are model-written and model-labelled.
pronoun:
  turns: ["who is our legal counsel?", "what's his email address?"]
  says: [t.kowalczyk@]
pronoun_in_an_order:
  turns: ["who is our head of sales?", "send him the travel policy"]
  says: [oliver]
ellipsis:
  turns: ["王芳的邮箱是什么", "王磊呢"]
  says: [wang.lei@]
the_project:
  turns: ["how is Daybreak going?", "send the project document to Priya"]
  says: [曙光]
the_project_in_chinese:
  turns: ["曙光项目进展如何", "把项目文档发给王磊"]
  says: [曙光]
report_of_what_was_done:
  turns: ["send the travel policy to Sofia", "put together this week's report"]
  says: [travel policy to Sofia]
new_manager:
  turns: ["I report to Sofia Marino now", "send my manager the travel policy"]
  says: [sofia]
told_fact:
  turns: ["remember that the storeroom key is in drawer 7", "where is the storeroom key?"]
  says: [drawer 7]
routine:
  turns: ["when I say lookahead, show me what's on tomorrow", "lookahead"]
  says: [13 March]
free_time:
  turns: ["have I got any gaps tomorrow afternoon?"]
  says: [free]
count:
  turns: ["how many meetings are there tomorrow?"]
  says: [in all]
silent:
  turns: ["who has yet to answer my mails?"]
  says: [No reply yet]
not_in_the_calendar:
  turns: ["when is the Phoenix launch?"]
  says: ["28"]
not_a_contact:
  turns: ["where is the colour printer?"]
  says: [4th floor]
passage:
  turns: ["what is the queue name of the colour printer?"]
  says: [PRN-OSPREY]
two_readings:
  turns: ["drop the contract review"]
  says: [Cancelled]
