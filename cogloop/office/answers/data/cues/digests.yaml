# Counts, tables, summaries, documents and projects.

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
