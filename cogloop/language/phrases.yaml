find: {en: "find {what}", zh: "找到{what}"}
which: {en: 'Which do you mean by "{what}"?', zh: "“{what}”指的是哪一个？"}
missing: {en: 'I found nothing that fits "{what}".', zh: "没有找到“{what}”。"}
no referent: {en: 'I do not know what "{what}" refers to, so I did nothing.', zh: "我不知道“{what}”指的是什么，所以没有操作。"}
ask role: {en: "What should the {role} be?", zh: "请告诉我 {role} 是什么。"}
no role: {en: "You did not give the {role}, so I did nothing.", zh: "缺少 {role}，所以没有操作。"}
unfit: {en: 'I cannot use "{what}" there, so I did nothing.', zh: "这里用不了“{what}”，所以没有操作。"}
bad time: {en: '"{what}" is not one time that exists, so I did nothing.', zh: "“{what}”不是一个存在的时间，所以没有操作。"}
unsure: {en: 'I am not sure how "{what}" limits the request, so I did nothing.', zh: "我不确定“{what}”对这个请求有什么限制，所以没有操作。"}
unbounded: {en: '"{what}" would be every one there is, so I did nothing. Say which, or give a period.', zh: "“{what}”会涉及全部内容，所以没有操作。请说明是哪些，或给出时间范围。"}
not met: {en: "The condition does not hold, so I did nothing.", zh: "条件不成立，所以没有操作。"}
forbidden: {en: "All right, I will not.", zh: "好的，不会这样做。"}
dropped: {en: "All right.", zh: "好的。"}
taken back: {en: "You took that back, so I did nothing.", zh: "你收回了这句话，所以我什么也没做。"}
nothing pending: {en: "I was not waiting for an answer. What would you like me to do?", zh: "我没有在等回答。需要我做什么？"}
greeting: {en: "At your service.", zh: "随时效劳。"}
help: {en: "Ask me about {things}, or tell me to {verbs}. I also remember what you tell me, and routines that you teach me.",
       zh: "你可以问我{things}，或者让我{verbs}。我也会记住你告诉我的事和教我的口令。"}
done: {en: "Done.", zh: "已完成。"}
did: {en: "Done: {what}.", zh: "已完成：{what}。"}
none: {en: "There is none.", zh: "没有。"}
total: {en: "{count} in total.", zh: "共 {count} 个。"}
more: {en: "… and {count} more.", zh: "……还有 {count} 个。"}
"yes": {en: "Yes.", zh: "是的。"}
"no": {en: "No.", zh: "不是。"}
noted: {en: "Noted: {what}", zh: "记下了：{what}"}
told: {en: "You told me: {what}", zh: "你告诉过我：{what}"}
not told: {en: "I found nothing about that.", zh: "没有找到相关内容。"}
learned: {en: 'When you say "{name}", I will take it as: {what}', zh: "以后你说“{name}”，我就：{what}"}
not learned: {en: 'I did not learn that routine, because I could not place: {words}', zh: "没有记下这个口令，因为这些词我没理解：{words}"}
forgot: {en: "I no longer hold this: {what}", zh: "已经不再记着：{what}"}
no memory: {en: "My memory is turned off.", zh: "记忆功能已关闭。"}
correct time: {en: "change it to {what}", zh: "把它改到{what}"}
equation: {en: "{subject} is {value}", zh: "{subject}是{value}"}
surnamed: {en: "{name}", zh: "姓{name}的"}
amended: {en: "{request}; correction: {change}", zh: "{request}；更正：{change}"}
whose time:
  en: 'I do not know which time zone "{what}" is in, so I did nothing. Name the city, as in "9am Berlin time".'
  zh: "我不知道“{what}”是哪个时区的时间，所以没有操作。请写明城市，比如“柏林时间上午9点”。"
past the limit: {en: " (it is longer than the limit of {most} words and marks)", zh: "（超过了{most}个字词的上限）"}

# The calculator.
too large: {en: "The result would have more than {digits} digits.", zh: "结果超过了 {digits} 位。"}
has no value: {en: "{expression} has no value.", zh: "{expression} 没有意义。"}
no such year: {en: "That day is not between the years 1 and 9999.", zh: "那一天不在公元 1 年到 9999 年之间。"}
weekdays: {en: Monday Tuesday Wednesday Thursday Friday Saturday Sunday, zh: 周一 周二 周三 周四 周五 周六 周日}
day and weekday: {en: "{weekday} {day.day} {day:%B %Y}", zh: "{day.year}年{day.month}月{day.day}日（{weekday}）"}
days between: {en: "{count} days, from {start} to {end}.", zh: "从{start}到{end}是 {count} 天。"}
weeks between: {en: "{count} weeks and {rest} days, from {start} to {end}.", zh: "从{start}到{end}是 {count} 周零 {rest} 天。"}
working days between:
  en: "{count} working days after {start}, up to and including {end}. Holidays are not taken off."
  zh: "{start}之后到{end}（含）有 {count} 个工作日，未扣除节假日。"
