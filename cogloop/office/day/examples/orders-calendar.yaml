# Orders about the calendar. The grammar reads each marked value, so `when` may be given in pieces. Model-written.
book: |
  book [omar](attendees) [tue 3pm](when)
  [20m](duration) w/ [lena](attendees) [fri 11am](when)
  [1h](duration) w [nils](attendees) [thu 2pm](when) re [budget](topic)
  [weekly](repeat) w/ [marta](attendees) [fridays 9am](when)
  [weekly](repeat) with [jonas](attendees), [mondays 2pm](when), [15m](duration)
  [30 min](duration) [Omar](attendees) [Mon 2pm](when)
  [Lena](attendees) [Thursday 11am](when) [45 min](duration)
  [an hour](duration) with [Nils](attendees) [tomorrow at 10](when) re [the budget](topic)
  mtg with [Marta](attendees) [Friday 3pm](when), [30m](duration), book
  book [Jonas](attendees), [Tuesday 9am](when), [20 mins](duration)
  book [Ines](attendees) + [Marek](attendees) [Wed 2-3](when)
  book us [30 minutes](duration)
  book me and [Lotte](attendees) [an hour](duration) [on Thursday at 4](when)
  book me in with [Anil](attendees) for [tomorrow at 1](when)
  invite to [Greta](attendees) for [Monday 10am](when), [half an hour](duration)
  I need [Yusuf](attendees) for [30 minutes](duration) [on Tuesday at 2](when)
  I need [Noor](attendees) and [Omar](attendees) for [an hour](duration) [tomorrow at 9](when)
  I need a meeting with [Lena](attendees) [on Friday at 11](when), [one hour](duration) long
  I want to speak with [Nils](attendees) [tomorrow at 3](when), please arrange
  I would like to have a [call](title) with [Marta](attendees) [on Monday at 4](when) for [30 minutes](duration)
  I should sit down with [Jonas](attendees) [on Thursday at 10](when), put it in the calendar
  [Ines](attendees) and I need [45 minutes](duration) [on Wednesday at 3](when), set it up
  [Marek](attendees) and I should meet [every Tuesday at 2](when), set that up
  [Lotte](attendees) and I are meeting [on Friday at 1](when), put it in my diary
  [Anil](attendees) can do [Monday at 9](when), book it
  [Greta](attendees) is free [tomorrow at 2](when), send her an invite
  [Yusuf](attendees) wants to talk [on Thursday at 5](when), book [20 minutes](duration)
  please make a meeting with [Noor](attendees) [on Tuesday at 10](when)
  please to organize one meeting with [Omar](attendees) [tomorrow at 11](when) during [one hour](duration)
  please fix an appointment for me with [Lena](attendees) [on Wednesday at 2](when)
  kindly arrange a [call](title) between me and [Nils](attendees) [on Friday at 9](when)
  put [Marta](attendees) in my calendar [on Monday at 3](when)
  put in [half an hour](duration) for me and [Jonas](attendees) [tomorrow at 4](when)
  put a slot in for [Ines](attendees) [on Tuesday at 1](when) about [the tender](topic)
  put a hold on [Thursday 2 to 3](when) for [interviews](title)
  add a meeting with [Marek](attendees) [on Friday at 10](when) to my calendar
  add [dinner](title) with [Lotte](attendees) [on Saturday at 7pm](when)
  add an event [tomorrow at 8](when) called [Site walk](title)
  add to calendar: [eye test](title) [Monday 9am](when)
  calendar: [team photo](title), [Friday at 11](when)
  create a [30 minute](duration) meeting with [Anil](attendees) [on Wednesday at 10](when) in [Room 5](location)
  set up time with [Greta](attendees) [on Monday](when) to discuss [hiring](topic)
  set me up with [Yusuf](attendees) [tomorrow at 2](when)
  slot [Noor](attendees) in [on Thursday at 11](when) for [15 minutes](duration)
  lock in [Friday at 4](when) with [Omar](attendees)
  line up a [quick chat](title) with [Lena](attendees) for [this afternoon](when)
  schedule [Nils](attendees) for [Tuesday at 3](when)
  find the earliest [half hour](duration) [on Monday](when) and book [Marta](attendees) in
  find time with [Jonas](attendees) [on Wednesday](when) and put it in the calendar
  first free [30 minutes](duration) [on Friday](when), book [Ines](attendees)
  book [Marek](attendees) at the earliest slot [tomorrow](when)
  book [Lotte](attendees) for [30 minutes](duration) as early as you can [on Monday](when)
  book a [weekly](repeat) [catch-up](title) with [Anil](attendees) [on Fridays at 9](when), [20 minutes](duration) each
  [weekly](repeat) [1:1](title) with [Greta](attendees), [Mondays 3pm](when), set it up
  recurring meeting with [Yusuf](attendees) [every Thursday 10am](when) please
  make it a regular thing: [Noor](attendees), [every Monday at 4](when), [half an hour](duration)
  see [Omar](attendees) [every other Friday at 2](when), put that in as a series
  [明天三点](when)约[周敏](attendees)
  [周一十点](when)[郑浩](attendees)[半小时](duration)，约一下
  约[何丽](attendees)[周三下午两点](when)，[一小时](duration)，聊[合同](topic)
  帮我跟[孙总](attendees)约个[周五下午四点](when)的会
  给我和[蒋蓉](attendees)排个会，[下周二上午十点](when)，[45分钟](duration)
  帮忙安排一下，[周四上午九点](when)我和[刘洋](attendees)开会
  我想跟[老周](attendees)见个面，[明天下午三点](when)，你给约一下
  [小马](attendees)[周二下午两点](when)有空，约他[半小时](duration)
  我跟[郑浩](attendees)说好了[周三十点](when)碰，帮我建个日程
  [下周一下午三点](when)找[何丽](attendees)谈[绩效](topic)，[半个小时](duration)，订上
  [周五](when)给我和[周敏](attendees)找个[半小时](duration)订下来
  [明天](when)最早的空档约[孙总](attendees)[二十分钟](duration)
  安排个[每周二下午两点](when)的[例会](title)，参加的有[郑浩](attendees)和[何丽](attendees)
  和[蒋蓉](attendees)的[一对一](title)定成[每两周的周三上午十点](when)
  [每个工作日早上九点](when)和[刘洋](attendees)碰[十五分钟](duration)
  在日历里记一下，[周六上午十点](when)[看房](title)
  给我加个[明天中午十二点](when)的日程，[午餐会](title)
  book [30 minutes](duration) with [Ines](attendees) [tomorrow at 2](when), we have a lot to cover
  set up a [call](title) with [Omar](attendees) [on Monday](when), it's about time we talked
  the numbers are in. Book [an hour](duration) with [Lena](attendees) [on Friday](when)
  we have a problem, get [Nils](attendees) on a call [today at 4](when)
  约[周敏](attendees)[明天三点](when)开会，事情比较急
  方案出来了，约[孙总](attendees)[周五上午](when)过一下
  make time for [Lotte](attendees) [on Tuesday at 11](when)
  make room for [Omar](attendees) [tomorrow at 4](when), [20 minutes](duration)
  I have to catch [Nils](attendees) [on Friday at 3](when), book [half an hour](duration)
  [周二上午十点](when)跟[郑浩](attendees)对一下[报价](topic)，[半小时](duration)
  book [30 minutes](duration) with [Anil](attendees) [on Friday](when)
  book a meeting with [Greta](attendees) [before 11 tomorrow](when)
  schedule [an hour](duration) with [Yusuf](attendees) [after 3 on Monday](when)
  set up a [prep](title) meeting with [Noor](attendees) [next week](when)
  set something up with [Marta](attendees) [tomorrow](when)
  find [half an hour](duration) with [Marek](attendees) [tomorrow](when) and book it
  find a slot with [Ines](attendees) [on Tuesday](when) and send the invite
  [20 min](duration) with [Lotte](attendees) [Thursday 2pm](when) please
  [an hour](duration) with [Omar](attendees), [Friday](when), [10am](when), thanks
  [45 mins](duration) w/ [Nils](attendees) [tmrw at 3](when) pls
  quick [15](duration) with [jonas](attendees) [today at 5](when) please
  [Ines](attendees), [Wednesday at 4](when), [30 minutes](duration), book it
  [coffee](title) with [Lena](attendees) [Monday 9:30](when), put it in
  new meeting: [Greta](attendees), [tomorrow 2pm](when), [one hour](duration)
  new event [Fire drill](title) [June 3 at 11](when)
  calendar entry please: [parents evening](title), [Thursday 6pm](when)
  add [lunch](title) with [Marek](attendees) to my calendar [on Friday at 12](when)
  put [lunch](title) in my calendar [on friday](when)
  put [gym](title) in my diary for [7am tomorrow](when)
  pop [school play](title) in the diary, [May 12 at 2pm](when)
  stick [car service](title) on my calendar [Tuesday 8 to 9](when)
  schedule [optician](title) [next Wednesday at 4:15](when)
  schedule [focus time](title) [tomorrow from 9 to 11](when)
  schedule [lunch](title) [on Thursday at 1](when)
  block [Friday afternoon](when)[](fills_period=true)
  帮我约[郑浩](attendees)聊[二十分钟](duration)吧
  就约[蒋蓉](attendees)谈[一个小时](duration)
  那就帮我约[老周](attendees)碰[半个钟头](duration)
  block my calendar [tomorrow 2-4](when) for [report writing](title)
  block out [two hours](duration) [on Wednesday morning](when) for [deep work](title)
  keep [tomorrow from 2 to 4](when) free for [writing](title)
  mark me as busy [on Monday from 3 to 5](when)
  protect [Thursday 9 to 12](when) for [the tender](title)
  reserve [an hour](duration) of my time [on Friday at 3](when) to work on [the appraisal](topic)
  hold [Tuesday at 11](when) for [Yusuf](attendees)
  give me [half an hour](duration) with [Noor](attendees) [on Monday at 2](when)
  get me some time with [Anil](attendees) [this afternoon](when)
  get me in with [Greta](attendees) [on Wednesday at 9](when)
  get [Omar](attendees) and [Lena](attendees) on a call [Friday at 10](when)
  get [Ines](attendees), [Marek](attendees) and me together [next Tuesday at 3](when) for [an hour](duration)
  get something in the diary with [Lotte](attendees) for [Thursday morning](when)
  get a [catch-up](title) on the books with [Nils](attendees) [on the 21st at 4](when)
  can you get a meeting going with [Marta](attendees) [tomorrow at 11](when)
  can we get [45 minutes](duration) on the calendar with [Jonas](attendees) [Monday at 1](when)?
  could you put some time in with [Noor](attendees) [on Friday at 4](when), [20 minutes](duration) is enough
  could you sort out a [call](title) with [Yusuf](attendees) for [Tuesday 10am](when)
  would you fix a time with [Greta](attendees) [next week](when) to go over [the forecast](topic)
  throw [30 min](duration) on my calendar with [Anil](attendees) [tomorrow at 2](when)
  drop a [one hour](duration) [review](title) with [Ines](attendees) into [Thursday at 3](when)
  grab [15 minutes](duration) with [her](attendees) [at 4 today](when)
  squeeze [Marek](attendees) in [tomorrow at 8:30](when)
  put me down for [an hour](duration) with [Lotte](attendees) [on Wednesday at 2](when)
  put [him](attendees) in for [Friday at 11](when)
  pencil [Omar](attendees) in for [the 14th at 3pm](when)
  let's meet [Lena](attendees) [on Monday at 3](when), send the invite
  let's do [Thursday at 10](when) with [Nils](attendees), [half an hour](duration)
  let's have a [sync](title) with [Marta](attendees) and [Jonas](attendees) [tomorrow at 9](when)
  I need [an hour](duration) with [Greta](attendees) [on Tuesday at 4](when)
  I need to see [Yusuf](attendees) [tomorrow at 10](when) for [20 minutes](duration), set it up
  I need to sit down with [Noor](attendees) about [the audit](topic), [Friday 2pm](when)
  I want a meeting with [Anil](attendees) [on Wednesday afternoon](when)
  I'd like to talk to [Ines](attendees) [on Monday at 11](when), can you book that
  I'd like a [half-hour](duration) slot with [Marek](attendees) [next Thursday](when) in [Room 2](location)
  I'm meeting [Lotte](attendees) [on Friday at 9](when), add it to the calendar
  I have [a blood test](title) [on Tuesday at 8](when), put that in my calendar
  I've got [physio](title) [tomorrow at 5pm](when), add it please
  we need a [kickoff](title) with [Omar](attendees) and [Lena](attendees) [on June 2 at 10](when), make it [90 minutes](duration)
  send [Nils](attendees) an invite for [Thursday at 2](when)
  send a calendar invitation to [Marta](attendees) for [tomorrow 4pm](when) about [pricing](topic)
  invite [Jonas](attendees) to a [30 minute](duration) [chat](title) [on Monday at 4](when)
  invite [Greta](attendees) for [coffee](title) [tomorrow at 10](when) in [the canteen](location)
  organise a [retro](title) with [Yusuf](attendees), [Noor](attendees) and [Anil](attendees), [Friday 3 to 4](when)
  create an event called [Stock count](title) [on the 30th at 9](when) lasting [3 hours](duration)
  make an appointment with [Ines](attendees) for [Wednesday at noon](when)
  book [Marek](attendees) [Tuesday 3pm](when)
  book [Lotte](attendees) for [Monday at 10](when), topic [the new supplier](topic)
  book the earliest free [hour](duration) [on Thursday](when) with [Omar](attendees)
  take the first open [half hour](duration) [tomorrow](when) for a [call](title) with [Lena](attendees)
  book whatever is free [on Friday morning](when) for [30 minutes](duration) with [Nils](attendees)
  set up a [sync](title) with [Lotte](attendees) [every Monday at 10](when)
  set up a [weekly](repeat) [1:1](title) with [Anil](attendees), [Thursdays at 3](when)
  [every Friday at 4](when), [30 minutes](duration) with [Greta](attendees) please
  I want a standing [check-in](title) with [Yusuf](attendees) [every other Tuesday at 11](when)
  make a recurring [standup](title) with [Noor](attendees) and [Marek](attendees) [every weekday at 9:15](when)
  start a [monthly](repeat) [review](title) with [Ines](attendees) [from June 1 at 2pm](when)
  I'd like to meet [Omar](attendees) [every Wednesday at 9](when) from now on
  put a repeating [team lunch](title) in [every Thursday at 12](when)
  [明天十点前](when)和[郑浩](attendees)约个会
  帮我约[周敏](attendees)[下周一](when)开[半小时](duration)的会
  找个时间和[何丽](attendees)聊[半小时](duration)，直接订上
  [每周三下午三点](when)和[孙总](attendees)开[例会](title)
  [每周一上午九点](when)跟[蒋蓉](attendees)对一下[进度](topic)，[二十分钟](duration)
  以后[每周五下午四点](when)固定和[老周](attendees)碰一次
  给我和[刘洋](attendees)建一个[每周四上午十一点](when)的[一对一](title)
  [每天早上九点半](when)安排一个[站会](title)，叫上[郑浩](attendees)和[何丽](attendees)
  [周四下午两点](when)跟[周敏](attendees)过一下[预算](topic)，[一个小时](duration)
  [后天上午十点](when)和[孙总](attendees)碰个头，帮我排一下
  [明天下午三点](when)，[郑浩](attendees)，[半小时](duration)，订上
  约一下[何丽](attendees)，[周五上午十点](when)，聊[招标](topic)
  约[小马](attendees)[下周二三点](when)喝个咖啡
  我想[周三下午](when)跟[蒋蓉](attendees)谈谈[续约](topic)，帮我约个时间
  我要和[刘洋](attendees)[明天四点](when)开个短会，[十五分钟](duration)就够
  我[周五上午九点](when)要[体检](title)，帮我记到日历上
  帮我在[下周三下午两点](when)加个日程：[家长会](title)
  日历上加一条，[明天晚上七点](when)[健身](title)
  新建日程[盘点](title)，[30号上午九点到十二点](when)
  把[周四上午](when)空出来[写方案](title)
  [明天下午两点到四点](when)帮我占住，[写材料](title)
  给[老周](attendees)发个会议邀请，[周一上午十点](when)
  拉个会，[周二下午三点](when)，[郑浩](attendees)、[何丽](attendees)参加，议题是[排期](topic)
  拉上[周敏](attendees)和[孙总](attendees)[明天十一点](when)同步一下
  叫[蒋蓉](attendees)[周五下午两点](when)来[三楼会议室](location)开会
  [下周一](when)挑个最早的空档，跟[刘洋](attendees)聊[四十五分钟](duration)
  [周三上午](when)随便哪个空档，给我和[小马](attendees)排[半个钟头](duration)
  安排我[后天中午十二点](when)和[孙总](attendees)吃饭
  跟[她](attendees)定在[周四十点](when)吧，[半小时](duration)
  [6月2日上午十点](when)组织一场[启动会](title)，请[郑浩](attendees)参加，地点在[培训室](location)
  麻烦定一个[明天九点](when)和[Ines](attendees)的电话会
reschedule: |
  move [the audit](event) [to the next day](shift)
  shift [the supplier call](event) [to the following day](shift)
  reschedule [the planning meeting](event) [to the following week](shift)
  mv [standup](event) to [tue 10am](when)
  [design review](event) [45m](duration) instead
  [client call](event) only [20m](duration)
  [design review](event) to [Friday 10am](when)
  [budget call](event) → [3pm](when)
  move [budget call](event) [tomorrow 2pm](when)
  resched [the review](event) to [Monday](when)
  reschedule [the client call](event), [Thursday at 4](when)
  [Tuesday](when) for [the planning meeting](event) instead
  [4pm](when) is better, move it
  [4pm](when) is better
  [Friday](when) would be better, change it
  better make it [5](when)
  make that [Tuesday at 11](when)
  actually [3pm](when)
  actually make it [10:30](when)
  sorry, I meant [Wednesday](when)
  change the time to [2:30](when)
  change the day to [Thursday](when)
  change the time of [the review](event) to [11](when)
  change the date of [the training](event) to [June 9](when)
  [45 minutes](duration) is better
  [an hour](duration) would be better, change it
  [20 minutes](duration) is enough, shorten it
  make that [90 minutes](duration)
  actually [an hour](duration)
  make [the client call](event) last [45 minutes](duration)
  make [the review](event) [an hour](duration) long
  make [the planning meeting](event) longer, [two hours](duration)
  make [the status meeting](event) shorter, [15 minutes](duration)
  [design review](event): [1 hour](duration) please
  [the review](event) should be [30 minutes](duration), fix it
  [the training](event) will take [three hours](duration), update the calendar
  we need [two hours](duration) for [the budget review](event)
  I need [a full hour](duration) for [the client call](event)
  reduce [the review](event) to [20 minutes](duration)
  increase [the planning meeting](event) to [2 hours](duration)
  extend [the design review](event) to [90 minutes](duration)
  keep [the status meeting](event) to [15 minutes](duration)
  I can't make [the review](event), move it to [Friday](when)
  [the client call](event) clashes, shift it to [4](when)
  [the training](event) has moved to [Tuesday at 9](when), update it
  [the review](event) is [at 3](when) now, change it
  [the planning meeting](event) starts [at 10](when) now, please correct
  please change the hour of [the budget review](event) to [2pm](when)
  please postpone [the client call](event) to [next Monday](when)
  please put [the review](event) to [tomorrow at 9](when)
  I want to do [the design review](event) [on Friday](when) instead
  I prefer [the status meeting](event) [at 4](when), move it
  can we shift [the review](event) to [the afternoon](when)
  can we do [it](event) [at 2](when) instead
  take [the training](event) over to [next week](when)
  delay [the client call](event) [20 minutes](shift)
  [the review](event) [30 minutes](shift) later please
  [the planning meeting](event) [an hour](shift) earlier please
  pull [the review](event) forward [15 minutes](shift)
  only [this week](event:when), move [the team meeting](event) to [Friday](when)
  only for [June 3](event:when), have [the sync](event) start [at 4pm](when)
  just for [next week](event:when), move [the standup](event) to [11](when)
  move [the sales meeting](event) to [3](when), just [on May 6](event:when)
  move [next week's sync](event) to [2pm](when), that one only
  [评审会](event)改[周五](when)
  [项目评审](event)改[下午三点](when)吧
  改成[下午四点](when)
  还是[周四](when)吧
  换到[明天上午](when)
  时间改到[两点半](when)
  改成[一个小时](duration)
  [四十五分钟](duration)比较好，改一下
  时长改成[半小时](duration)
  把[对账会](event)延长到[两个小时](duration)
  把[需求评审](event)缩短到[二十分钟](duration)
  [方案评审](event)开[一个半小时](duration)吧
  [明天的会](event)我去不了，改到[下周一](when)
  [面试](event)改期到[周五上午十点](when)
  [培训](event)的时间调整为[下午两点](when)
  麻烦把[周会](event)往后挪[半小时](shift)
  只把[下周](event:when)的[例会](event)改到[周五](when)，其他照常
  [6月3日](event:when)那次[周会](event)放到[上午十点](when)，就这一次
  move [the audit](event) to [Friday](when), I have a clash
  push [the demo](event) to [4](when), the build is running late
  move [my 9am](event) to [11](when), I'm stuck in traffic
  shift [the retro](event) to [Monday](when), half the team is out
  something came up, move [the kickoff](event) to [Thursday](when)
  I'm running behind. Push [the standup](event) back [15 minutes](shift)
  the room is taken, move [the review](event) to [3pm](when)
  把[评审会](event)改到[周四](when)，我那天出差
  [周会](event)推迟[半小时](shift)，我在路上
  临时有个急事，[面试](event)挪到[明天](when)
  [the budget review](event) only needs [20 minutes](duration)
  [the pricing call](event) only needs [half an hour](duration), cut it
  do [the design review](event) [at 9](when)
  [the client call](event) to [4pm](when) please
  [采购会](event)需要[一个半小时](duration)
  [面试](event)得[两个小时](duration)，改一下
  move [the audit](event) to [Friday](when)
  move [it](event) to [3pm](when)
  change [the standup](event) to [10](when)
  change [it](event) to [Monday](when)
  push [the second meeting](event) back [an hour](shift)
  bring [the kickoff](event) forward by [30 minutes](shift)
  start [the retro](event) [15 minutes](shift) later
  can [the demo](event) start [half an hour](shift) earlier please
  I need [the board call](event) to begin [an hour](shift) sooner
  slip [the workshop](event) by [a week](shift)
  [the audit](event) to [Thursday 2pm](when) please
  [standup](event) -> [9:45](when) please
  new time for [the design sync](event): [Wednesday at 4](when)
  let's do [the retro](event) [at 4](when) instead
  let's have [tomorrow's demo](event) [on Friday](when) instead
  let's hold [the budget talk](event) [at 11:30](when) rather
  we'll do [the kickoff](event) [on Tuesday at 10](when) instead
  we're doing [the site visit](event) [on the 9th](when) now, update it
  [the supplier call](event) is now [at 5](when), fix my calendar
  [the interview](event) has been moved to [Monday 3pm](when), please update my diary
  [my 2pm](event) needs to be [at 3](when)
  [the town hall](event) should be [on Thursday](when), change it
  [lunch with Marek](event) has to happen [at 1](when) instead
  I'd like [the sprint demo](event) [at 2:30](when) instead
  I want [my call with Ines](event) [on Wednesday morning](when) instead
  I need [the optician](event) shifted over to [next Friday](when)
  put [the pricing sync](event) [on Monday at 9](when) instead
  get [the safety walk](event) moved to [tomorrow afternoon](when)
  have [the steering committee](event) start [at 10:15](when)
  make [the handover](event) [4pm](when)
  make [it](event) [Thursday](when)
  could we do [the appraisal](event) [next Tuesday](when) instead, same time
  can you find [the logistics meeting](event) a new slot [on Friday](when)
  find another time for [the retro](event) [next week](when)
  reschedule [my 1:1 with Lotte](event) for [the 22nd at 11](when)
  bump [Anil's onboarding](event) to [after 3](when)
  rebook [the fitting](event) for [Saturday 10am](when)
  just [this week](event:when), do [the standup](event) [at 11](when)
  only [on May 6](event:when), hold [the team meeting](event) [at 3pm](when)
  for [next Monday](event:when) only, make [the sync](event) [2pm](when)
  this once, run [Thursday's standup](event) [at 10](when)
  move just [the June 4](event:when) [sales meeting](event) to [5pm](when)
  make [the retro](event) [45 minutes](duration)
  make [it](event) [an hour](duration)
  [the audit](event) needs [two hours](duration)
  [the kickoff](event) will need [90 minutes](duration), update it
  [the demo](event) should last [20 minutes](duration)
  [the sync](event) just needs [15 minutes](duration), shorten it
  give [the design review](event) [a full hour](duration)
  allow [two hours](duration) for [the workshop](event)
  cut [the town hall](event) down to [half an hour](duration)
  trim [my 3pm](event) down to [25 min](duration)
  cap [the budget talk](event) at [40 minutes](duration)
  stretch [the interview](event) out to [75 minutes](duration)
  change the length of [the handover](event) to [an hour and a half](duration)
  set the duration of [it](event) to [50 minutes](duration)
  [30 minutes](duration) is enough for [the supplier call](event), change it
  let [the retro](event) run for [an hour](duration)
  make [the demo](event) run [from 2 to 3:30](when)
  move [the audit](event) to [Tuesday at 9](when) and make it [two hours](duration)
  把[评审会](event)改到[周五](when)
  把[周会](event)改成[一个小时](duration)
  [启动会](event)放到[下周二上午十点](when)开
  [明天的复盘](event)换个时间，[下午四点](when)吧
  [预算会](event)咱们[周四](when)再开
  [渠道会](event)改在[后天下午两点](when)，更新一下日历
  [面试](event)时间变了，现在是[周一三点](when)，帮我改一下
  [和周敏的会](event)帮我调到[明天上午](when)
  [验收会](event)晚[半小时](shift)开始
  [需求评审](event)早[一个小时](shift)开
  [产品例会](event)往后顺延[一周](shift)
  [5月6号](event:when)那次[例会](event)改到[下午三点](when)，别的不动
  就[这周](event:when)的[站会](event)挪到[十一点](when)
  [下周一](event:when)的[周会](event)单独改成[两点](when)
  给[立项会](event)另找个时间，[下周](when)就行
  [复盘会](event)要开[两个小时](duration)，改一下
  [方案评审](event)[半小时](duration)就够了，缩一下
  [合同谈判](event)的时长调成[九十分钟](duration)
  [培训](event)压到[四十分钟](duration)
  给[启动会](event)留足[一个半小时](duration)
  [它](event)改成[下午五点](when)吧
lengthen: |
  [the review](event) needs another [15 minutes](by)
  add [half an hour](by) to [it](event)
  make [the client call](event) [30 minutes](by) longer
  [项目评审](event)延长[二十分钟](by)
  [对账会](event)多加[半个小时](by)
  extend [the audit](event) by [30 minutes](by)
  add [15 minutes](by) to [the retro](event)
  give [the kickoff](event) another [half hour](by)
  give [the demo](event) an extra [20 minutes](by)
  [the workshop](event) needs [an hour](by) more
  let [it](event) run [ten minutes](by) longer
  tack [a quarter of an hour](by) onto [my 3pm](event)
  [评审会](event)再加[半小时](by)
  给[周会](event)多留[十五分钟](by)
  [启动会](event)多开[一个小时](by)
reschedule_series: |
  [standup](event) to [10am](when) from now on
  [the team meeting](event) is [at 2](when) from now on, update the series
  [the sync](event) should always start [at 11](when), change all of them
  move all [the sales meetings](event) to [4pm](when)
  move the [ops review](event) series to [Thursday](when)
  move [the check-in](event) to [9:30](when) permanently
  change the time of [the weekly sync](event) to [3pm](when) for all weeks
  change [the standup](event) to [9](when) for the whole series
  shift [the team meeting](event) to [11](when), every occurrence
  in future hold [the retro](event) [at 4](when)
  [周会](event)以后改到[周五下午三点](when)
  [例会](event)每次都改成[十点](when)
  整个[站会](event)系列挪到[九点](when)
  以后的[部门周会](event)全部调到[下午两点](when)
  move [the standup](event) to [Fridays](when) going forward
  switch [the team meeting](event) to [Tuesdays at 10](when)
  change every [sales meeting](event) to [3pm](when)
  make all [my 1:1s with Lotte](event) [45 minutes](duration) from now on
  move [the ops review](event) to [Tuesday](when) from now on
  [项目例会](event)以后都放到[下午四点](when)
  [部门周会](event)今后都改成[周四](when)
  move [the standup](event) to [10](when) from now on
  move the whole [team meeting](event) series to [3pm](when)
  move all future [design syncs](event) to [11am](when)
  shift every occurrence of [the sales meeting](event) to [4](when)
  from now on [the standup](event) is [at 9:30](when), change the series
  from now on let's have [my 1:1 with Lotte](event) [at 2pm](when)
  going forward, do [the ops review](event) [at 5](when)
  change [the weekly sync](event) to [10:30](when) for good
  permanently move [the team lunch](event) to [1pm](when)
  make [the standup](event) [9am](when) every time
  reschedule [the check-in](event) to [3](when), all of them
  push [the team meeting](event) to [4pm](when) every week, not just this one
  move [the retro](event) to [Thursdays](when) from now on
  push the entire [standup](event) series back [30 minutes](shift)
  make [the standup](event) [15 minutes](duration) from now on
  shorten all future [team meetings](event) to [half an hour](duration)
  make every [sales meeting](event) [45 minutes](duration) going forward
  [周会](event)以后都改到[上午十点](when)
  以后每次[站会](event)都挪到[九点半](when)
  把[例会](event)整个系列调到[下午四点](when)
  从今往后[产品例会](event)固定在[两点](when)开
  今后的[周会](event)一律改成[十一点](when)开始
  所有的[站会](event)都推迟[半小时](shift)，以后都这样
  [例会](event)以后每次都只开[半小时](duration)
cancel_event: |
  cancel [design review](event)
  [design review](event) cancelled, remove
  [the client call](event) is off, take it out
  [lunch with Omar tomorrow](event) is off, take it out of the calendar
  [the review](event) is cancelled, delete it
  [the training](event) is not happening, remove it
  [the planning meeting](event) isn't needed, drop it
  I won't go to [the training](event), delete it
  I can't make [the review](event), cancel it
  I don't need [the status meeting](event) any more, cancel it
  we don't need [the budget review](event), take it off my calendar
  no more [client call](event), remove it please
  please make [the review](event) cancelled
  please take away [the training](event) from my agenda
  please annul [the planning meeting](event)
  knock [the status meeting](event) on the head
  strike [the review](event) from the diary
  take out [tomorrow's lunch](event)
  wipe [it](event) from my calendar
  cancel [the sync](event) [on June 3](event:when), keep the others
  drop just [next Monday's standup](event)
  no [team meeting](event) [next week](event:when), cancel that one
  remove only the [May 6](event:when) [sales meeting](event)
  kill the [standup](event) series[](whole_series=true)
  delete [the sync](event) and all its repeats[](whole_series=true)
  cancel [the check-in](event) permanently[](whole_series=true)
  cancel every [sales meeting](event) from now on[](whole_series=true)
  [项目评审](event)取消
  [对账会](event)不用开了，取消吧
  [明天的培训](event)我不去了，删掉
  [需求评审](event)撤了吧
  [6月3日](event:when)那场[周会](event)取消，其余照常
  只取消[下周](event:when)的[例会](event)，其他不变
  [这周](event:when)的[站会](event)不开了，以后照常
  [例会](event)以后都取消[](whole_series=true)
  cancel [the audit](event), something came up
  cancel [my 3pm](event), I'm off sick
  cancel [the demo](event), the client pulled out
  drop [the retro](event), we covered it already
  scrap [lunch tomorrow](event), I'm travelling
  delete [the fitting](event), it's a duplicate
  I'm swamped today. Cancel [the design sync](event)
  my train is delayed, cancel [the standup](event)
  bad news, the venue flooded. Call off [the workshop](event)
  取消[评审会](event)，我临时有事
  [下午的培训](event)取消，讲师病了
  客户改行程了，取消[周五的会](event)
  今天太忙了，把[复盘会](event)删了
  I need [the budget review](event) out of my diary
  I want [the client call](event) off my calendar
  stop [the sales meeting](event) for good[](whole_series=true)
  stop [the standup](event) repeating[](whole_series=true)
  cancel [the ops review](event), the whole series[](whole_series=true)
  cancel the entire series of [the check-in](event)[](whole_series=true)
  cancel all future [team meetings](event)[](whole_series=true)
  取消以后所有的[例会](event)[](whole_series=true)
  cancel [the first meeting tomorrow](event)
  cancel [my meetings before 10 on Thursday](event)
  delete [the workshop](event)
  clear [my diary for monday](event)
  get rid of [tomorrow's meetings](event)
  take [the audit](event) out of my calendar
  get [the retro](event) off my diary
  I need [the demo](event) gone
  I want [Friday's sync](event) removed from the calendar
  I need [the site visit](event) cancelled, please do that
  [the kickoff](event) is off, remove it
  [the supplier call](event) is dead, take it out
  [lunch with Marek](event) fell through, delete it please
  [my 3pm](event) can go
  [the town hall](event) - cancel
  cancellation please: [the safety walk](event)
  let's scrap [the budget talk](event)
  let's call [the interview](event) off
  we can drop [tomorrow's standup](event)
  pull the plug on [the design sync](event)
  free up my calendar by dropping [the handover](event)
  scratch [the optician](event)
  bin [it](event)
  unbook [my call with Ines](event)
  erase [the appraisal](event) from my schedule
  skip [the standup](event) [on May 6](event:when)
  skip [next week's team meeting](event), just that once
  just [this Friday](event:when), cancel [the sync](event)
  cancel the whole [standup](event) series[](whole_series=true)
  cancel [the team meeting](event) for good[](whole_series=true)
  end [the weekly sync](event) series, all of them[](whole_series=true)
  delete all future occurrences of [my 1:1 with Lotte](event)[](whole_series=true)
  get rid of [the ops review](event) permanently[](whole_series=true)
  drop [the sales meeting](event) from now on[](whole_series=true)
  取消[明天的第一个会](event)
  [评审会](event)不开了，删了吧
  [周五的复盘](event)黄了，从日历里拿掉
  帮我把[和郑浩的会](event)退了
  [下午的培训](event)给我砍掉
  [启动会](event)作废，日历里清一下
  [面试](event)取消了，帮我删一下日程
  [5月6号](event:when)的[例会](event)停一次
  [下周](event:when)的[站会](event)跳过
  [周会](event)以后都不开了，全部取消[](whole_series=true)
  把[例会](event)整个系列删掉[](whole_series=true)
  [站会](event)彻底停掉，后面的都删了[](whole_series=true)
invite_guests: |
  + [omar](invited)
  plus [lena](invited)
  add [Ines](invited) [design review](event)
  +[Marek](invited) on [the review](event)
  and [Lotte](invited) too
  [Anil](invited) too
  [Greta](invited) as well please
  [Yusuf](invited) should be there too
  also add [Noor](invited) to [it](event)
  add [Omar](invited) to that as well
  oh and invite [Lena](invited)
  bring [Nils](invited) in too
  include [Marta](invited)
  get [Jonas](invited) in as well
  [Ines](invited) has to be in [the client call](event), invite her
  [Marek](invited) must attend [the review](event), please add him
  [Lotte](invited) asked to join [the training](event), add her
  [Anil](invited) wants to come to [the planning meeting](event), put him on it
  I forgot [Greta](invited), add her to [the review](event)
  I'd like [Yusuf](invited) to join [the budget review](event)
  we need [Noor](invited) in [the status meeting](event)
  please put also [Omar](invited) in [the meeting of tomorrow](event)
  please add [Lena](invited) as participant in [the review](event)
  extend the invite for [the client call](event) to [Nils](invited)
  stick [Marta](invited) on [the training](event)
  [周敏](invited)也叫上
  再叫上[郑浩](invited)
  还有[何丽](invited)，也加上
  [项目评审](event)把[孙总](invited)也加上
  [明天的会](event)也请[蒋蓉](invited)来
  我想让[刘洋](invited)也参加[需求评审](event)
  [对账会](event)漏了[老周](invited)，补上
  给[小马](invited)也发一下[培训](event)的邀请
  add [Omar](invited) to [the team meeting](event) for good[](whole_series=true)
  add [Lena](invited) to all future [standups](event)[](whole_series=true)
  add [Nils](invited) to [the sync](event) permanently[](whole_series=true)
  add [Omar](invited) to [the budget review](event)
  add [Lena](invited) and [Nils](invited) to [Monday's planning meeting](event)
  add [my manager](invited) to [that meeting](event)
  add [Marta](invited) to the invite
  add [Jonas](invited) to the invite for [the client call](event)
  add [Ines](invited) as a guest to [the contract meeting](event)
  invite [Marek](invited) to [the design review](event)
  invite [Lotte](invited) to [tomorrow's lunch](event) too
  invite [Anil](invited)
  can you bring [Greta](invited) into [the project review](event)
  bring [Yusuf](invited) along to [the team meeting](event)
  please include [Noor](invited) and [Omar](invited) in [Tuesday's review](event)
  include [Lena](invited) on [the vendor call](event)
  pull [Nils](invited) into [the planning session](event)
  loop [Marta](invited) in on [the status meeting](event)
  loop [Jonas](invited) into [the review](event)
  put [Ines](invited) in [the budget meeting](event)
  put [Marek](invited) on [the sales call](event)
  get [Lotte](invited) on the invite for [the training](event)
  make sure [Anil](invited) is invited to [the quarterly review](event)
  ask [Greta](invited) to join [the design review](event), add her
  [Yusuf](invited) should join [the contract meeting](event), add him
  [Noor](invited) should come to [the review](event) too
  把[郑浩](invited)加到[项目评审](event)
  把[何丽](invited)加进[明天的会](event)
  把[孙总](invited)加入[方案评审](event)的参会人
  邀请[周敏](invited)参加[周五的沟通会](event)
  请[刘洋](invited)一起参加[需求评审](event)
  让[蒋蓉](invited)也参加[对账会](event)
  拉[老周](invited)进[项目周会](event)
  [方案评审](event)加上[小马](invited)
  [预算会](event)再加一个人，[郑浩](invited)
  给[这个会](event)添加参会人[何丽](invited)
  加上[孙总](invited)
  add [Greta](invited) to [the kickoff](event)
  add [Yusuf](invited)
  oh, add [Lena](invited) as well
  also invite [Omar](invited) and [Nils](invited)
  invite [Noor](invited) along to [Friday's demo](event)
  [Anil](invited) should be in [the audit](event) too, invite him
  [Ines](invited) needs to be at [the design sync](event), please add her
  [Marta](invited) is joining [the retro](event), put her on the invite
  [Jonas](invited) wants in on [the pricing call](event), add him
  I want [Marek](invited) in [the budget talk](event) as well
  I need [Lotte](invited) at [my 3pm](event)
  get [Greta](invited) into [the workshop](event)
  get [him](invited) added to [it](event)
  let's bring [Yusuf](invited) into [tomorrow's standup](event)
  have [Noor](invited) join [the supplier call](event)
  send [Anil](invited) the invite for [the town hall](event)
  forward the invitation for [the kickoff](event) to [Omar](invited)
  put [Lena](invited) on the guest list for [the site visit](event)
  include [Nils](invited) as an attendee of [the handover](event)
  add [Ines](invited) to [the standup](event) from now on[](whole_series=true)
  invite [Marek](invited) to every [team meeting](event) going forward[](whole_series=true)
  add [Lotte](invited) to the whole [ops review](event) series[](whole_series=true)
  把[郑浩](invited)加到[启动会](event)里
  [评审会](event)叫上[何丽](invited)
  [复盘会](event)让[周敏](invited)也参加一下
  [孙总](invited)也要来[明天的预算会](event)，加一下
  [蒋蓉](invited)也得参加[渠道会](event)，帮我邀请她
  把[刘洋](invited)也拉进[下午的培训](event)
  再加上[老周](invited)
  顺便把[小马](invited)也叫上
  给[何丽](invited)补一个[验收会](event)的邀请
  以后每次[周会](event)都带上[郑浩](invited)[](whole_series=true)
uninvite_guests: |
  [Ines](uninvited) off [the review](event) please
  take [Marek](uninvited) off [it](event)
  take [Lotte](uninvited) off
  drop [Anil](uninvited) from [it](event)
  [Greta](uninvited) isn't needed in [the client call](event), drop her
  [Yusuf](uninvited) is not coming to [the training](event), remove him
  we don't need [Noor](uninvited) in [the review](event), take her off
  please remove [Omar](uninvited) from the participants of [the planning meeting](event)
  cut [Lena](uninvited) from [the status meeting](event)
  leave [Nils](uninvited) out of [the budget review](event)
  把[周敏](uninvited)去掉
  [郑浩](uninvited)不来[项目评审](event)了，从名单里去掉
  [培训](event)不用[何丽](uninvited)参加了
  取消[孙总](uninvited)参加[对账会](event)的邀请
  take [Ines](uninvited) out of [the team meeting](event) for good[](whole_series=true)
  remove [Omar](uninvited) from [the sync](event) permanently[](whole_series=true)
  drop [Lena](uninvited) from [the standup](event) from now on[](whole_series=true)
  remove [Nils](uninvited) from the whole [ops review](event) series[](whole_series=true)
  remove [Omar](uninvited) from [the budget review](event)
  remove [Lena](uninvited) from the invite
  remove [Nils](uninvited)
  drop [Marta](uninvited) from [the client call](event)
  drop [Jonas Berg](uninvited) from [Monday's review](event)
  take [Ines](uninvited) off [the design review](event)
  take [Marek](uninvited) out of [the planning meeting](event)
  take [Lotte](uninvited) off the invite for [the training](event)
  uninvite [Anil](uninvited) from [the project review](event)
  disinvite [Greta](uninvited) from [tomorrow's lunch](event)
  delete [Yusuf](uninvited) from the attendees of [the status meeting](event)
  [Noor](uninvited) doesn't need to be at [the review](event), remove her
  [Omar](uninvited) doesn't need to be in [the sales call](event), take him off
  [Lena](uninvited) can't make [the budget meeting](event), take her off the invite
  把[郑浩](uninvited)从[项目评审](event)移除
  把[何丽](uninvited)从[明天的会](event)里删掉
  把[孙总](uninvited)移出[方案评审](event)
  [需求评审](event)去掉[周敏](uninvited)
  [对账会](event)不用叫[刘洋](uninvited)了
  [蒋蓉](uninvited)不用参加[周会](event)了，把她去掉
  remove [Noor](uninvited) from [the demo](event)
  take [Greta](uninvited) off [the kickoff](event)
  drop [Yusuf](uninvited) from the invite for [the audit](event)
  uninvite [Anil](uninvited)
  [Ines](uninvited) is out of [the retro](event), take her off
  [Marek](uninvited) can skip [the design sync](event), remove him from the attendees
  get [Omar](uninvited) off the guest list of [the workshop](event)
  let's do [the budget talk](event) minus [Lena](uninvited)
  take [Nils](uninvited) off [the standup](event) going forward[](whole_series=true)
  remove [Marta](uninvited) from all future [sales meetings](event)[](whole_series=true)
  swap [Jonas](uninvited) for [Noor](invited) in [the interview](event)
  replace [Greta](uninvited) with [Anil](invited) on [the supplier call](event)
  把[周敏](uninvited)从[评审会](event)里去掉
  [启动会](event)的参会人里删掉[孙总](uninvited)
  [刘洋](uninvited)退出[复盘会](event)，把他移出去
  以后[例会](event)都把[蒋蓉](uninvited)拿掉[](whole_series=true)
  [面试](event)把[郑浩](uninvited)换成[何丽](invited)
rename_event: |
  change the title of [the audit](event) to [Stock review](title)
  set the name of [tomorrow's call](event) to [Pricing](title)
  rename [design review](event) [Final check](title)
  retitle [it](event) [Supplier talk](title)
  change [the review](event) title to [Sign-off](title)
  change the subject of [the client call](event) to [Renewal](title)
  the title of [the planning meeting](event) should be [Roadmap](title)
  the title should be [Kickoff](title)
  name [the 3pm](event) [Pricing review](title)
  make the title of [the training](event) [First aid](title)
  please change the name of [tomorrow's meeting](event) into [Contract talk](title)
  let's call [the status meeting](event) [Go or no-go](title)
  label [it](event) [Interview prep](title)
  [项目评审](event)改名[终审会](title)
  名字改成[供应商沟通](title)
  把[培训](event)的主题改成[消防演练](title)
  [这个会](event)改叫[启动会](title)
  rename [the budget review](event) to [Forecast sign-off](title)
  rename [tomorrow's meeting with Omar](event) as [Contract terms](title)
  rename [it](event) to [Vendor shortlist](title)
  rename [it](event) [Q3 goals](title)
  retitle [the client call](event) to [Renewal call](title)
  change the name of [the design review](event) to [Final designs](title)
  change the title to [Hiring plan](title)
  set the title of [the planning meeting](event) to [Sprint planning](title)
  update [the review](event)'s title to [Audit prep](title)
  call [it](event) [Budget chat](title)
  call [Friday's lunch](event) [Farewell lunch](title)
  name [it](event) [Site visit](title)
  把[项目评审](event)改名叫[终审](title)
  把[对账会](event)重命名为[月度结算](title)
  [需求评审](event)的标题改成[需求确认](title)
  把[明天的会](event)的名称改为[面试安排](title)
  标题改成[预算讨论](title)
  rename [the sync](event) to [Launch planning](title)
  call [the 2pm](event) [Budget check](title) instead
  call [it](event) ["Pricing deep dive"](title)
  change the title of [the kickoff](event) to [Phase two](title)
  change [the retro](event)'s name to [Lessons learned](title)
  [the demo](event) should be called [Customer preview](title)
  title [tomorrow's workshop](event) as [Design day](title)
  give [my call with Ines](event) the title [Renewal terms](title)
  new name for [the handover](event): [Keys and codes](title)
  rename [the standup](event) to [Daily huddle](title) for the whole series[](whole_series=true)
  把[周会](event)改名为[发布计划](title)
  [明天的评审](event)标题改成[二期方案](title)
  [那个会](event)就叫[续约沟通](title)吧
  [启动会](event)的名字换成[立项讨论](title)
relocate_event: |
  [design review](event) to [Room 8](location)
  [the review](event) in [Room Elm](location) instead
  [tomorrow's lunch](event) is at [Pasta Place](location) now, change it
  [the client call](event) is on [Teams](location) now, change the location
  [the training](event) has moved to [Hall B](location), update the invite
  [the review](event) moves to [Room 2](location), please update
  [the planning meeting](event) should be in [the library](location)
  we're meeting in [Room 10](location) for [the status meeting](event), change it
  change where [the review](event) is to [the lab](location)
  change the place for [lunch with Omar](event) to [the bistro](location)
  switch [the budget review](event) to [Room Fir](location)
  set [the review](event)'s room to [Room 1](location)
  the location of [the training](event) is now [the annex](location), update it
  location for [the client call](event): [Webex](location)
  use [Room Yew](location) for [the review](event)
  let's do [it](event) in [Room 4](location)
  make it [Room 6](location)
  hold [it](event) at [the head office](location)
  please change the meeting room of [the review](event) to [Room 11](location)
  [项目评审](event)改在[五楼会议室](location)
  地点改到[Room 2](location)
  [明天的午饭](event)改去[楼下的面馆](location)
  [培训](event)的会议室换成[多功能厅](location)
  [对账会](event)放在[小会议室](location)开
  把[面试](event)搬到[贵宾室](location)
  move [the budget review](event) to [Room Elm](location)
  move [the client call](event) to [Google Meet](location)
  move [it](event) to [the big conference room](location)
  change the location of [the design review](event) to [the lab](location)
  change the room to [Room 9](location)
  change [the review](event) to [Room Ash](location)
  set the location for [the planning meeting](event) to [the second floor](location)
  update the venue of [tomorrow's lunch](event) to [Luigi's](location)
  relocate [the training](event) to [the auditorium](location)
  put [it](event) in [Room 3](location)
  do [the project review](event) in [Room Pine](location) instead
  [the status meeting](event) is in [Room 6](location) now, update it
  [项目评审](event)的地点改成[一楼会议室](location)
  [对账会](event)地点换到[Room Elm](location)
  把[需求评审](event)改到[实验室](location)开
  把[明天的会](event)挪到[Room 9](location)
  会议室改成[302](location)
  change the location to [the library](location)
  change the room for [the audit](event) to [Room 12](location)
  change [the kickoff](event)'s venue to [the Grand Hotel](location)
  set the place of [it](event) to [Building C](location)
  move [the demo](event) to [Room 4](location)
  move [the retro](event) into [the boardroom](location)
  move [tomorrow's sync](event) to [Zoom](location)
  switch [the interview](event) to [Teams](location)
  switch rooms for [the workshop](event): [Room Birch](location)
  put [the budget talk](event) in [Room Maple](location)
  hold [the town hall](event) in [the canteen](location) instead
  let's have [the design sync](event) in [my office](location)
  we'll have [the handover](event) in [Room Cedar](location) instead
  we're in [Meeting Room B](location) for [the appraisal](event) now, update it
  [the supplier call](event) is now in [Room 301](location), change the invite
  [lunch with Marek](event) will be at [the Corner Cafe](location), update the location
  make [the kickoff](event) [online](location)
  new room for [the audit](event): [Room Oak](location)
  move [the standup](event) to [Room 7](location) from now on[](whole_series=true)
  [评审会](event)换到[三楼会议室](location)开
  [复盘会](event)改在[Room 4](location)
  把[预算会](event)的地点改成[培训室](location)
  [下午的面试](event)挪到[二号楼201](location)
  [渠道会](event)改成[线上](location)
  [验收会](event)换个会议室，去[大会议室](location)
  咱们[周会](event)到[食堂](location)开
  [站会](event)以后都在[小会议室](location)开[](whole_series=true)
remind_me: |
  remind me [wed 7am](when) [gym bag](text)
  remind [in 10 min](when) [check oven](text)
  reminder [thu 9am](when) [print badges](text)
  alert me [10m](lead) b4 [client call](before)
  I need a reminder to [feed the cat](text)
  I need a reminder [at 4](when) to [post the letter](text)
  I'd like a reminder for [tomorrow at 9](when) about [the audit](text)
  give me a reminder [at noon](when) to [eat](text)
  put a reminder in for [3pm](when) to [call the garage](text)
  put in a reminder to [check the figures](text) [on Monday](when)
  leave me a reminder [at 5](when): [take the keys](text)
  set up a reminder [tomorrow 8am](when), [bins](text)
  reminder [tomorrow 10am](when): [call Omar](text)
  reminder to [book the van](text) [at 2](when)
  remind [4pm](when) [send invoice](text)
  remind me [Friday 9am](when) [timesheet](text)
  remind me [at 3](when), [ring the bank](text)
  remind me [in 10 minutes](when)
  ping me [at 4:30](when) re [the courier](text)
  ping me [15 minutes](lead) before [the review](before)
  alert me [5 minutes](lead) before [it](before)
  nudge me [half an hour](lead) before [the client call](before) so I can [print the slides](text)
  remind me about [the review](before) [10 minutes](lead) in advance
  remind me of [the training](before) [a day](lead) before
  I want a [10 minute](lead) warning before [the planning meeting](before)
  alarm [6pm](when) [leave for the train](text)
  shout at me [at 5](when) to [go home](text)
  prod me [at 11](when) to [drink water](text)
  tap me on the shoulder [at 2](when) about [the form](text)
  please remember me [at 4](when) to [call the school](text)
  please make me a reminder for [tomorrow at 7](when) to [take the passport](text)
  please inform me [at 3](when) that [I must leave](text)
  I always forget to [water the plants](text), remind me [on Friday at 4](when)
  I'll forget to [send the form](text), ping me [at 5](when)
  I mustn't forget to [collect the badge](text) [at 4](when), remind me
  [in an hour](when), tell me to [check the build](text)
  [tomorrow at 9](when) I have to [call the insurer](text), give me a reminder
  [四点](when)提醒我[取快递](text)
  提醒一下我，[明早九点](when)[交表](text)
  [一小时后](when)叫我[给客户回电话](text)
  到[五点半](when)跟我说一声[该下班了](text)
  [明天上午十点](when)给我设个提醒，[带合同](text)
  加个提醒：[周五下午三点](when)[报销](text)
  定个[两点](when)的提醒，[开电话会](text)
  我怕忘了[交押金](text)，[明天九点](when)提醒我
  记得[六点](when)喊我[关空调](text)
  [每周一早上九点](when)提醒我[看报表](text)
  [对账会](before)开始前[十五分钟](lead)叫我一下
  提前[十分钟](lead)提醒我
  开[面试](before)前[半小时](lead)提醒我[看简历](text)
  remind me [ten minutes](lead) before
  [项目评审](before)前[五分钟](lead)提醒我
  [周会](before)之前[二十分钟](lead)提醒我[准备材料](text)
  remind me to [call the bank](text) [at 4](when)
  remind me [tomorrow](when) to [add the figures to the list](text)
  remind me [10 minutes](lead) before [the audit](before)
  remind me [half an hour](lead) ahead of [the kickoff](before) to [print the agenda](text)
  warn me [5 minutes](lead) before [my 3pm](before) starts
  give me a heads-up [15 min](lead) before [the demo](before)
  I'd like an alert [an hour](lead) before [the board call](before)
  put a [20 minute](lead) reminder on [the interview](before)
  add a reminder for [the workshop](before)
  set an alarm for [the retro](before), [ten minutes](lead) early
  reminder: [water the plants](text), [Friday 9am](when)
  reminder for [tomorrow at 8](when): [take the laptop](text)
  reminder [3pm](when) [ring the garage](text)
  new reminder, [Monday morning](when), [order toner](text)
  [at 5](when), remind me to [lock the cabinet](text)
  [tomorrow at noon](when) nudge me about [the parking permit](text)
  ping me [in 20 minutes](when) to [check the oven](text)
  ping me [at 2](when) about [the invoice](text)
  poke me [in an hour](when) so I [call Ines back](text)
  buzz me [at half past three](when), I need to [leave for the station](text)
  [at 6](when) give me a shout to [go home](text)
  give me a nudge [on Thursday at 10](when) to [email Marek](text)
  tell me [at 4:45](when) to [pick up the parcel](text)
  let me know [at 11](when) that [the tender closes](text)
  wake me up [in 25 minutes](when) for [the call](text)
  alert me [on the 28th](when) to [pay the rent](text)
  notify me [next Tuesday at 9](when) about [the insurance renewal](text)
  don't let me forget to [sign the forms](text) [tomorrow morning](when)
  don't let me forget [the cake](text), [Friday at 3](when)
  make sure I remember to [bring my badge](text) [on Monday](when)
  help me remember to [book the venue](text) [at 2pm](when)
  I need to [submit the timesheet](text) [at 5](when), remind me
  I have to [ring the school](text) [tomorrow at 9](when), set a reminder
  I must [send the deposit](text) [on Wednesday](when), can you remind me
  I need reminding [at 1](when) to [take my tablets](text)
  I want to be reminded to [stretch](text) [every day at 3pm](when)
  can I get a reminder [at 10:30](when) to [move the car](text)
  could you set a reminder to [renew the domain](text) for [June 1](when)
  set an alarm for [7 tonight](when) to [phone mum](text)
  set a timer for me to [rejoin the call](text) [in 15 minutes](when)
  [every Friday at 4](when) remind me to [do my timesheet](text)
  schedule a reminder [each Monday at 9](when) to [check the backlog](text)
  remind me to [chase the landlord](text)
  提醒我[明天九点](when)[交材料](text)
  [下午三点](when)叫我[去前台取快递](text)
  [五点](when)喊我一声，[给银行回电话](text)
  [半小时后](when)提醒我[关烤箱](text)
  过[二十分钟](when)叫我[回会议室](text)
  [周五上午](when)记得提醒我[交考勤表](text)
  [明早八点](when)给我个提醒：[带电脑](text)
  设个[晚上七点](when)的闹钟，[给家里打电话](text)
  帮我定个提醒，[下周一十点](when)，[续签停车证](text)
  我[四点](when)要[去接孩子](text)，到时候提醒我
  我[后天上午](when)得[交押金](text)，别让我忘了
  别让我忘了[今天六点](when)[锁柜子](text)
  [每周五下午四点](when)提醒我[写周报](text)
  [每天中午一点](when)叫我[吃药](text)
  [评审会](before)前[十分钟](lead)提醒我
  [启动会](before)开始前[半小时](lead)叫我[打印议程](text)
  提前[一刻钟](lead)提醒我[下午的面试](before)
  给[复盘会](before)加个提醒
book_from_mail: |
  add to calendar
  add to cal
  add that to my cal
  put in diary
  加到日历
  加日程
  放进日历
  calendar [it](mail)
  [that](mail) in my calendar please
  add [it](mail) to the calendar
  put [that one](mail) in the diary for me
  make [it](mail) an event
  make an appointment from [it](mail)
  create an event for [that](mail)
  can you turn [that](mail) into a calendar entry
  block that time in my calendar
  put the time in my calendar
  add the date to my calendar
  book the time in [that mail](mail)
  [the parking email](mail), put it on my calendar
  [Omar's mail about the visit](mail) has a date, add it to my diary
  take the date from [Lena's email](mail) and put it in my calendar
  get the [fire drill](topic) from my inbox into the calendar
  put the [flight to Oslo](topic) on my calendar from the confirmation
  please make from [this email](mail) one event in my agenda
  [停电通知那封邮件](mail)，给它建个日程
  [这封邮件](mail)建个日程
  给[这封](mail)建一个日程
  把[它](mail)加到日历里
  把时间加到我的日历
  把里面的时间记到日历上
  照着[周敏的邮件](mail)排个日程
  [体检通知](topic)的时间帮我加进日历
  add [that email](mail) to my calendar
  put [it](mail) in my diary
  stick [that](mail) on the calendar please
  turn [this mail](mail) into an event
  turn [Ines's email](mail) into a meeting
  make an event from [Marek's last message](mail)
  create a calendar entry out of [the parking email](mail)
  create an appointment based on [the mail about the fire drill](mail)
  convert [the second one](mail) to a calendar event
  calendar [that](mail)
  get [Lotte's mail about the site visit](mail) onto my calendar
  block the time from [that email](mail) in my calendar
  save the date in [it](mail) to my diary
  put the time that [Anil's email](mail) gives in my schedule
  add the [power outage](topic) from my mail to the calendar
  put my [train to Leeds](topic) in the calendar
  add the [hotel stay](topic) to my diary, it's in my inbox
  can you put the [server maintenance](topic) window on my calendar
  把[这封邮件](mail)加到日历
  把[周敏那封邮件](mail)转成日程
  按[这封邮件](mail)里的时间建个日程
  根据[停电通知那封邮件](mail)在日历上记一笔
  [这个](mail)帮我放进日历里
  把[它](mail)记到日程上
  把邮件里的[消防演习](topic)排进日历
  把[去南京的高铁](topic)加进我的日程
book_slot: |
  take it
  take it, with [Omar](invited)
  take that one
  book that with [Lena](invited)
  book it with [Nils](invited)
  book it for me and [Marta](invited)
  grab it for [Jonas](invited)
  use it for a meeting with [Ines](invited)
  put [Marek](invited) in there
  put [Lotte](invited) in the [first](which) slot
  give that slot to [Anil](invited)
  book the [first](which) slot with [Greta](invited)
  [first](which) one
  [first](which) one please
  the [second](which) one works
  the [third](which) is fine
  go for the [second](which)
  go with that
  let's go with [option 3](which)
  yes book the [earliest](which)
  [10am](when) works, book it
  [第一个](which)
  [第二个](which)可以
  就它吧，约[何丽](invited)
  就这个，跟[孙总](invited)订上
  订下来吧
  用这个时间约[蒋蓉](invited)
  [第一个](which)吧
  book the [first](which) one
  take the [second](which)
  go with the [third](which) option
  the [first](which) slot works, book it
  [second](which) one please, go ahead and book
  let's do the [first](which)
  I'll take the [2nd](which) slot
  grab the [earliest](which) one
  pick [option 2](which)
  [option 1](which) is good, lock it in
  book the [second](which) with [Ines](invited)
  book it
  great, book that
  perfect, take that slot with [Marek](invited)
  ok grab it and invite [Lotte](invited)
  that works, put it in
  book the [3pm](when) one
  take the [Tuesday](when) slot
  go with the one [at 11](when)
  the [Friday](when) option works, book that
  订[第一个](which)
  就[第二个](which)吧
  选[第三个](which)时间
  [第一个](which)可以，定下来
  就用[第二个](which)，叫上[周敏](invited)
  好，就订这个
  行，就这个时间，约[郑浩](invited)
  就[下午三点](when)那个吧
  要[周二](when)那个时段
undo: |
  undo pls
  undo last
  undo this
  no, undo that
  wait, undo
  undo that, wrong meeting
  undo what you did
  please cancel what you just did
  cancel the last action
  cancel that change
  scrap that change
  go back to how it was
  change it back to what it was
  put the meeting back
  put it back as it was
  put it back like before
  make it like before
  revert it
  revert the change
  reverse the last change
  reinstate it
  uncancel it
  I changed my mind, undo it
  my mistake, put it back
  take back the last thing
  不对，撤销
  不对，还原一下
  算了，改回去
  撤销掉
  把刚才的撤了
  取消刚才的操作
  还原
  恢复刚才取消的会
  退回到之前
  改错了，改回来
  undo
  undo that
  undo it please
  oops, undo
  undo the last change
  undo my last action
  undo what you just did
  undo that booking
  undo the move
  undo the cancellation
  undo again
  undo the one before that too
  revert that
  revert the last step
  reverse that
  roll it back
  roll back the last thing you did
  take that back
  put it back
  put it back the way it was
  put it back where it was
  change it back
  move it back to how it was before
  restore it
  bring that meeting back
  that was a mistake, undo it
  wrong one, revert
  ctrl z
  unsend that
  recall that email
  pull that mail back
  撤销
  撤销刚才的操作
  撤销上一步
  再撤销一次
  撤回
  撤回刚才那封邮件
  刚才那个撤回来
  弄错了，撤销一下
  改回去
  还是改回原来的吧
  恢复原样
  恢复到之前的样子
  回退一步
  把刚才的改动还原
  revert what you just did
  roll back your latest change
  undo your previous step
  reverse your last action
end_event: |
  extend [the client call](event) until [6](end)
  stretch [the review](event) to [12:30](end)
  lengthen [it](event) till [4pm](end)
  cut [the training](event) short, finish [at 11](end)
  finish [the status meeting](event) [at 10:15](end)
  end [the review](event) [at noon](end) instead
  change the end time of [the demo](event) to [3pm](end)
  [the planning meeting](event) will go on until [5](end), update it
  [项目评审](event)延长到[六点](end)
  把[对账会](event)延到[十二点](end)结束
  [培训](event)开到[四点](end)
  [面试](event)提前到[十一点半](end)结束
  结束时间改成[下午三点](end)
  have [the planning meeting](event) end [at 5](end)
  [the sales call](event) needs to finish [by 11](end)
  have [the audit](event) finish [at 12](end)
  [the kickoff](event) should end [at 3:30](end)
  extend [the retro](event) to [5pm](end)
  let [the workshop](event) run until [4](end)
  make [it](event) end [at 11:15](end)
  [评审会](event)延长到[下午五点](end)结束
  让[周会](event)[十一点](end)结束
none: |
  have a look at Wednesday at 4
  take a look at friday at 10am
  have a think about Monday at 3
  check Thursday at 11
  how is tomorrow at 9 looking
