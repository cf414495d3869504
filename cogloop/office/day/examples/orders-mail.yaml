# Orders about mail. The grammar reads each marked value. Model-written.
mail: |
  [lease](items) to [omar](to) pls
  [audit report](items) to [lena](to)
  [floor plan](items) to [nils](to) and [marta](to) please
  [the minutes](items) for [Jonas](to) please
  message for [Ines](to): [the van is here](body)
  message [Marek](to): [call me back](body)
  msg [Lotte](to) [I'm running late](body)
  email to [Anil](to): [the order shipped](body)
  email for [Greta](to) - [I need the keys](body)
  word to [Yusuf](to) that [the lift is fixed](body)
  heads up to [Noor](to): [the room changed](body)
  send [Omar](to) a quick message that [we start at ten](body)
  send word to [Lena](to) that [the parts are in](body)
  send a note to [Nils](to) to let him know [I'm away](body)
  drop [Marta](to) a quick email to say [thanks for lunch](body)
  pop [Jonas](to) an email saying [the file is ready](body)
  give [Ines](to) the news that [we won](body)
  break it to [Marek](to) that [the trip is off](body)
  keep [Lotte](to) posted that [the test passed](body)
  point out to [Anil](to) that [the date is wrong](body)
  report to [Greta](to) that [the audit is done](body)
  explain to [Yusuf](to) that [we have no budget](body)
  assure [Noor](to) that [it will be ready](body)
  apologise to [Omar](to) and say [I missed the call](body)
  please say to [Lena](to) that [I come later](body)
  please inform to [Nils](to) that [the delivery is delayed](body)
  please write one email to [Marta](to) that [I am sick today](body)
  please communicate to [Jonas](to) that [the price is accepted](body)
  [Ines](to) needs to know that [the venue changed](body), tell her
  [Marek](to) should know [the figures are final](body), email him
  tell [Lotte](to) by email that [I agree](body)
  [the price list](items) to [Anil](to)
  fwd [it](items) [Greta](to)
  send [Yusuf](to) a copy of [that](items)
  get [Noor](to) [the minutes](items), by email
  pop [the floor plan](items) over to [Omar](to)
  pass [Lena's email](items) to [Nils](to) and say [can you handle this](body)
  forward [it](items) to [Marta](to) with the note [see below](body)
  forward [this](items) to [Jonas](to), fyi
  check with [Ines](to) by email [whether she has the keys](body)[](manner=ask)
  ask [Marek](to) by email [if Friday works](body)[](manner=ask)
  email [Lotte](to) to find out [when she is back](body)[](manner=ask)
  drop [Anil](to) a line and ask [if the room is free](body)[](manner=ask)
  question for [Greta](to): [who has the projector](body)[](manner=ask)
  sound out [Yusuf](to) on [whether he wants the job](body)[](manner=ask)
  please ask to [Noor](to) [if she can come](body)[](manner=ask)
  can you see whether [Omar](to) [has the receipts](body), email him[](manner=ask)
  给[周敏](to)：[货到了](body)
  发邮件给[郑浩](to)：[明天九点出发](body)
  给[何丽](to)去个邮件，说[预算批了](body)
  给[孙总](to)写封邮件，内容是：[合同已寄出](body)
  跟[蒋蓉](to)打个招呼，[我下午不在](body)
  转告一下[刘洋](to)，[会议改到三楼](body)
  麻烦你知会[老周](to)一声，[发票收到了](body)
  替我给[小马](to)道个谢，说[资料很有用](body)
  [报价单](items)发[郑浩](to)
  转给[何丽](to)看看
  把[这封](items)转给[孙总](to)，说[请他定夺](body)
  问一声[蒋蓉](to)[几点方便](body)[](manner=ask)
  发个邮件问[刘洋](to)[样品寄了没有](body)[](manner=ask)
  帮我向[老周](to)确认[数量是多少](body)[](manner=ask)
  send [Ines](to) [the price list](items), she lost hers
  forward [that](items) to [Marek](to), he handles these
  send [the lease](items) to [Lotte](to), it's urgent
  the tests passed. Tell [Anil](to) ["we can ship"](body)
  I'm stuck at the airport, email [Greta](to) ["…"](body)
  good news, the permit came. Let [Yusuf](to) know ["…"](body)
  把[报价单](items)发给[郑浩](to)，他急着用
  样品到了，告诉[周敏](to)[“…”](body)
  tell [Ines](to) [the invoice follows on Friday](body)
  tell [Marek](to) that [I need the figures by noon](body)
  also tell [Lotte](to) [the slides are ready](body)
  email [Anil](to) saying [sorry for the delay](body)
  email [Greta](to) about [the deadline](subject)
  let [Marek](to) know [I'm done with the report](body)
  send [Noor](to) [the price list](items) and cc [Marek](cc)
  send [the floor plan](items) to [Ines](to)
  forward [the second one](items) to [Lotte](to)
  forward [that email](items) to [Anil](to)
  fwd [Greta's last mail](items) to [Omar](to) pls
  message to [Lena](to): [the van is booked](body)
  mail for [Nils](to): [see you at the gate](body)
  note to [Marta](to) - [the keys are at reception](body)
  quick email to [Jonas](to) please, [the printer is fixed](body)
  to [Yusuf](to): [running late, start without me](body)
  fire off a quick line to [Noor](to) saying [we got the permit](body)
  dash off a note to [Anil](to) that [the room has changed](body)
  get word to [Greta](to) that [the audit is postponed](body)
  get a message over to [Omar](to) to say [the parts have arrived](body)
  pass on to [Lena](to) that [the client is happy](body)
  pass the message to [Nils](to) that [I am off tomorrow](body)
  flag to [Marta](to) that [the totals are wrong](body)
  mention to [Jonas](to) that [we start at nine](body)
  update [Ines](to) that [the contract is signed](body)
  fill [Marek](to) in that [the trip is approved](body)
  confirm to [Lotte](to) that [we take forty units](body)
  confirm with [Yusuf](to) that [Thursday is fine](body)
  advise [Noor](to) that [the office is closed on Monday](body)
  make sure [Anil](to) knows [the deadline is Friday](body)
  make [Greta](to) aware that [the lift is out of order](body)
  I need [Omar](to) to know that [the order is on hold](body), email him
  I need you to tell [Lena](to) [we are over budget](body)
  I want an email to go to [Nils](to) saying [the samples passed](body)
  can you get in touch with [Marta](to) and say [I will call at four](body)
  could you give [Jonas](to) a quick heads-up that [I'm working from home](body)
  please write to [the landlord](to) and explain that [the heating is broken](body)
  say [congratulations on the launch](body) to [Ines](to)
  send ["all done, thanks"](body) to [Marek](to)
  email [Lotte](to) and [Yusuf](to), copying [Noor](cc), that [the venue is confirmed](body)
  mail [Anil](to), subject [Parking](subject), body [the barrier code is 4417](body)
  write to [Greta](to) with the subject [Next steps](subject) and the text [let us talk on Monday](body)
  [Omar](to) needs [the travel rules](items), send them over
  [Lena](to) asked for [the audit report](items), please get it to her
  [Nils](to) should have a copy of [the lease](items), mail it to him
  [the price list](items) to [Marta](to) please
  [the minutes](items) need to go out to [Jonas](to) and [Ines](to)
  get [the signed contract](items) across to [Marek](to)
  let [Lotte](to) have [the latest forecast](items)
  give [Yusuf](to) a copy of [the site plan](items)
  share [the onboarding guide](items) with [Noor](to), and bcc [Anil](bcc)
  loop [Greta](to) in on [Omar's email about the stand](items)
  pass [it](items) along to [Lena](to) with a note saying [for your files](body)
  send [her](to) [the same file](items)
  ask [Yusuf](to) [if Thursday works](body)[](manner=ask)
  check with [Noor](to) [whether the venue is booked](body)[](manner=ask)
  find out from [Anil](to) [when the parts arrive](body)[](manner=ask)
  see if [Greta](to) [can join on Friday](body), by email[](manner=ask)
  get [Omar](to) [to send the receipt](body)[](manner=ask)
  have [Lena](to) [confirm the numbers](body)[](manner=ask)
  request [the updated quote](body) from [Nils](to)[](manner=ask)
  put a question to [Marta](to): [who signs the order](body)[](manner=ask)
  I need to know from [Jonas](to) [how many seats we have](body), mail him[](manner=ask)
  告诉[周敏](to)[发票周五寄出](body)
  给[孙总](to)发邮件说[合同已经签了](body)
  把[报价单](items)发给[郑浩](to)，抄送[何丽](cc)
  把[第二封](items)转发给[周敏](to)
  给[蒋蓉](to)捎个话，[货已经到了](body)
  给[刘洋](to)带句话：[明天我不在公司](body)
  帮我跟[老周](to)吱一声，[会议室换了](body)
  给[小马](to)留个言，就说[钥匙在前台](body)
  让[何丽](to)知道一下[预算批下来了](body)
  跟[孙总](to)汇报一下，[样品测试通过了](body)
  跟[郑浩](to)确认一下，[我们订四十台](body)
  发个消息给[周敏](to)：[我晚到十分钟](body)
  邮件通知[蒋蓉](to)和[刘洋](to)，[周一放假](body)
  写封信给[孙总](to)，主题是[交期](subject)，正文写[下周三可以发货](body)
  [何丽](to)要[差旅制度](items)，你给她发过去
  [验收报告](items)给[郑浩](to)也来一份
  [老周](to)还没拿到[会议纪要](items)，发他一下
  把[平面图](items)同步给[小马](to)看看
  [这封](items)转[周敏](to)一下，附一句[请查收](body)
  问一下[郑浩](to)[周四是否方便](body)[](manner=ask)
  跟[何丽](to)打听一下[货什么时候到](body)[](manner=ask)
  找[蒋蓉](to)要一下[最新的报价](body)[](manner=ask)
  请[刘洋](to)[今天把数据发来](body)[](manner=ask)
reply: |
  reply [ok thanks](body)
  reply yes: [Friday works](body)
  reply saying [I agree](body)
  reply to [it](mail): [will do](body)
  reply to [her](person): [thanks, got it](body)
  reply [Ines](person): [see you then](body)
  answer [him](person): [that is fine](body)
  answer that [I will be there](body)
  write back: [no problem](body)
  write [her](person) back that [we accept](body)
  send back [thanks, all good](body)
  respond to [that](mail) and say [I need more time](body)
  respond to [Marek's mail about the lease](mail): [we will sign](body)
  get back to [her](person): [Monday is fine](body)
  just say [thank you](body) back
  please answer to [Lotte](person) that [it is okay for me](body)
  please give a reply to [this email](mail), [I confirm](body)
  回复：[收到](body)
  回[她](person)说[可以](body)
  回个[好的](body)
  给[他](person)回一句[下周再说](body)
  就回复说[我知道了](body)
  帮我回复[这封邮件](mail)，[时间没问题](body)
  reply to [the first one](mail) saying [thanks](body)
  reply to [Greta](person) that [we accept](body)
  reply: [sounds good](body)
  answer: [yes, go ahead](body)
  respond with [noted, thank you](body)
  write back [that works for me](body)
  say [thanks, received](body) in reply
  send a reply saying [I'll look at it tomorrow](body)
  shoot back [fine by me](body)
  answer [it](mail) with [approved](body)
  answer [Ines's email about the lease](mail), say [we will sign on Monday](body)
  answer [her](person) that [Tuesday suits me](body)
  get back to [Marek](person) on [the invoice](topic) and tell him [it was paid](body)
  come back to [Lotte](person) with [we need two more days](body)
  go back to [Anil](person) and say [the price is fine](body)
  my answer to [Yusuf](person) is [yes, count me in](body), send it
  in response to [Noor's last mail](mail), write [the room is booked](body)
  on [the parking thread](mail), reply that [I have a permit](body)
  acknowledge [Omar's message](mail) with [got it, thanks](body)
  reply to [the second](mail): [I agree](body)
  reply all: [see you there](body)[](reply_all=true)
  reply to everyone on [that thread](mail) that [the date stands](body)[](reply_all=true)
  answer all on [Lena's email](mail) with [I'm in](body)[](reply_all=true)
  reply and ask [when it ships](body)[](manner=ask)
  write back to [Nils](person) asking [if he has a photo](body)[](manner=ask)
  回复[第一封](mail)说[收到](body)
  回一句：[没问题](body)
  回[他](person)：[周二可以](body)
  给[周敏](person)回个话，[价格可以接受](body)
  [孙总那封](mail)帮我回一下，就说[下周给答复](body)
  [这封](mail)就回[好的，谢谢](body)
  答复[郑浩](person)关于[发票](topic)的邮件，说[已经付了](body)
  替我回了[何丽的邮件](mail)，内容是[我会参加](body)
  回复所有人，[时间不变](body)[](reply_all=true)
  回信问问[蒋蓉](person)[什么时候发货](body)[](manner=ask)
nudge: |
  bump [omar](person)
  bump [Lena](person) on [the lease](topic)
  nudge [nils](person) re [quote](topic)
  chase [Omar](person) re [invoice](topic)
  only nudge [Lena](person)
  just chase [Nils](person)
  chase the one from [Marta](person)
  ping [Jonas](person) again
  poke [Ines](person) about it
  send [Marek](person) a reminder about [the form](topic)
  send a chaser to [Lotte](person)
  remind [Anil](person) that I'm waiting
  [Greta](person) owes me a reply, chase her
  [Yusuf](person) never answered about [the lease](topic), follow up
  [Noor](person) is sitting on [the quote](topic), give her a push
  no reply from [Omar](person) yet, nudge him
  I haven't heard from [Lena](person) about [the venue](topic), chase her up
  please push [Nils](person) for [the drawings](topic)
  please remind to [Marta](person) about my email
  ask [Jonas](person) again for [the receipt](topic)
  check in with [Ines](person) about [the photos](topic)
  催[周敏](person)
  再催一下[郑浩](person)
  [何丽](person)一直不回，催催她
  [报价](topic)[孙总](person)还没回，帮我催一下
  提醒[蒋蓉](person)回我邮件
  只催[刘洋](person)，另一个先不管
  给[老周](person)发个提醒，问问[合同](topic)
  chase [Ines](person), it's been a week
  nudge [Omar](person) about [the quote](topic), the deadline is close
  still nothing from [Lena](person), chase her
  still no word from [Nils](person) on [the lease](topic), give him a nudge
  [Marta](person) hasn't replied about [the invoice](topic), chase her
  催一下[何丽](person)，都一个星期了
  [孙总](person)还没回[合同](topic)的事，催一下
  remind [Ines](person) about [the deadline](topic)
  chase [Lotte](person) about [the contract](topic)
  chase [him](person)
  chase [Marek](person) up for [the figures](topic)
  give [Anil](person) a gentle push on [the invoice](topic)
  give [her](person) a prod
  [Greta](person) has gone quiet, nudge her
  [Yusuf](person) still owes me an answer on [the lease](topic), chase it
  I'm still waiting on [Noor](person) for [the quote](topic), follow up please
  follow up on [the parking permit](topic) with [Omar](person)
  circle back with [Lena](person) on [the venue](topic)
  get after [Nils](person) about [the receipt](topic)
  get on to [Marta](person) again about [the keys](topic)
  hurry [Jonas](person) along on [the drawings](topic)
  jog [Ines](person)'s memory about [the photos](topic)
  bump my email to [Marek](person)
  bump the [budget](topic) thread with [Lotte](person)
  resend my question to [Anil](person) as a friendly reminder
  ask [Greta](person) where we are with [the permit](topic), as a chaser
  press [Yusuf](person) for an answer
  light a fire under [Noor](person) re [the samples](topic)
  催一下[孙总](person)
  催催[周敏](person)[合同](topic)的事
  [郑浩](person)那边一直没动静，帮我催一下
  [发票](topic)的事再去问问[何丽](person)
  跟[蒋蓉](person)追一下[报价](topic)的进度
  给[刘洋](person)发个催办，要[图纸](topic)
  帮我盯一下[老周](person)，让他快点回
  再敲一下[她](person)
  [押金](topic)那封邮件给[小马](person)顶一下
chase_all: |
  chase all
  chase everyone
  chase the lot
  chase everything outstanding
  chase all overdue replies
  nudge all who owe me a reply
  send a follow-up to everybody I'm waiting for
  remind everyone who still owes me an answer
  follow up with anyone who has gone quiet
  please remind all persons who did not reply to me
  chase both[](just_listed=true)
  chase all of them[](just_listed=true)
  nudge them[](just_listed=true)
  remind them both[](just_listed=true)
  give them all a nudge[](just_listed=true)
  ping those people[](just_listed=true)
  send each of them a chaser[](just_listed=true)
  全部催一下
  没回的都催催
  都催[](just_listed=true)
  催催他们[](just_listed=true)
  给他们都发个提醒[](just_listed=true)
  chase everyone who hasn't responded to me
  chase anybody who has not answered my mail yet
  nudge everyone who hasn't replied to me yet
  remind the people that haven't answered
  follow up with those who didn't answer me
  send a reminder to everyone who hasn't replied
  chase up all the replies I am owed
  催一下没回复我的人
  还没回我的都催一下
  给所有没回我邮件的人发个催办
  chase everybody who has not replied
  chase all the people who haven't got back to me
  chase up anyone that still owes me an answer
  nudge everyone I'm waiting on
  nudge whoever hasn't responded yet
  remind all those who never answered my emails
  follow up with everyone who has not written back
  follow up on all my unanswered mail
  send reminders to the people I'm still waiting for
  send a polite chaser on every outstanding request
  ping anybody who didn't reply
  poke all the non-responders
  give the stragglers a nudge
  bump all of my threads with no reply
  chase them all[](just_listed=true)
  chase them[](just_listed=true)
  nudge both of them[](just_listed=true)
  remind each of those people[](just_listed=true)
  send them all a reminder[](just_listed=true)
  follow up with both[](just_listed=true)
  give the lot of them a poke[](just_listed=true)
  催一下所有还没回复我的人
  没回邮件的都催一遍
  谁没回就催谁
  给还没答复的人挨个发个提醒
  把没有回音的邮件全部跟进一下
  帮我催催那些欠我回复的人
  都催一下[](just_listed=true)
  把他们都催一遍[](just_listed=true)
  这几个人挨个催催[](just_listed=true)
  两个都提醒一下[](just_listed=true)
  send a reminder to whoever still owes me an answer
  write again to everyone who has left my mail unanswered
mail_weekly_report: |
  weekly report to [Lena](to)
  mail [my boss](to) my weekly update
  send the weekly report to [Nils](to)
  email [Marta](to) my status report for this week
  send [Jonas](to) a summary of my week
  周报发给[领导](to)
  把周报发给[Ines](to)
  send [Ines](to) my weekly report
  email [Anil](to) my weekly report
  email my weekly update to [Marek](to)
  mail [my manager](to) this week's report
  send my weekly summary to [Lotte](to) and cc [Anil](cc)
  write up my week and send it to [Greta](to)
  put together my weekly report and email it to [my boss](to)
  get my report for the week over to [Yusuf](to)
  share my end of week update with [Noor](to)
  [Omar](to) wants my weekly report, send it
  把我的周报发给[孙总](to)
  给[周敏](to)发一下本周周报
  写好这周的周报发给[领导](to)，抄送[何丽](cc)
  周报整理一下寄给[郑浩](to)
  把本周工作总结发[蒋蓉](to)一份
compose_mail: |
  draft to [Omar](to): [the keys are lost](body)
  draft [Lena](to): [I'm away Friday](body)
  draft an email for [Nils](to), [the parts are late](body)
  draft a message to [Marta](to) that [we decline](body)
  write a draft for [Jonas](to) saying [the price went up](body)
  start writing to [Ines](to) that [I need a week](body)
  compose a mail to [Marek](to): [thanks for the visit](body)
  put together a note for [Lotte](to) saying [we are moving](body)
  let's draft something to [Anil](to): [the audit is close](body)
  please prepare a draft email to [Greta](to), saying that [I accept](body)
  拟个给[周敏](to)的邮件：[资料周五给我](body)
  起草给[郑浩](to)的邮件：[验收改期](body)
  写个草稿给[何丽](to)：[预算已提交](body)
  帮我给[孙总](to)起草一封邮件，就说[样品合格](body)
  先给[蒋蓉](to)拟个稿，[下周来访](body)
  草稿，给[刘洋](to)，[请尽快报价](body)
  draft an email to [Yusuf](to) saying [the room has changed](body)
  draft something for [Ines](to) about [the audit](subject)
  draft a note telling [Marek](to) that [we need more time](body)
  start an email to [Lotte](to): [the samples are late](body)
  start a draft for [Anil](to), [I'm away next week](body)
  begin a message to [Greta](to) saying [thanks for the tour](body)
  new draft to [Noor](to): [the invoice is attached](body)
  write me a draft to [Omar](to) that says [we accept the terms](body)
  prepare a mail for [Lena](to) with [the price list](items) attached
  get an email ready for [Nils](to) saying [the van leaves at six](body)
  help me write to [Marta](to) that [the order is cancelled](body)
  let's work on a mail to [Jonas](to) explaining that [the test failed](body)
  I want to draft a few lines to [Ines](to), [the venue fell through](body)
  show me what an email to [Marek](to) would look like that says [I resign](body)
  draft a mail asking [Lotte](to) [if she has the keys](body)[](manner=ask)
  prepare a question for [Anil](to): [when is the audit](body)[](manner=ask)
  起草一封邮件给[何丽](to)，说[会议改期](body)
  给[周敏](to)打个草稿，[样品下周到](body)
  先帮我写个给[孙总](to)的草稿：[报价我们接受](body)
  拟一封发[郑浩](to)的邮件，大意是[交期要推迟](body)
  帮我准备一封给[蒋蓉](to)的信，附上[报价单](items)
  草拟个邮件问[刘洋](to)[周四是否方便](body)[](manner=ask)
  sketch out an email to [Omar](to) saying [the lift is broken](body)
  rough out a draft to [Marta](to) saying [we need a new date](body)
  knock up a draft for [Nils](to) that says [the parts came](body)
  write to [Lena](to) that [the form is signed](body), but only as a draft
  save a draft for [Jonas](to) saying [the hall is booked](body)
  I'd like to check an email to [Ines](to) before it goes, saying [we agree](body)
compose_reply: |
  draft reply to [Omar](person): [yes please](body)
  draft a reply: [I'll check](body)
  draft a reply saying [we agree](body)
  draft an answer for [her](person), [Tuesday works](body)
  write a draft response to [that](mail) saying [not this month](body)
  let's draft a reply to [Lena's mail](mail): [the budget is fine](body)
  起草回复：[同意](body)
  拟个回信给[郑浩](person)：[周五可以](body)
  帮我草拟[这封邮件](mail)的回复，说[需要再确认](body)
  draft a reply to [Noor](person) saying [yes](body)
  draft an answer to [it](mail): [we will be there](body)
  draft a response to [Ines's email about the lease](mail), [we need a week](body)
  start an answer to [Marek's last mail](mail): [the figures follow](body)
  start a reply: [thanks for the update](body)
  begin an answer to [Lotte](person) saying [I agree](body)
  prepare a reply for [Anil](person) that [the price is too high](body)
  get a reply ready to [the second one](mail) saying [noted](body)
  help me answer [Greta](person), say [Friday is fine](body), as a draft
  write a draft reply to [him](person) with [we accept](body)
  给[周敏](person)起草个回复，说[可以](body)
  [这封](mail)先拟个回复：[下周给答复](body)
  帮我写个回[孙总](person)的草稿，就说[价格再商量](body)
  草拟一下[郑浩那封邮件](mail)的回信，[我们同意](body)
send_draft: |
  ok send
  good, send
  fine, send it
  yep send that
  that'll do, send it
  that's it, send
  right, send it off
  now send it
  and send
  send it out
  send it as is
  send the draft now
  send the message
  send the reply
  you can send it
  please send this email now
  it is good, please send
  looks fine, go ahead and send it
  lgtm, send
  ship it
  fire away
  get it sent
  push it out
  mail it
  好，发
  好了，发吧
  可以发了
  发出去
  就这么发
  没问题了，发送吧
  行了，发给他吧
  把这封发出去
  send it
  ok, send the draft
  send
  send now
  send that off
  send the email
  send this draft as it is
  looks good, send it
  that's fine, you can send it now
  perfect, ship it
  great, fire it off
  good to go, send
  all good, send it out
  happy with that, send it on its way
  off it goes
  out it goes then
  let it go out
  hit send
  go ahead and press send
  yes mail it
  it's ready, get it out
  approved, send away
  发出去吧
  发送
  发吧
  可以了，发
  没问题，发出去
  就这样发吧
  好的，把草稿发了
  行，直接发送
  确认发送这封
  挺好，寄出去
