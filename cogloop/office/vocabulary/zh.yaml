# The office in Chinese. The shape of each action is in en.yaml; the words here are added to it.
questions: 周报, 总结, 摘要, 概括, 工作汇报, 小结, 要点

entities:
  Person:
    nouns: 人, 同事, 老板, 领导, 上级, 经理, 主管, 负责人, 总监, 工程师, 设计师, 律师, 会计, 供应商, 客户, 专员, 助理, 老大, 那位, 那个人
  Event:
    nouns: 会议, 会, 日程, 安排, 活动, 预约
    places: (从|在)[我的](日历|日程表|日程)(里|上|中)[的], 日历(里|上|中)[的]
    happens: 见过, 开过会
    fields:
      topic: {markers: "关于, 聊, 讨论"}
      attendee: {markers: "跟, 和, 与, 同, 约了, 约", after: "约的, 开的, 一起的"}
      attendees: {nouns: "参会人, 参会者, 参会人员, 与会者"}
    terms:
      行程: meetings
  Mail:
    nouns: 邮件, 信, 来信, 电邮
    happens: 来过信, 发过邮件, 来信, 给我发邮件
    fields:
      sender: {markers: 来自, after: "[给我](发|写|发来|发过来|转|回)[给我|我]的", nouns: 发件人}
      recipient: {markers: 我发给}
      unread: {words: 未读}
  Document:
    nouns: 文件, 文档, 附件, 资料
    fields:
      sender: {after: "[给我](发|写|发来|发过来|给)[给我|我]的"}

actions:
  mail:
    verbs: 写, 发邮件, 写邮件, 写信, 去信, 发消息, 发信息, 邮件
    nouns: 邮件, 信, 消息, 信息, 电邮, 一份
    glue: 发[个|封|一封]邮件, 写[个|封|一封]邮件, 用邮件, 通过邮件, 邮件
    roles:
      to: {markers: "给, 跟, 向, 和, 到"}
      cc: {markers: "抄送[给], 抄给, 抄"}
      subject: {markers: "关于, (主题|标题)[是|写|为|叫]"}
      body: {markers: "[就]说, (告诉|通知)(他|她|他们)[说], (跟|和)(他|她|他们)说[一声|一下], (内容|正文)[是|写|为], 就写, 说一(声|下), 讲, 附言"}
      thanks: {starts: "感谢, 谢谢, 确认"}
      request: {markers: "问[问|一下|下][他|她|他们], (让|请|叫|要|提醒)(他|她|他们), 询问"}
      items: {markers: "附上, 带上, 附件[是|带]", after: "作为附件, 附上"}
      draft:
        words: >
          [先|暂时](别|不要|不用|不)[直接|急着|真的]发[出去|送], [先](给|让)我(看|看看|看一下|过目|确认)[一眼], 我[先](看看|看一下|看下|自己发)[再发|再说], [只][存|写|要][个|成|为]草稿[就行|就好], 就行, 就好
  send:
    verbs: 发, 发送, 转发, 转, 寄, 传, 分享, 同步, 抄
  tell:
    verbs: 告诉, 通知, 告知, 转告, 知会, 说, 讲, 打个招呼, 说一声, 说一下
    roles:
      order: {markers: "(让|请|叫)(他|她)"}
  ask:
    verbs: 问, 问问, 问一下, 问下, 询问, 让, 叫
  compose_mail:
    verbs: 起草, 草拟, 拟, (写|打|拟|存)[个|一个|份|封]草稿, (写|拟)[个|一个|份|封]邮件草稿
  reply:
    verbs: 回复, 回, 回信, 答复, 回邮件, 回(个|封|一封)(邮件|信|消息), (写|发)[个|封|一封](回复|回信)
    roles:
      person: {markers: 给}
      topic: {markers: 关于}
      body: {markers: "[就]说, (告诉)(他|她), (跟|和)(他|她)说, (内容|正文)[是|写], 就写"}
      request: {markers: "问[问|一下|下][他|她], (让|请)(他|她)"}
      reply_all: {words: "所有人, 全部"}
      draft:
        words: >
          [先|暂时](别|不要|不用|不)[直接|急着|真的]发[出去|送], [先](给|让)我(看|看看|看一下|过目|确认)[一眼], 我[先](看看|看一下|看下|自己发)[再发|再说], [的]草稿[就行|就好], 就行, 就好
  compose_reply:
    verbs: 起草, 草拟, 拟, (写|打|拟)[个|一个|份|封]草稿
    requires: 回复, 回信, 回
    glue: 个, 一个, 一封, 封, 一份
  send_draft:
    verbs: 发, 发送, 发出去, 发出, 就这样发
    glue: 没问题, 可以, 好, 行
  nudge:
    verbs: 问问, 问一下, 问下, 催, 催催, 催一催, 提醒, 催促, 跟进, 再问问, 再问, 追, 发[个|封](提醒|催办)
    glue: 发[个|封]邮件, 邮件, 的事[情|儿], 这(事|件事)
    roles:
      person: {markers: "给, 跟, 向", after: "那边, 那里"}
      topic: {markers: "关于, 要", bare: 1}
      errand: {markers: "(让|请)(他|她), 记得, 尽快, 别忘了"}

  has_replied:
    verbs: 回没回, 回, 回复, 答复, 回信, 回邮件, 回消息, 回音, 消息, 动静, 反馈
    glue: 给我, 的事[情|儿], 那(事|件事)[儿], 的邮件, 那封邮件, 邮件, 那边, 收到, $if
    roles:
      topic: {markers: 关于, bare: 0.6}
  is_free:
    verbs: 有空, 空着, 空闲, 有时间, 没事, 没安排, 没有安排, 没会, 没有会, 是空的, 没冲突
    glue: $if
  is_busy:
    verbs: 没空, 忙, 有事, 有冲突, 冲突, 没时间

  book:
    verbs: 约, 安排, 预约, 预订, 创建, 新建, 组织, 约上
    nouns: "[开][个|一个|一场|场](会|会议), 日程, 时间, (在|到|进)[我的](日历|日程)[里|上|中], 碰[个]头, 见[个]面, 聊聊, 聊"
    hints: 会, 评审, 面试, 沟通, 讨论, 同步, 复盘, 一对一, 培训
    glue: 开, 一起, 找[个|一个], 空档, 空闲[的], 有空的时候, 都有空的, 我, 出来, 上, 好
    roles:
      title: {markers: "说说, 碰[一下|下], 聊[聊|一下|下], 讨论[一下|下], 谈[谈|一下], 过[一下|下], 对[一下|下], 商量[一下], 沟通[一下], 关于, 议题[是], 评审"}
      attendees: {markers: "跟, 和, 与, 同, 叫上, 拉上, 邀请, 请, 约, 给", after: "参加, 一起", bare: 0.3}
      location: {markers: "在, 地点[是|在|定在]"}
  fit_in:
    verbs: 订, 定, 建, 加, 添加, 排, 拉, 开, 记, 碰
  meet:
    verbs: 约, 见, 约见
  block:
    verbs: 留出, 空出, 预留, 占, 留
  find_and_book:
    verbs: 找
    requires: 订上, 定下来, 订下来, 约上, 定上, 排上, 订了, 约了, 安排上, 约, 订, 定
  reschedule:
    verbs: 改, 挪, 移, 调, 调整, 换, 推, 推迟, 延后, 延期, 延迟, 推后, 顺延, 改期, 改约, 放, (往|向)后(推|挪|移|延|调), 后移, 晚
    glue: "[的]时间, 开始, 开, 时间不变, 时长不变"
    roles:
      when: {markers: "到, 至, 成, 为, 在"}
      duration: {markers: "成, 为, 时长[改成|改为]"}
  bring_forward:
    verbs: 提前, 提早, (往|向)前(推|挪|移|提|调), 前移
    needs: shift, when
  resize:
    verbs: 缩短, 延长, 压缩
    roles:
      duration: {markers: "到, 至, 成, 为", bare: false}
  lengthen:
    verbs: 延长, 加长
  shorten:
    verbs: 缩短
  cancel_event:
    verbs: 取消, 删, 删除, 删掉, 撤, 撤销, 去掉, 拿掉, 推掉, 清空, 清掉, 移除, 划掉
    glue: 不开了, 不去了, 去不了[了], 不用开了, 不参加了, 不办了, 不用了, (从|在)[我的](日历|日程表|日程)[里|上|中|里面], 只, 就这一次, 这一次, 这次
    roles:
      whole_series: {words: "整个系列, 以后都, 永久, 全系列"}
