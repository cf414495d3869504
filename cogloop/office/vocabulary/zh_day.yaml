# The orders of the working day in Chinese. Their shape is in en_day.yaml.
evidence:
  reschedule_series: &series 以后, 今后, 往后, 后面, 每次, 每周, 系列, 所有, 全部, 一律, 彻底, 永久, 固定
  whole_series: *series
  reply_all: 所有人, 全部, 大家, 全体
  chase_all: 都, 全部, 所有, 他们, 那些, 挨个, 的人, 就催谁, 第一个, 第二个, 第三个, 最后
  remind_me: 我, 提醒, 闹钟
  undo: 撤, 还原, 恢复, 回, 刚才
  cancel_reminder: 提醒, 闹钟
  send_draft: 发, 寄
  mail_summary: 总结, 摘要, 概括
  mail_weekly_report: 周报, 本周, 这周
actions:
  remind_me_in_chinese:  # here, no word marks what the reminder is of
    like: remind_me
    verbs: "[记得|到时候|到时]提醒[一下|下]我[一下|一声]"
    glue: 给我, 的, 的时候, 别(让|叫)我忘[了|记]
    roles:
      errand: {fills: text, free: true, bare: 0.1, clause: false}
      addressed: {fills: text, free: true, bare: 0.1, clause: false, starts: "给, 跟, 和"}
      lead: {markers: 提前}
      before: {after: "[开始](前|之前)"}
  book_slot:
    roles:
      which: &which
        values: {first: "第一, 第一个, 第1个", second: "第二, 第二个, 第2个", third: "第三, 第三个, 第3个", last: "最后一个, 最后那个"}
  chase_all: {roles: {which: *which}}
  reschedule_series: {verbs: "改, 挪, 移, 调, 换, 放", requires: "(以后|今后)[每次][的]都"}
  undo: {verbs: 撤销}
