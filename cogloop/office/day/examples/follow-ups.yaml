# Orders that lean on the turn before. Model-written; one example a line, marked as docs/domains.md describes.
send_draft: |
  go ahead
  ok, go ahead
  send that to [Marek](to)
  email it to [my manager](to)
  email that to [Lotte](to)
  mail this to [Anil](to)
  ok, send it to [my boss](to)
  发给[孙总](to)
  把它发给[周敏](to)
  把这个发给[何丽](to)
  send the draft
  ok send the draft
  please send that draft
  send it to [him](to)
  send it to [Ines](to)
  ok, send it off to [her](to)
  好，发吧
  行，发吧
  发给[她](to)吧
book_slot: |
  the [second](which) one
  the [first](which)
  the [last](which) one
  do [4pm](when)
  let's do [11:30](when)
  [2pm](when) please
  block it for [the audit](title)
  book it for [report writing](title)
  use the [first](which) for [planning](title)
  [三点](when)吧
  就[第三个](which)
chase_all: |
  send a friendly nudge to all the people who have not replied
  write to everyone who owes me a reply and remind them
  chase the [first](which) one
  nudge the [second](which)
  remind the [last](which) one
  follow up on the [third](which) one
  chase everyone else
  nudge everybody else who has not answered
  催一下[第一个](which)
cancel_reminder: |
  cancel that reminder
  cancel the reminder
  delete the reminder
  delete my reminder
  remove that reminder
  scrap the reminder
  turn off the reminder
  cancel the reminder about [the bank](topic)
  delete the reminder to [call the vet](topic)
  remove my [parking](topic) reminder
  I don't need that reminder any more
  取消这个提醒
  把提醒删掉
  删除刚才的提醒
  取消[交发票](topic)的提醒
  那个提醒不要了
undo: |
  forget that
  forget it
  no, forget that
mail_summary: |
  send [Ines](to) a summary of [the lease thread](items)
  email [Marek](to) a summary of [Lotte's last mail](items)
  mail a summary of [the audit report](items) to [Anil](to)
  send a short summary of [Omar's emails](items) to [Lena](to)
  summarise [the parking thread](items) and send it to [Nils](to)
  summarise [Marta's emails](items) and send the summary to [Jonas](to)
  summarize [the travel rules](items) and email the summary to [Greta](to)
  sum up [Yusuf's last message](items) and send that to [Noor](to)
  总结一下[周敏的邮件](items)，发给[孙总](to)
  把[验收报告](items)总结一下发给[何丽](to)
  给[郑浩](to)发一份[车位那串邮件](items)的摘要
mail_weekly_report: |
  forward my weekly report to [Jonas](to)
  share my weekly report with [Lena](to)
  send my weekly report over to [Nils](to)
  给[孙总](to)发一份我的周报
  发我的周报给[周敏](to)
  把我这周的周报发给[何丽](to)
remind_me: |
  set a reminder for [ten minutes](lead) before [the audit](before)
  remind me before [the audit](before) to [print the forms](text)
  remind me ahead of [the demo](before) to [charge the laptop](text)
  remind me after [the review](after) to [send the notes](text)
  remind me to [call Omar](text) after [the workshop](after)
  when [the interview](after) is over, remind me to [write feedback](text)
  [评审会](after)结束后提醒我[发纪要](text)
  开完[周会](after)提醒我[订餐](text)
nudge: |
  remind [Omar](person) to [bring the keys](topic)
  remind [Lena](person) to [sign the form](topic)
reschedule: |
  give [it](event) [a whole hour](duration)
  better make [it](event) [45 minutes](duration)
  let's give [the review](event) [90 minutes](duration)
  [the audit](event) needs [two hours](duration)
  [the budget talk](event) needs [45 minutes](duration)
  [the design review](event) will need [an hour](duration)
end_event: |
  extend [the audit](event) to [5pm](end)
  extend [the workshop](event) until [noon](end)
