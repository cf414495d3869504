# The orders of the working day in Chinese. Their shape is in en_day.yaml.
actions:
  remind_me_in_chinese:  # here, no word marks what the reminder is of
    like: remind_me
    skill: remind_me
    verbs: "[记得|到时候|到时]提醒[一下|下]我[一下|一声], (设|设置|定|加|建|添加|创建)[个|一个|一条|条]提醒, 叫我[一下|一声]"
    glue: 给我, 的, 的时候
    roles:
      errand: {fills: text, free: true, bare: 0.1, clause: false}
      addressed: {fills: text, free: true, bare: 0.1, clause: false, starts: "给, 跟, 和"}
      lead: {markers: 提前}
      before: {after: "[开始](前|之前)"}
  book_from_mail:
    verbs: 加, 添加, 放, 记, 写, 存, 转, 变, 建, 做, 排
    requires: (到|进|入|在)[我的](日历|日程|日程表)[里|上|中], (成|为)[个|一个](日程|会议|日历事件|事件)
    roles:
      topic: {markers: 把}
  book_slot:
    verbs: "[就](订|定|约|选|要|用)"
    glue: 个, 时间, 时段
    roles:
      which:
        values: {first: "第一, 第一个, 第1个", second: "第二, 第二个, 第2个", third: "第三, 第三个, 第3个"}
      invited: {markers: "跟, 和, 叫上"}
  book_that_slot:
    verbs: "[就](订|定|约)(这个|那个|它)"
  invite_guests:
    verbs: 邀请, 加, 拉, 叫, 添加, 加上, 叫上, 拉上, 请
    glue: 也, 一起, 里, 中, 来, 的参会人[里]
    roles:
      invited: {markers: 把}
      event: {markers: "[来]参加, 到, 进, 入, 加入, 给, 在", after: "也, 里, 再"}
      whole_series: &series {words: "整个系列, 以后都, 以后每次, 每次都"}
  uninvite_guests:
    verbs: 去掉, 移除, 删掉, 拿掉, 删除, 移出
    glue: 里, 中, 的参会人[里|中]
    roles:
      uninvited: {markers: 把}
      event: {markers: 从}
      whole_series: *series
  rename_event:
    verbs: 改名, 重命名, 更名, "[的](标题|名字|名称)(改|换|修改)"
    roles:
      title: {markers: "为, 成, 叫"}
      whole_series: *series
  relocate_event:
    verbs: "[的](地点|会议室|地方)(改|换|挪|修改|设)"
    glue: 开
    roles:
      location: {markers: "到, 为, 成, 在"}
      whole_series: *series
  move_to_place:
    verbs: 改, 换, 挪, 移, 搬
  reschedule_series:
    verbs: 改, 挪, 移, 调, 调整, 换, 推迟
    requires: "[的]整个系列[都], (以后|今后|往后)[每次|每周|每天][的]都, (以后|今后|往后)的, 以后, 每次都, 永久"
    glue: 都
  chase_all:
    verbs: 催, 催催, 催一催, 催促, 提醒, 跟进
    requires: "[所有|那些|全部][还](没|没有|未)(回|回复|答复)[我][的][邮件|信]的[人|那些人|那几个人], [所有][还](没|没有)(回|回复)的邮件"
    glue: 下, 都, 一遍, 挨个, 全都, 给, 发[个|封]邮件
  chase_those:
    verbs: 催, 催催, 催一催
    requires: 都, 全都, 挨个, 他们都, 这些人, 这几个人
  mail_weekly_report:
    verbs: 发, 发送, 寄
    requires: 我(的|这周的|本周的)周报, (本周|这周)[的]周报, 写[好|个|份]周报
    glue: 下, 用邮件, 邮件, 一份
    roles:
      to: {markers: 给}
      cc: {markers: "抄送[给]"}
  undo:
    verbs: 撤销, 撤回, 撤消, 回退, 改回去, 改回来, 恢复原样
    glue: 下, 再, 掉, (刚才|刚刚)[的|那个|那一步][操作|修改|改动], (上一步|上一个|上个|最后一步)[的][操作|修改|改动]
  send_draft_in_hand:
    verbs: (发|发送|发出)[这份|这个|这封]草稿, 把[这份|这个|这封]草稿(发|发送)[出去|掉], 发送, 确认发送
    glue: 好, 好的, 可以了, 没问题, 就这样
