# Events and free time.

any_event:
  en: meetings?|events?|calendar|diary|schedule[d]?|session|booked|time|day|next|last|first
  zh: 会|日程|日历|安排|时间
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
# What is said of an event, and is no part of its name.
befalling:
  en: cancell?ed|clash\w*|conflicts|overlaps|moved|postponed|rang|fell through|starts?
  zh: 不[开去搞办聊]了|去不了|用不着|不用|冲突|撞|没空|有事
