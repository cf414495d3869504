# The brief, and preparing for a meeting
brief: {en: "Your brief for {period}", zh: "{period}简报"}
brief_meetings: {en: "Meetings:", zh: "日程："}
brief_no_meetings: {en: "No meetings are in the calendar that I can see.", zh: "我能看到的日历里没有日程。"}
brief_new: {en: "New mail:", zh: "新邮件："}
brief_woken: {en: "Back from snooze:", zh: "暂缓到期的邮件："}
overlap: {en: "{first} clashes with {second}, {clock}", zh: "{first}与{second}，{clock}"}
prep_who: {en: "Who: {names}", zh: "参加：{names}"}
prep_thread: {en: "Last thread: {mail}: {words}", zh: "最近的邮件：{mail}：{words}"}
prep_documents: {en: "Documents: {names}", zh: "相关文档：{names}"}

# Deadlines, promises and to-dos
deadlines: {en: "Due:", zh: "截止事项："}
no_deadlines: {en: "I found no deadline for that time in your mail or to-dos.", zh: "邮件和待办里没有找到那段时间的截止事项。"}
promises: {en: "You promised:", zh: "你答应过："}
their_promises: {en: "You were promised:", zh: "别人答应你的："}
no_promises: {en: "I found no such promise in your recent mail.", zh: "最近的邮件里没有找到这样的承诺。"}
cited: {en: "{source}, “{subject}”", zh: "{source}，《{subject}》"}
undated: {en: "No date", zh: "未定日期"}
todo: {en: "to-do", zh: "待办"}
todos: {en: "To-dos:", zh: "待办："}
no_todos: {en: "You have no open to-dos.", zh: "没有未完成的待办。"}
what_to_do: {en: "What is the to-do?", zh: "待办的内容是什么？"}
no_todo: {en: "I found no such to-do.", zh: "没有找到这条待办。"}
due: {en: "due {when}", zh: "{when}到期"}
overdue: {en: "overdue since {when}", zh: "{when}已过期"}
todo_added: {en: "Added to your to-dos: {todo}.", zh: "已加入待办：{todo}。"}
todo_changed: {en: "Changed the to-do: {todo}.", zh: "已修改待办：{todo}。"}
todo_done: {en: "Ticked off: {task}.", zh: "已完成：{task}。"}
todo_dropped: {en: "Dropped the to-do: {task}.", zh: "已删除待办：{task}。"}

# The inbox
no_list: {en: "I do not know which mail you mean. Ask for a list first.", zh: "我不知道你指的是哪封邮件，请先让我列出邮件。"}
no_such_number: {en: "That list has no such number: it ends at {count}.", zh: "列表里没有这个序号，一共只有{count}封。"}
end_of_list: {en: "There is no more mail in that direction.", zh: "没有更多邮件了。"}
handled: {en: "Marked as handled: {mail}.", zh: "已标记为已处理：{mail}。"}
reopened: {en: "Marked as open again: {mail}.", zh: "已恢复为未处理：{mail}。"}
snoozed: {en: "Snoozed until {when}: {mail}.", zh: "已暂缓到{when}：{mail}。"}

# Drafts
no_draft: {en: "There is no draft in hand.", zh: "现在没有正在写的草稿。"}
not_in_draft: {en: "The draft does not say “{words}”.", zh: "草稿里没有“{words}”。"}
no_recipient_left: {en: "That would leave the draft with no recipient.", zh: "这样草稿就没有收件人了。"}
not_a_recipient:
  en: "The draft is not addressed to {names}, so I sent nothing. Say “add” or “change the recipient to”, with the name."
  zh: "草稿的收件人里没有{names}，所以没有发送。可以说“收件人加上”或“收件人改成”，再加上名字。"
draft_dropped: {en: "I threw the draft “{subject}” away. Nothing was sent.", zh: "已丢弃草稿《{subject}》，没有发送。"}
missed_change:
  en: "I did not carry out “{request}”, so the draft is as it was before that. Which is it: {options}?"
  zh: "“{request}”没有执行，草稿还是之前的样子。{options}？"
send_anyway: {en: "go ahead anyway", zh: "照样发"}
hold_back: {en: "hold back", zh: "先留着"}
held_back: {en: "I sent nothing.", zh: "没有发送。"}
summary_subject: {en: "Summary", zh: "摘要"}

# The calendar
remind_of_what: {en: "What should I remind you of?", zh: "要提醒你什么？"}
remind_when: {en: "When should I remind you?", zh: "什么时间提醒你？"}
will_remind: {en: "Add to the calendar, with an alarm: “{title}”, {when}", zh: "添加带闹铃的日程：“{title}”，{when}"}
reminder_set: {en: "Set “{title}” for {when}, as an event with an alarm.", zh: "已设置“{title}”：{when}，是一个带闹铃的日程。"}
no_reminder: {en: "I found no such reminder.", zh: "没有找到这个提醒。"}
no_dated_mail:
  en: "I found no mail about that which names a time still ahead. Tell me when it is."
  zh: "没有找到写明了时间的相关邮件，请告诉我是什么时间。"
no_time_in_mail: {en: "I found no time still ahead in {mail}.", zh: "{mail}里没有找到还未过去的时间。"}
no_calendar_to_search: {en: "I have no calendar of yours, so I cannot tell when you have time.", zh: "我没有你的日历，无法判断你什么时候有时间。"}
slots: {en: "These times are open in your calendar:", zh: "你的日历里这些时间可以："}
free_until: {en: "open until {clock}", zh: "空到{clock}"}
their_calendars: {en: "I cannot see the calendar of {names}.", zh: "我看不到{names}的日历。"}
how_to_book: {en: "Nothing is booked yet. Say “book the first”, for example.", zh: "还没有预订，可以说“订第一个”。"}
no_such_slot: {en: "I have not just proposed such a time, so I booked nothing.", zh: "我刚才没有提出这个时间，所以没有预订。"}
same_rhythm:
  en: "I can give a series another day, hour or length, but not another rhythm. For that, cancel it and book a new one."
  zh: "我可以改系列日程的日期、钟点或时长，但改不了重复的频率；那样请取消后重新安排。"
already_invited: {en: "{name} is already invited to “{title}”.", zh: "{name}已经在“{title}”的参会人里了。"}
not_invited: {en: "{name} is not a guest of “{title}”.", zh: "{name}不在“{title}”的参会人里。"}
will_revise: {en: "Change {event}\n{changes}", zh: "修改 {event}\n{changes}"}
revised: {en: "Changed “{title}” ({when}): {changes}.", zh: "已修改“{title}”（{when}）：{changes}。"}
new_time: {en: "new time {what}", zh: "时间改为{what}"}
new_title: {en: "new title “{what}”", zh: "标题改为“{what}”"}
new_place: {en: "new place {what}", zh: "地点改为{what}"}
new_guests: {en: "with {what} added", zh: "加入{what}"}
lost_guests: {en: "with {what} removed", zh: "移除{what}"}
every_occurrence: {en: "the whole series", zh: "整个系列"}
this_occurrence: {en: "this occurrence only", zh: "仅这一次"}

# Preferences and nicknames
kept_free: {en: "Noted. I will pick no time for a meeting: {hours}.", zh: "记下了，以后不在这些时间排会：{hours}。"}
lifted: {en: "Noted. I may again pick times: {hours}.", zh: "记下了，这些时间又可以排会了：{hours}。"}
no_meetings: {en: "No meetings: {hours}", zh: "不排会：{hours}"}
hours_before: {en: "before {clock}", zh: "{clock}之前"}
hours_after: {en: "after {clock}", zh: "{clock}之后"}
usual_length: {en: "A meeting lasts {length} unless you say otherwise", zh: "会议默认时长为{length}"}
meeting_gap: {en: "I leave {length} between meetings", zh: "会议之间留出{length}"}
preferences: {en: "Your preferences:", zh: "你的偏好："}
no_preferences: {en: "You have set no such preference.", zh: "你没有设置这样的偏好。"}
bad_preference:
  en: "I can keep to hours of the day, days of the week, and lengths of under a day, but not to that."
  zh: "我只能记住每天的时段、星期几和不到一天的时长，这一条记不了。"
nicknamed: {en: "Noted: “{nickname}” means {name}.", zh: "记下了：“{nickname}”指的是{name}。"}

# What was done, and undoing it
actions: {en: "This is what I did:", zh: "我做了这些："}
no_actions: {en: "I sent, booked and changed nothing for you: {period}.", zh: "{period}我没有替你发送、安排或修改任何东西。"}
nothing_to_undo: {en: "There is nothing from the last 24 hours to undo.", zh: "最近24小时没有可以撤销的操作。"}
forgotten_for_good: {en: "The last change was to forget something, and that cannot be undone.", zh: "最近一次操作是遗忘，这无法撤销。"}
undo_in_doubt: {en: "{question} Answer with: cogloop runs resume {run}", zh: "{question} 请用这个命令回答：cogloop runs resume {run}"}
undone: {en: "Undone: {what}", zh: "已撤销：{what}"}
undone_mail.send: {en: "The mail “{name}” is out of the outbox.", zh: "邮件《{name}》已从发件箱撤回。"}
undone_calendar.create: {en: "“{name}” is out of the calendar.", zh: "“{name}”已从日历中移除。"}
undone_calendar.update: {en: "“{name}” is as it was before.", zh: "“{name}”已恢复原样。"}
undone_calendar.delete: {en: "“{name}” is back in the calendar.", zh: "“{name}”已回到日历中。"}
