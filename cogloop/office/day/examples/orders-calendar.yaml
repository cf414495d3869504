# Orders about the calendar. The grammar reads each marked value, so `when` may be given in pieces. Model-written.
book: |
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
  block [Friday afternoon](when)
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
  have [the planning meeting](event) end [at 5](end)
  [the sales call](event) needs to finish [by 11](end)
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
  have [the audit](event) finish [at 12](end)
  [the kickoff](event) should end [at 3:30](end)
  extend [the retro](event) to [5pm](end)
  let [the workshop](event) run until [4](end)
  make [it](event) end [at 11:15](end)
  [评审会](event)延长到[下午五点](end)结束
  让[周会](event)[十一点](end)结束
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
  take [Ines](uninvited) off [the team meeting](event) for good[](whole_series=true)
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
  take [Nils](uninvited) off [the standup](event) for good[](whole_series=true)
  remove [Marta](uninvited) from all future [sales meetings](event)[](whole_series=true)
  swap [Jonas](uninvited) for [Noor](invited) in [the interview](event)
  replace [Greta](uninvited) with [Anil](invited) on [the supplier call](event)
  把[周敏](uninvited)从[评审会](event)里去掉
  [启动会](event)的参会人里删掉[孙总](uninvited)
  [刘洋](uninvited)退出[复盘会](event)，把他移出去
  以后[例会](event)都把[蒋蓉](uninvited)拿掉[](whole_series=true)
  [面试](event)把[郑浩](uninvited)换成[何丽](invited)
rename_event: |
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
  we'll do [the handover](event) in [Room Cedar](location) instead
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
  give me a shout [at 6](when) to [go home](text)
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
  add [that email](mail) to my calendar
  put [it](mail) in my diary
  stick [that](mail) on the calendar please
  turn [this mail](mail) into an event
  turn [Ines's email](mail) into a meeting
  make an event from [Marek's last message](mail)
  make a calendar entry out of [the parking email](mail)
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
