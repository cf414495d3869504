# Orders that lean on the turn before. Model-written; one example a line, marked as docs/domains.md describes.
send_draft: |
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
  chase the [first](which) one
  nudge the [second](which)
  remind the [last](which) one
  follow up on the [third](which) one
  chase them all except [Ines](without)[](just_listed=true)
  nudge all of them but [Marek](without)[](just_listed=true)
  chase everyone except [Lotte](without)
  chase everybody who hasn't replied, except [Anil](without)
  chase everyone else
  nudge everybody else who has not answered
  催一下[第一个](which)
  除了[周敏](without)都催一下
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
