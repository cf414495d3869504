# Counts, tables, summaries, documents and projects.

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
project:
  en: projects?|programmes?|programs?|initiatives?
  zh: 项目
decision:
  en: agreed|decided|decisions?|will|must|approved|actions?|until|by
  zh: 决定|同意|确定|通过|完成|负责|待办
byline:
  en: ^(?:\w+day,? \d|date|author|present|attendees|attending|prepared by|written by|apologies|from|version|status as of)
  zh: ^(?:日期|时间|参会|记录|作者|出席|编写|地点)\w{0,2}[:]
my_own:
  en: i own|mine|my (?:items|lines|name)|under me|am i (?:responsible|down)
  zh: 我名下|我负责
status_report:
  en: status|progress|update|state of
  zh: 进度|进展|状态|周报|月报|简报
completion:
  en: complete\w*|done|progress|finished|overall|we are at|through
  zh: 完成|进度|进展
minutes:
  en: minutes|meeting|notes of
  zh: 纪要|会议
paper:
  en: files?|documents?|docs?|policy|report|minutes|notes|spreadsheet|sheet|table|pdf|summary|charter|proposal|deck
  zh: 文件|文档|纪要|报告|规定|制度|政策|[书表]
