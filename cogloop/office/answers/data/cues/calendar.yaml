# Events and free time.

event:
  en: schedules|reminders|meetings?|events?|appointments?|appts?|calls?|calendar|cal|schedule[d]?|agenda|diary|booked|planned|plans|mtgs?
  zh: 约的|约了|排了|会议|日程|日历|安排|行程|开会|(?<=[个么啥的些场有])会|约会|活动
any_event:
  en: meetings?|events?|calendar|diary|schedule[d]?|session|booked|time|day|next|last|first
  zh: 会|日程|日历|安排|时间
meeting:
  en: meetings?|calls?
  zh: 会
agenda:
  en: 'what(?:''?s| is| comes)(?= after| before)|(?:what''?s?|anything|got|have|is|else)(?: \w+)? (?:on|up)|doing|happening|looks?(?: like)?|looking|my (?:day|week|morning|afternoon)|have|got|busy|up to|coming up'
  zh: 有[什啥]么?事?|有事|干嘛|干什么|做什么|忙什么|有哪些
whole_day:
  en: morning and afternoon|open|pending|list|information|reminders?|day|rest|remaining|left|everything|lined up|on|run through|walk me through|pull up|print|display|view|like
  zh: 列出来?|列一下|列|当天|剩下|全部|所有|排|忙
aspect:
  en: starts?|starting|begins?|ends?|finish(?:es)?|kicks? off|takes? place|lasts?|local|time ?zone|zone|located|located|room|moved|rescheduled|due|venue|location|see(?:ing)?
  zh: 开始|结束|本地|当地|时区|会议室|地点|改期|改时间|换时间|改到|改成|挪到|几楼
free:
  en: '(?:does|would|will) (?:that|it|this) (?:work|suit|fit)|work for me|double.book\w*|overlap\w*|packed|tied up|squeeze\w*(?: \w+)? in|fit \w+ in|booked up|occupied|open(?= (?:on|at|for|this|next|tomorrow))|any time|room for|jammed|full(?= (?:on|this|next|tomorrow))|free|busy|available|availability|gaps?|open slots?|slots?|spare|have time|clash\w*|conflicts?|clear'
  zh: 没会|没安排|没排|排满|满不满|排得开|抽得出|腾得出|撞|有约|有没有事|闲|有没有空|有空|没空|空闲|空档|空吗|有没有时间|有时间|忙不忙|忙吗|冲突|空着
lengthy:
  en: any point|point|stage|(?:half )?(?:an? |\d+ ?|one |two )(?:hours?|hrs?|minutes?|mins?)|lunch|coffee|chat|catch up|squeeze|fit|block|window|sometime|anytime
  zh: '[\d一两半]+个?(?:小时|分钟)|时间段?|时段|空|忙'
overlap:
  en: clash\w*|conflicts?|overlap\w*|double.book\w*
  zh: 冲突|撞
midday:
  zh: 中午
first:
  en: first|earliest|start
  zh: 第一|最早|头一
last:
  en: last|latest|previous|most recent|final
  zh: 最后|最晚|上次|上一次|上一个|上回|最近一次
next:
  en: next|upcoming|coming
  zh: 下次|下一|接下来|下回
past:
  en: did|was|were|had|happened|met|went|came|decided|agreed|said|sent|wrote|got(?= from)|received|discussed|mentioned
  zh: 了|过|上次
still_on:
  en: still on|still happening|going ahead|cancell?ed|called off|still
  zh: 挪哪|挪到哪|改到哪|还开|还在|照常|取消|还有吗|还去
# What is said of an event, and is no part of its name.
befalling:
  en: cancell?ed|clash\w*|conflicts|overlaps|moved|postponed|rang|fell through|starts?
  zh: 不[开去搞办聊]了|去不了|用不着|不用|冲突|撞|没空|有事
that_day:
  en: that day(?:'?s)?|then\W*$
  zh: 那天|当天
attending:
  en: attend\w*|coming|going|invited|join\w*|be there|be in|be at|participants?|organi[sz]\w+|host\w*|meet(?:ing)?|met|see(?:ing)?|with|having
  zh: 参加|参会|出席|组织|发起|都有|见
organising:
  en: organi[sz]\w+|host\w*|set up|called|booked
  zh: 组织|发起|主持|召集
calendar_date:
  en: 'what(?:''?s| is)? (?:the |today''?s )?(?:date|day|time)(?: of the \w+)?(?: is it (?:now|today)| is today| now| today|(?<=date)\W*$| (?:is |for )?(?:tomorrow|next \w+day)\W*$)'
  zh: ^(?:今天|明天|现在|\w{0,2}周.)是?(?:几号|几月几号|星期几|周几|几点)了?\W*$
after_it:
  en: '(?:on|have|got|is|what''?s|comes|anything)(?: \w+)? after'
  zh: (?:之后|以后|后面|完了?)[,还我]*(?:有|是)
before_it:
  en: '(?:on|have|got|is|what''?s|comes|anything)(?: \w+)? before'
  zh: (?:之前|前面)[,还我]*(?:有|是)
