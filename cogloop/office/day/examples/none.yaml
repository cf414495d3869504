# What the grammar reads, or nothing does, in words like those of the working day. Model-written.
none: |
  tell Ines the invoice follows on Friday
  tell Marek that I need the figures by noon
  also tell Lotte the slides are ready
  email Anil saying sorry for the delay
  email Greta about the deadline
  ask Yusuf if Thursday works
  send Noor the price list and cc Marek
  send the floor plan to Ines
  send it
  ok, send the draft
  forward the second one to Lotte
  forward that email to Anil
  reply to the first one saying thanks
  reply to Greta that we accept
  draft an email to Yusuf saying the room has changed
  draft a reply to Noor saying yes
  let Marek know I'm done with the report
  remind Ines about the deadline
  chase Lotte about the contract
  chase everybody who has not replied
  remind me to call the bank at 4
  remind me tomorrow to add the figures to the list
  remind me 10 minutes before the audit
  book 30 minutes with Anil on Friday
  book a meeting with Greta before 11 tomorrow
  schedule an hour with Yusuf after 3 on Monday
  set up a prep meeting with Noor next week
  find half an hour with Marek tomorrow and book it
  find a slot with Ines on Tuesday and send the invite
  book the first one
  block Friday afternoon
  keep tomorrow from 2 to 4 free for writing
  set up a sync with Lotte every Monday at 10
  move the audit to Friday
  move it to 3pm
  change the standup to 10
  change it to Monday
  push the second meeting back an hour
  make the retro 45 minutes
  make it an hour
  cancel the first meeting tomorrow
  cancel my meetings before 10 on Thursday
  delete the workshop
  don't cancel the workshop
  don't send anything to Anil
  don't book it yet
  add Greta to the kickoff
  add Yusuf
  remove Noor from the demo
  rename the sync to Launch planning
  change the location to the library
  add that email to my calendar
  add lunch with Marek to my calendar on Friday at 12
  undo that
  remember that my locker is 214
  remember that Ines is allergic to nuts
  remember that the wifi password is heron42
  note that Lotte is on leave until Monday
  my desk is on the third floor
  Anil is the new head of sales
  Greta is my manager now
  I prefer window seats
  I never drink coffee
  I parked on level 2
  the printer is broken
  when I say wrap up, email Yusuf that I'm leaving
  whenever I say status, show my agenda for today
  when I say morning, give me my brief and my unread mail
  forget my locker number
  告诉周敏发票周五寄出
  给孙总发邮件说合同已经签了
  把报价单发给郑浩，抄送何丽
  回复第一封说收到
  把第二封转发给周敏
  起草一封邮件给何丽，说会议改期
  发出去吧
  催一下孙总
  提醒我明天九点交材料
  明天十点前和郑浩约个会
  帮我约周敏下周一开半小时的会
  找个时间和何丽聊半小时，直接订上
  每周三下午三点和孙总开例会
  把评审会改到周五
  把周会改成一个小时
  取消明天的第一个会
  别取消明天的会
  把郑浩加到启动会里
  把这封邮件加到日历
  撤销
  记住我的工位是B12
  记一下周敏对花生过敏
  何丽是新来的财务
  我喜欢靠窗的座位
  以后我说收工，就给孙总发邮件说我下班了
