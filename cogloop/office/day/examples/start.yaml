# The start of a day or a meeting. Model-written; one example a line, marked as docs/domains.md describes.
daily_brief: |
  what should I concentrate on [today](period:future)
  what are my priorities [today](period:future)
  what have I missed
  did I miss anything
  [今天](period:future)有哪些要注意的事
  [今天](period:future)的重点是什么
  brief
  morning brief
  gm, brief pls
  what's the plan for [today](period:future), the whole picture
  where do things stand [this morning](period:future)
  what have I got going on [today](period:future), meetings and mail and all
  good morning! anything I should know about?
  hello, please give me the overview of my day
  fill me in on [today](period:future)
  what's important [today](period:future)
  早，[今天](period:future)什么安排，邮件和待办也说一下
  [今天](period:future)有什么重要的事
  早报
  早上好，[今天](period:future)有什么要留意的
  早，[今天](period:future)有啥要注意的吗
  morning, what am I in for [today](period:future)
  hey, what's waiting for me [today](period:future)
  good morning! what have we got
  morning, how's the day shaping up
  ok what am I facing [this morning](period:future)
  I'm in, give me the lay of the land
  hello, set me up for the day
  what's the big picture for [today](period:future)
  give me the headlines for [today](period:future)
  quick briefing before I start
  back from leave, get me up to date
  sum up my day: meetings, clashes, new mail
  早，[今天](period:future)都有啥事，给我捋一遍
  早啊，帮我把[今天](period:future)的事过一遍
  早，说说[今天](period:future)的情况
  上班了，[今天](period:future)有哪些重要的事，整体讲一下
  刚到工位，给我同步一下
  [今天](period:future)的日程、邮件、待办汇总一下
  来个简报吧
  给我做个[今天](period:future)的晨间汇报
  brief me
  brief me on [today](period:future)
  daily brief please
  can I have my daily briefing
  morning briefing
  morning! what's the brief?
  good morning, what do I need to know
  hi, start my day
  let's start the day
  give me the rundown for [today](period:future)
  give me a briefing for [tomorrow](period:future)
  give me today's brief
  give me my briefing
  run me through my day
  walk me through the day ahead, mail and meetings
  catch me up
  catch me up on everything
  bring me up to speed for the day
  get me ready for the day
  prep me for the day ahead
  I just got in, what should I know
  just sat down, fill me in
  what do I need to know [today](period:future)
  what should I know about before I start [this morning](period:future)
  I'd like an overview of my day
  morning summary please
  my morning digest
  what's the morning brief
  show me the brief for [Monday](period:future)
  kick off my day
  start of day update
  good morning, how are things looking: meetings, mail, anything due
  what's on my plate [today](period:future)
  daily rundown
  summarise my day for me
  简报
  [今天](period:future)的简报
  来一份晨报
  早，给我做个早间简报
  早安，[今天](period:future)什么情况
  给我一份每日简报
  [明天](period:future)的简报发我看看
  帮我过一下[今天](period:future)的整体情况
  早上好，[今天](period:future)有什么需要我知道的
  我到公司了，汇报一下
  开工了，给我个概览
  [今日](period:future)概览
  来个[今日](period:future)早报
  帮我梳理一下[今天](period:future)的会议、邮件和待办
  开始新的一天吧
  给我讲讲[今天](period:future)的重点
  播报一下[今天](period:future)的工作简报
prepare_meeting: |
  prep [design review](topic)
  prep for [3pm](period:future)
  prep [Omar](person) meeting
  what's the story behind the [client call](topic)
  fill me in before the [budget review](topic)
  I have the [planning meeting](topic) [tomorrow](period:future), what should I know
  catch me up for my meeting with [Lena](person)
  please help me to prepare the meeting with [Nils](person)
  what do I need to read for the [status meeting](topic)
  [项目评审](topic)的背景给我讲讲
  会前帮我理一下[对账会](topic)
  prep me for it[](just_shown=true)
  help me prepare for that[](just_shown=true)
  get me ready for that one[](just_shown=true)
  what do I need for it[](just_shown=true)
  帮我准备一下这个会[](just_shown=true)
  那个会我要准备什么[](just_shown=true)
  brief me on my next meeting
  brief me on the next call
  brief me on the [budget review](topic)
  give me a briefing for my next meeting
  what's the background to my next meeting
  [下午](period:future)的[方案评审](topic)帮我准备一下，有谁参加，最近聊了什么
  the [supplier call](topic) is [tomorrow](period:future), help me get ready
  prep me for the [audit](topic): who's coming and what did we last discuss
  get me prepped for [Monday](period:future)'s [planning session](topic), people, mail, docs
  what's the context for my [4pm](period:future)
  I'm about to walk into the [budget talk](topic), what do I need
  where did we leave things with [Noor](person) before our meeting
  [明天](period:future)的[渠道会](topic)帮我准备一下，有谁，之前谈到哪了
  [上午](period:future)的[需求评审](topic)帮我做做功课，参会人和相关邮件
  [产品例会](topic)我该准备点啥
  [周一](period:future)和[何丽](person)的会，帮我把最近的邮件和文档理一下
  开[复盘会](topic)之前帮我过一下背景
  prep me for the [vendor audit](topic)
  prepare me for the [roadmap workshop](topic)
  prep me for my next meeting
  help me prepare for the next meeting
  get me ready for my next call
  get me ready for the [pricing sync](topic) [tomorrow](period:future)
  help me prepare for [Friday](period:future)'s [board call](topic)
  help me prep for the [safety walk](topic)
  prepare me for my meeting with [Ines](person)
  prep me for the call with [Marek Dvorak](person) [on Tuesday](period:future)
  prep for my 1:1 with [Lotte](person)
  prep me for my [2pm](period:future)
  brief me for the [11 o'clock](period:future) meeting
  brief me before the [steering committee](topic)
  brief me ahead of the [contract negotiation](topic)
  brief me for my meeting with [Anil](person)
  what do I need to know before the [kickoff](topic)
  what do I need for the [quarterly review](topic)
  anything I should know ahead of the [interview](topic) [this afternoon](period:future)
  what should I read before the [design sync](topic)
  what do I need to prepare for the [site visit](topic)
  anything I should know before I meet [Yusuf](person)
  I'm seeing [Greta](person) [at 3](period:future), get me up to speed
  I have the [renewal call](topic) soon, prep me
  give me the background for the [logistics meeting](topic)
  background for my call with [Noor](person) please
  meeting prep for the [sprint demo](topic)
  prep notes for [tomorrow](period:future)'s [town hall](topic)
  pull together what I need for the [onboarding session](topic)
  who's in the [retro](topic), and what's the last thread and the documents
  帮我准备一下[供应商审核](topic)
  帮我准备下一个会
  下个会我需要准备什么
  帮我准备[明天](period:future)的[季度复盘](topic)
  帮我准备一下[下午](period:future)的[方案评审](topic)
  帮我准备一下和[周敏](person)的会
  [下午三点](period:future)的会帮我做下准备
  跟[孙总](person)开会前我要了解什么
  [立项会](topic)之前我需要知道些什么
  [周五](period:future)的[合同谈判](topic)要准备什么材料
  给我做个[启动会](topic)的会前准备
  [渠道沟通会](topic)的会前简报
  马上要开[验收会](topic)了，给我讲讲背景
  等会儿要见[郑浩](person)，帮我准备一下
  整理一下[预算会](topic)的背景资料
  meeting [Omar](person) [this afternoon](period:future), give me the background
  I sit down with [Nils](person) soon, what's the context
  anything I ought to know before I see [Marta](person)?
  what should I go over ahead of the [board call](topic)
  见[周敏](person)之前我需要知道些什么
  [验收会](topic)之前有哪些情况要先看看
  [后天](period:future)的[对账会](topic)，提前该看什么材料
list_deadlines: |
  anything with a deadline in my inbox
  what's due soon, and who asked
  due dates
  what must I finish [this week](period:future)
  when are things due
  which deadlines do I have in my emails
  最近有哪些事有截止时间
  邮件里有什么要按时完成的
  is there anything with a date on it that I shouldn't miss
  what do people need from me and by when
  what's due from me [this month](period:future)
  接下来有什么必须按时交的
  [月底前](period:future)我有哪些事要完成
  deadlines
  any deadlines?
  what are my deadlines
  list my upcoming deadlines
  show me the deadlines in my mail
  which deadlines are coming up
  do I have any deadlines [this week](period:future)
  any deadlines [next week](period:future)
  what deadlines are there [this month](period:future)
  what's due
  what's due [today](period:future)
  what is due [this week](period:future)
  what have I got due [by Friday](period:future)
  is anything due soon
  anything due [tomorrow](period:future)
  what's coming due [in the next two weeks](period:future)
  what do I have to deliver [before the end of the month](period:future)
  what due dates should I be aware of
  am I about to miss a deadline
  what do I need to hand in soon
  find the deadlines people have given me
  scan my inbox for due dates
  what's my next deadline
  有哪些截止日期
  最近有什么截止日期
  我有什么快到期的事
  [这周](period:future)有什么要到期的
  [下周](period:future)有哪些deadline
  [本月](period:future)有什么要交的
  邮件里提到了哪些截止时间
  有什么事情快截止了
  [今天](period:future)有什么到期
  接下来有哪些期限要注意
  列一下我的截止事项
  最近要交什么东西
list_promises: |
  what do I still owe [Omar](person)
  what is it that I owe [Marta](person)
  what did I promise [this week](period:past)
  did I commit to anything [yesterday](period:past)
  what have I promised for [next week](period:future)
  我[上周](period:past)答应了什么
  what do I owe [Lotte](person)
  do I owe [Nils](person) anything
  which dates did I commit to in my sent mail
  did I give anyone a date for something
  what dates have I promised in my sent emails
  what have I said I'd deliver
  what did I agree to do for [Omar](person)
  my promises
  what am I supposed to send people
  is there something I promised and didn't do yet
  what is [Lena](person) supposed to send me[](theirs=true)
  我在发出的邮件里承诺过哪些日期
  我还欠[周敏](person)什么
  have I told anyone I'd get something to them
  what am I on the hook for
  我是不是答应过谁要交什么
  我欠别人什么东西
  what have I promised
  list my promises
  what promises have I made
  did I promise anyone anything
  what have I promised to do for people
  what did I commit to
  what have I committed to in my emails
  show my open commitments
  what commitments have I made lately
  what did I say I would do
  what did I tell people I'd send
  what do I owe people
  did I promise [Ines](person) anything
  what did I promise [Marek](person)
  what have I promised to [Lotte Visser](person)
  what did I tell [Anil](person) I would do
  remind me what I agreed to deliver
  what have people promised me[](theirs=true)
  who has promised me something[](theirs=true)
  what did [Yusuf](person) promise me[](theirs=true)
  what has [Greta](person) committed to[](theirs=true)
  what did others say they would send me[](theirs=true)
  我答应过别人什么
  我答应了别人哪些事
  我承诺过什么
  我有哪些承诺还没兑现
  我在邮件里答应了什么
  我答应[周敏](person)什么了
  我跟[孙总](person)承诺过什么
  我说过要给别人什么东西
  别人答应过我什么[](theirs=true)
  [郑浩](person)答应了我什么[](theirs=true)
  谁承诺过要给我东西[](theirs=true)
  is there anything I said I'd do and still haven't
  which of my commitments are still open?
list_actions: |
  what did you do
  what have you changed
  have you moved anything in my diary [this morning](period:past)?
  did you add or cancel anything in the calendar [yesterday](period:past)
  did you touch my calendar at all
  what did you book or send [today](period:past)
  your actions [today](period:past)
  recap your work [this morning](period:past)
  what have you been doing for me
  which things did you do for me [yesterday](period:past)
  what did you take care of [today](period:past)
  你都干了啥
  [今天](period:past)替我办了什么
  what have you been up to on my behalf [today](period:past)
  what did you do [today](period:past)
  what did you do [yesterday](period:past)
  what have you done so far
  what did you do for me [last week](period:past)
  what did you do for me [this morning](period:past)
  what have you done on my behalf
  what did you get done [on Monday](period:past)
  what did you send or book for me [yesterday](period:past)
  what have you sent for me [today](period:past)
  what have you booked so far
  what changes did you make [this week](period:past)
  what did you just do
  list everything you did [today](period:past)
  show me your actions [since Tuesday](period:past)
  recap what you've done for me
  tell me what you handled [yesterday](period:past)
  what did I ask you to do [yesterday](period:past)
  what have we done [today](period:past)
  did you do anything for me [today](period:past)
  你[今天](period:past)帮我做了什么
  你[昨天](period:past)替我干了些啥
  [昨天](period:past)你都做了什么
  你刚才做了什么
  你都帮我办了哪些事
  [这周](period:past)你帮我处理了什么
  [上午](period:past)你替我发了什么、订了什么
  汇报一下你[今天](period:past)的操作
  我[昨天](period:past)让你做了哪些事
  到现在为止你为我做了什么
  have you touched my diary [today](period:past)
  did you move or cancel any of my meetings
  which of my events did you change [this week](period:past)
  did you send any mail in my name [yesterday](period:past)
  has anything been altered by you so far
  你动过我的日程吗
  你[今天](period:past)有没有替我改过什么
find_slot: |
  when can I see [Omar](people) [on Tuesday](period:future)
  when can I meet [Lena](people)
  when can we meet with [Nils](people) [this week](period:future)
  slot for [30 min](duration) with [Omar](people) [Tuesday](period:future)?
  any gap for [an hour](duration) with [Lena](people) [next week](period:future)
  when could [Nils](people) and I meet [on Friday](period:future)
  options for [45 minutes](duration) [tomorrow](period:future)
  please search a free time for meeting [Marta](people) [on Monday](period:future)
  [下周](period:future)什么时候能约[孙总](people)
  给我几个[周三](period:future)能开会的时间
  where can I squeeze in a [one hour](duration) slot [on Tuesday afternoon](period:future)?
  where could I fit [90 minutes](duration) [this week](period:future)?
  find [half an hour](duration) with [Omar](people) [on Tuesday](period:future)
  find [20 minutes](duration) with [Lena](people) [on Monday](period:future)
  find [an hour](duration) for me and [Nils](people)
  where can I squeeze [half an hour](duration) in [on Friday morning](period:future)
  find me [one hour](duration) free [tomorrow](period:future)
  where can I fit a [one hour](duration) block [on Monday afternoon](period:future)
  where could I squeeze a quick call with [Ines](people) [tomorrow](period:future)
  is there room for [45 minutes](duration) with [Marek](people) [on Thursday](period:future)
  I need [half an hour](duration) with [Anil](people), what are the options
  [周四](period:future)有没有[一小时](duration)的空档可以约[何丽](people)
  find a slot with [Ines](people)
  find me a slot for [an hour](duration) with [Marek](people) [next week](period:future)
  find [30 minutes](duration) with [Lotte](people) [tomorrow](period:future)
  find me [an hour](duration) [on Friday](period:future)
  find a [45 minute](duration) slot [tomorrow afternoon](period:future)
  find a free slot [on Monday](period:future) for [90 minutes](duration)
  find a time for me and [Anil](people) [this week](period:future)
  find a time to meet [Yusuf](people) and [Greta](people)
  find some time with [Noor](people) [on Thursday](period:future)
  can you find a slot for a call with [Ines Duarte](people)
  look for a [two hour](duration) gap [next week](period:future)
  suggest some times for a meeting with [Marek](people)
  suggest a time for [half an hour](duration) with [Lotte](people) [on Wednesday](period:future)
  propose three slots [next Tuesday](period:future)
  when could I meet [Anil](people) [next week](period:future)
  when can I fit a [one hour](duration) chat with [Greta](people)
  when can I squeeze a [20 minute](duration) call in [today](period:future)
  where could a [one hour](duration) meeting go [tomorrow](period:future)
  what's a good time to meet [Yusuf](people) [on Friday](period:future)
  what's the earliest slot for [30 minutes](duration) with [Noor](people)
  give me some options for a meeting with [Ines](people), don't book anything yet
  find a slot for [an hour](duration) [on Tuesday](period:future) but don't book it
  帮我找个时间和[周敏](people)开会
  找个[下周](period:future)和[孙总](people)见面的时间
  [明天](period:future)帮我找[一个小时](duration)的空档
  帮我找[半小时](duration)跟[郑浩](people)聊聊
  找一下[周五下午](period:future)[45分钟](duration)的空档
  [下周一](period:future)什么时候能和[何丽](people)聊[半个小时](duration)
  [这周](period:future)哪个时间适合约[周敏](people)和[郑浩](people)
  推荐几个和[孙总](people)开会的时间
  看看[后天](period:future)哪里能插进[两个小时](duration)的会
  帮我找个[明天上午](period:future)的空档，先别订
replies_owed: |
  is any reply outstanding from me
  which answers are still due on my side
  what needs an answer
  what still needs a reply from me
  what do I have to reply to
  what must I still answer
  还有什么要回的
  有哪些要我回的
  what do I owe a reply on
  what replies do I owe
  who do I owe an answer
  which mails have I not answered
  what's still unanswered on my side
  who haven't I got back to
  which emails still need a reply from me
  replies owed
  who is still waiting on me
  who's waiting for me
  is anyone waiting on me
  who am I holding up
  who is waiting on me
  who's waiting for me to get back to them
  is anybody still waiting on an answer from me
  还有谁在等我回复
  who hasn't heard back from me
  is there anyone I have left hanging
  does anyone still expect an answer from me?
  are people waiting on a reply from me
free_time: |
  what's on [Ines](person)'s calendar [tomorrow](period:future)
  show me [Marek](person)'s schedule for [Friday](period:future)
  what does [Lotte](person)'s diary look like [next week](period:future)
  what meetings has [Anil](person) got in his calendar
  what's [Greta](person)'s agenda [today](period:future)
  [周敏](person)[明天](period:future)的日程是什么
  看看[孙总](person)[周五](period:future)的日历
  [Tuesday 11:30](period:future), booked or open
awaiting_replies: |
  what am I still waiting on
  what replies am I waiting for
  any mails of mine with no answer
  which of my messages are unanswered
  am I waiting on anyone
  who owes me an answer
  replies awaited
  我在等谁的回复
event_details: |
  what time is the [sales weekly](topic) [on June 9](period:future, earlier:past)?
  when is the [team huddle](topic) [on the 21st](period:future, earlier:past)
  when does the [inventory count](topic) start [on October 2](period:future, earlier:past)
  what time is our [project sync](topic) [on May 14](period:future, earlier:past)
  the [audit](topic) starts [at 9 on Monday](period:future), doesn't it?
  the [supplier call](topic) is [on Friday](period:future), right?
  [tomorrow](period:future)'s [retro](topic) is in the boardroom, isn't it?
  we have the [demo](topic) [at 2 today](period:future), correct?
  who's coming
  who is attending?
  who will be there
  who else is going
  [明天](period:future)的[需求评审](topic)是在三楼吧
  [对账会](topic)是[周四](period:future)对吧
  [周五](period:future)的[培训](topic)是在大会议室吧
agenda: |
  [Friday](period:future, earlier:past), what's on [before 11](hours)?
  [on Tuesday](period:future, earlier:past), what is on [after noon](hours)
  [the day after tomorrow](period:future, earlier:past), what do I have on [before 3pm](hours)?
  [on Monday](period:future, earlier:past), what is there [before lunch](hours)
  [today](period:future, earlier:past), anything on [after 3](hours)?
  pull up [June 3](period:future, earlier:past) in my diary
  let me see [next Tuesday](period:future, earlier:past)
  show [the 21st](period:future, earlier:past)
needs_attention: |
  what is most urgent in my mail
  which mail is the most pressing
answer: |
  what do I have to take along to the training
  what must I bring to the medical
  what do I have to fill in for a visa
weekly_report: |
  write up my weekly report
  draft the weekly report
  can you write this week's report
