# Counts, tables, summaries, documents and projects.

count:
  en: 'how many|how often|number of|count(?: of| up)?|tally(?: up)?'
  zh: 数一?[下数]|统计|多少|几(?=[封个场次条份位])
sum:
  en: tot(?:s|ted)? up|tally|comes? (?:out )?(?:to|at)|sum up(?= .*(?:lines|items|budget|costs?|rows|column))|total(?:led|s)?|sum|add(?:s|ed)? up|altogether|all together|combined|in all|overall|all told|come to
  zh: 合起来|总的|汇总(?=.*(?:预算|金额|费用))|算一?算|加一?下|加加|一共|总共|合计|总计|加起来|加一起|加在一起|总额|总和|总数|共计|加总|求和|总(?=预算|费用|金额|花费|支出|成本)
mean:
  en: average|mean|avg
  zh: 平均
most:
  en: dearest|costliest|costs? (?:the )?most|biggest|largest|highest|most expensive|priciest|the most|top
  zh: 最大|最高|最贵|最多
least:
  en: smallest|lowest|cheapest|least
  zh: 最小|最低|最便宜|最少
summary:
  en: |-
    boil|headlines|did i miss|i missed|bullet points?|bullets|condense|cliff ?notes|lowdown|bottom line|big picture|talk me through|walk me through|catch up on|summar(?:y|ies|i[sz]e)|tl;? ?dr|recap|gist|sum up|rundown|run-down|overview|in (?:short|brief|a nutshell)|brief(?:ly| me)|short version|
    (?:key|main) (?:points|takeaways)|takeaways?|highlights|fill me in|catch me up|boil\w* down|digest|upshot
  zh: 讲讲|过一下|提炼|浓缩|精简|缩一下|简述|总结|概括|摘要|归纳|概述|要点|梳理|捋|简单[说讲]+|大意|重点|主要内容|简要|大致
outcome:
  en: settled? on|land(?:ed)? on|resolved|sign(?:ed)? off on|covered|went down|c[ao]me up|talk(?:ed)? about|the plan coming|decided?|decisions?|agreed?|came out|come out|outcomes?|discuss(?:ed)?|happened|action items?|conclu\w+|about\W*$|says?\W*$|(?<=what's )in
  zh: '定下|敲定|拍板|结果|[定说讲聊谈写]了?[些点的]?是?(?:什么|啥|哪些)|讨论|结论|决定|决议|什么内容|啥内容|怎么回事|什么事|啥事|什么意思|干嘛的|什么情况'
weekly_report:
  en: |-
    (?:summar\w+|recap|write.?up|wrap.?up|sum up|round.?up|run.?down|overview|digest|review|log|report|account)(?: \w+){0,2} (?:my week|(?:this|my|the) week'?s work|my work (?:this|last|for the) week)|end.of.(?:the.)?week (?:update|report|summary|note|round.?up|wrap\S*)|what i(?:'ve| have)? (?:did|done|got done|been (?:up to|doing|working on)|worked on)(?: \w+)? week|my weekly(?= for|\W*$)|my week in review|friday (?:report|update)|week(?:ly|'s)? (?:status |work |progress )?(?:report|update|summary|recap|review|write-?up|round-?up)|(?:summar\w+|recap|write up|review)(?: of)? (?:my|the|this|last) week\W*$|
    what (?:did|have) i (?:do|done|get done|work on|worked on)(?: \w+)? week|(?:report|update|write-?up) (?:for|on|of) (?:my|the|this|last) week
  zh: 一周的?(?:总结|小结|工作|汇报)|周报|周工作总结|周总结|周小结|[这本上]周的?工作|[这本上]个?(?:周|星期|礼拜)我?都?(?:做|干|忙)了|[这本上]个?(?:周|星期|礼拜)的?(?:总结|小结|汇报)
end_of_week:
  en: end.of.(?:the.)?week|friday
project:
  en: projects?|programmes?|programs?|initiatives?
  zh: 项目
progress:
  en: |-
    got to|holding (?:\w+ )?up|through|faring|ticking along|behind|on schedule|progress\w*|status|going|coming along|getting on|how far(?: along)?|on track|where (?:are we|do we stand)|stands?|up to|
    update|latest|doing|shaping up|state|complete[d]?|done|news|happening|how'?s|how is|at\W*$
  zh: 什么程度|什么阶段|百分之几|顺利|进度|进展|怎么?样|咋样|如何|到哪|状态|情况|完成|近况
decision:
  en: agreed|decided|decisions?|will|must|approved|actions?|until|by
  zh: 决定|同意|确定|通过|完成|负责|待办
rows:
  en: rows?|lines?|items?|entries|entry|line items?
  zh: 行|项|条目|笔
spending:
  en: spen[dt]|spending|costs?|budget(?:ed)?|amounts?|money|value|worth|allocated|expenses?|expensive|pay(?:ing)?|paid|table|sheet|spreadsheet|under|across|own(?:s|ed)?|comes?|dollars|euros|pounds|yuan|rmb|against|share|portion
  zh: 花费|费用|预算|金额|支出|成本|开销|花|表格?|名下|负责|各项|所有|全部
byline:
  en: ^(?:\w+day,? \d|date|author|present|attendees|attending|prepared by|written by|apologies|from|version|status as of)
  zh: ^(?:日期|时间|参会|记录|作者|出席|编写|地点)\w{0,2}[:]
count_mail:
  en: '(?:how many|number of|count|tally|total up)(?: +[\w'']+){0,4} +(?:e-?mails?|mails?|messages?|msgs?|unread)|how many times .*(?:e-?mail|wr[io]t|mail|messag)\w*|how much (?:e-?)?mail|(?:mails|e-?mails|messages).*how many(?=\W*$| (?:is|are|was|were|have|has|did|so far|in total|now))|how often .*(?:e-?mail|wr[io]t|mail|messag)\w*|(?:e-?mail|wr[io]t|mail|messag)\w*[^.?!]* how (?:many times|often)'
  zh: (?:数|统计)[一数]?下?.*(?:邮件|来信)|(?:几|多少)封|(?:几|多少)[个次条]?(?:未读)?(?:的)?(?:邮件|来信|未读)
count_events:
  en: '(?:how many|number of|count|tally)(?: +[\w:-]+){0,3} +(?:meetings?|events?|appointments?|calls?|things)|how many (?:times|hours).*(?:me{1,2}t|meetings?|meeting)|how (?:much time|long).* meetings|me{1,2}t(?:ing)? [^.?!]*how (?:many times|often)'
  zh: (?:几|多少)[个场次]?(?:小时的?)?\w{0,4}?(?:会|日程|安排|活动)|(?:会|见)\w{0,3}(?:几|多少)[个场次]
count_people:
  en: how many (?:contacts|people (?=do i know))
  zh: (?:几|多少)[个位]?联系人
count_rows:
  en: how many (?:\w+ ){0,2}(?:rows?|lines?|items?|entries)
  zh: (?<!的|这|那)(?:几|多少)个?[行项条笔](?!.*(?:多少|起来))
occasions:
  en: times|hours?|minutes
  zh: 小时|分钟
my_own:
  en: i own|mine|my (?:items|lines|name)|under me|am i (?:responsible|down)
  zh: 我名下|我负责
status_report:
  en: status|progress|update|state of
  zh: 进度|进展|状态|周报|月报|简报
completion:
  en: complete\w*|done|progress|finished|overall|we are at|through
  zh: 完成|进度|进展
vague_thing:
  en: '(?:that|the)(?: \w+)? (?:thing|one|work|job|gig|account)(?= (?:at|going)\b| (?:that )?(?:i|we)\b)'
  zh: 那个?事
occupied:
  en: warn\w*|flagg\w+|worr\w+|on about|the one|keep\w* me (?:up|awake)|percent\w*|far|all|discussed|mail\w*|writing|wrote|rattling|harping|busy|working|talking|going on|banging on|on about|brought up|kept|keep|lately|chatting|discussing|emailing|along
  zh: 百分之|眼下|担心|惦记|干到|啥情况|做|推进|提|忙|一直|老是|总|念叨|聊|跟进|提起|前几天|前阵子|哪一步|步|搞
decided:
  en: settled?|land(?:ed)? on|sync|check-?in|catch-?up|stand-?up|huddle|review|decided?|decisions?|agreed?|minutes|discuss(?:ed)?|action items?
  zh: 例会|碰头|开会|定了|决定|纪要|讨论|会上|周会
minutes:
  en: minutes|meeting|notes of
  zh: 纪要|会议
composing:
  en: 'draft|write(?: up)?|prepare|put together|pull together|generate|compile|create|knock up|weekly|report|status|based|done'
  zh: 起草|草拟|生成|整理|汇总|写|拟|工作|根据|干|忙
locating:
  en: (?:where(?:'?s| is| are| did i (?:put|save))|find|locate|open|show|pull up|bring up|look for|search for)
  zh: 在哪|放哪|找一下|找找|找|打开|调出
paper:
  en: files?|documents?|docs?|policy|report|minutes|notes|spreadsheet|sheet|table|pdf|summary|charter|proposal|deck
  zh: 文件|文档|纪要|报告|规定|制度|政策|[书表]
owned:
  en: against (?:\w+ )?name|owns?|owned|under|belong\w*
  zh: 名下|负责的
