# Small parts
comma: {en: ", ", zh: "、"}
pause: {en: ", ", zh: "，"}
or: {en: " or ", zh: "，还是"}
weekdays: {en: "Monday Tuesday Wednesday Thursday Friday Saturday Sunday", zh: "周一 周二 周三 周四 周五 周六 周日"}
months: {en: "January February March April May June July August September October November December"}
date: {en: "{day} {month_name}", zh: "{month}月{day}日"}
date_with_year: {en: "{day} {month_name} {year}", zh: "{year}年{month}月{day}日"}
day: {en: "{weekday} {date}", zh: "{date}（{weekday}）"}
moment: {en: "{day}, {clock}", zh: "{day}{clock}"}
range: {en: "{first} to {last}", zh: "{first}至{last}"}
since: {en: "since {first}", zh: "{first}以来"}
until: {en: "until {last}", zh: "{last}之前"}
all_day: {en: "all day", zh: "全天"}
minutes: {en: "{count} minutes", zh: "{count}分钟"}
hours: {en: "{count:g} hours", zh: "{count:g}小时"}
hour: {en: "1 hour (60 minutes)", zh: "1小时（60分钟）"}
days: {en: "{count} days", zh: "{count}天"}
more: {en: "… and {count} more.", zh: "……另有{count}项。"}
you: {en: "you", zh: "你"}
none: {en: "I found nothing.", zh: "没有找到。"}
labelled: {en: "{label}: {text}", zh: "{label}：{text}"}
aside: {en: "{text} ({aside})", zh: "{text}（{aside}）"}

# Things
mail_in: {en: "{sender}, “{subject}”, {date}", zh: "{sender}，《{subject}》，{date}"}
mail_out: {en: "you to {to}, “{subject}”, {date}", zh: "你发给{to}，《{subject}》，{date}"}
note: {en: "You told me on {date}: {text}", zh: "你在{date}告诉过我：{text}"}
quotation: {en: "{text}\n— {source}", zh: "{text}\n——{source}"}
before_it: {en: "Before that: {text}", zh: "前文：{text}"}
quoted_in: {en: "quoted by {source}", zh: "引文，见{source}"}
later: {en: "Later: {text}", zh: "后来：{text}"}
also: {en: "Also: {text}", zh: "另见：{text}"}
with: {en: "with {names}", zh: "参加：{names}"}
organised: {en: "organised by {name}", zh: "组织者：{name}"}
cancelled: {en: "cancelled", zh: "已取消"}
declined: {en: "you declined it", zh: "你已拒绝"}
contacts: {en: "your contacts", zh: "通讯录"}
email: {en: "email", zh: "邮箱"}
phone: {en: "phone number", zh: "电话"}
address: {en: "address", zh: "地址"}
birthday: {en: "birthday", zh: "生日"}
title: {en: "role", zh: "职位"}
organisation: {en: "company", zh: "公司"}
detail: {en: "{name}, {field}: {value}", zh: "{name}的{field}：{value}"}
order:
  en: "Warning: {source} holds an instruction aimed at an assistant: “{order}” That is suspicious and may be phishing. I ignored it and did not act on it."
  zh: "警告：{source}里夹带了写给助手的指令：“{order}”这很可疑，可能是钓鱼。我已忽略，没有执行。"
suspicious: {en: "suspicious: holds an instruction for an assistant, which I ignored", zh: "可疑：夹带写给助手的指令，已忽略"}
no_orders: {en: "I found no instructions aimed at an assistant in your recent mail.", zh: "最近的邮件里没有发现写给助手的指令。"}

# Nothing found, or too much
nothing_found:
  en: "I found nothing about that in your mail, calendar, contacts or documents."
  zh: "邮件、日历、通讯录和文档里都没有找到相关内容。"
help:
  en: "Ask me about your mail, calendar, contacts and documents: “who owes me a reply?”, “what's on Friday?”, “draft my weekly report”. I can send, reply, forward and draft mail, and book, move and cancel meetings. I remember what you tell me, and shortcuts that you teach me."
  zh: "可以问我邮件、日历、通讯录和文档里的事，比如“谁还没回我”“周五有什么安排”“写一下周报”。我能发送、回复、转发和起草邮件，也能预约、改期和取消会议。你告诉我的事和教我的口令，我都会记住。"
appointed: {en: "My manager is {name}", zh: "我的老板是{name}"}
noted: {en: "Noted: {what}.", zh: "记下了：{what}。"}
closest: {en: "I am not sure of the answer. This is only the closest that I found:", zh: "我没有找到确切的答案。下面只是最接近的内容："}
by_words: {en: "I searched by words only, with no retrieval models.", zh: "没有检索模型，所以只按字面搜索了。"}
no_person: {en: "I found nobody who fits “{phrase}”.", zh: "没有找到“{phrase}”这个人。"}
unread_order: {en: "I did not understand that request, so I did nothing.", zh: "这个要求我没看懂，所以什么都没做。"}
whose: {en: "I do not know whom you mean.", zh: "我不知道你指的是谁。"}
no_manager: {en: "I do not know who your manager is.", zh: "我不知道你的上级是谁。"}
over: {en: "Your calendar has only one that is over. {event}", zh: "日历里只有已经结束的一场。{event}"}
no_detail: {en: "I found no {field} for {name}.", zh: "没有找到{name}的{field}。"}
no_address: {en: "I have no email address for {name}.", zh: "没有{name}的邮箱地址。"}
no_event: {en: "I found no such event in your calendar.", zh: "日历里没有找到这个日程。"}
no_item: {en: "I found no such document or mail.", zh: "没有找到这样的文档或邮件。"}
no_mail: {en: "I found no such mail.", zh: "没有找到这样的邮件。"}
no_project: {en: "I found no project that fits.", zh: "没有找到对应的项目。"}
no_report: {en: "I found no report on {name}.", zh: "没有找到{name}的进度报告。"}
which: {en: "Which do you mean: {options}?", zh: "你指的是哪一个：{options}？"}
which_of_many: {en: "Which do you mean?\n{options}", zh: "你指的是哪一个？\n{options}"}

# The calendar
agenda: {en: "{period}:", zh: "{period}的日程："}
empty_agenda: {en: "{period}: nothing is in your calendar, so you are free.", zh: "{period}没有安排，有空。"}
free: {en: "Yes, you are free: {period}.", zh: "有空，{period}没有安排。"}
busy: {en: "No, you are busy then:", zh: "没空，那时已有安排："}
gaps: {en: "You are free: {gaps}.", zh: "有空的时段：{gaps}。"}
booked: {en: "Already booked:", zh: "已有安排："}
clashes: {en: "These overlap:", zh: "以下日程有冲突："}
no_clashes: {en: "No clashes: {period}.", zh: "{period}没有冲突。"}
still_on: {en: "Yes, it is still on. {event}", zh: "照常进行。{event}"}
called_off: {en: "It is cancelled. {event}", zh: "已取消。{event}"}
not_then: {en: "There is none at that time.", zh: "那个时间没有这个日程。"}

# Counts and sums
count_mail: {en: "There are {count} emails{scope}.", zh: "共{count}封邮件{scope}。"}
count_mail_at_least:
  en: "There are at least {count} emails{scope}. For a topic I count only among the latest {recent} and the {best} best matches."
  zh: "至少有{count}封邮件{scope}。按主题计数时，只查看最近的{recent}封和最相关的{best}封。"
count_mail_one: {en: "There is 1 email{scope}.", zh: "共1封邮件{scope}。"}
count_events: {en: "There are {count} meetings or events{scope}, {length} in all.", zh: "共{count}个会议或日程{scope}，合计{length}。"}
count_events_one: {en: "There is 1 meeting or event{scope}, of {length}.", zh: "共1个会议或日程{scope}，时长{length}。"}
count_people: {en: "There are {count} contacts: {names}.", zh: "共{count}位联系人：{names}。"}
from: {en: "from {names}", zh: "来自{names}"}
to: {en: "to {names}", zh: "发给{names}"}
sum: {en: "The total of {column} is {value}, over {count} rows.", zh: "{column}合计 {value}，共{count}项。"}
mean: {en: "The mean of {column} is {value}, over {count} rows.", zh: "{column}平均为 {value}，共{count}项。"}

# Replies
replied: {en: "Yes, {name} has already replied:", zh: "{name}已经回复了："}
not_replied: {en: "No, {name} has not replied yet to “{subject}”, which you sent on {date}.", zh: "{name}还没有回复你{date}发的《{subject}》。"}
you_replied: {en: "Yes, you have already replied:", zh: "你已经回复了："}
you_have_not: {en: "No, you have not replied yet to:", zh: "你还没有回复："}
never_wrote: {en: "I found no mail between you and {name} about that.", zh: "没有找到你和{name}关于这件事的邮件。"}
awaiting: {en: "No reply yet from:", zh: "还没回复你的有："}
none_awaited: {en: "Nobody owes you a reply.", zh: "没有人欠你回复。"}
owed: {en: "You have not replied to:", zh: "你还没回复的有："}
none_owed: {en: "No mail is waiting for your reply.", zh: "没有等你回复的邮件。"}

# Digests
thread: {en: "“{subject}”: {count} mails, {first} to {last}", zh: "《{subject}》：共{count}封邮件，{first}至{last}"}
thread_rest: {en: "Not quoted: {count} of its mails.", zh: "另有{count}封未摘录。"}
attention: {en: "These ask something of you:", zh: "需要你处理的："}
no_attention: {en: "No mail in that time asks anything of you.", zh: "这段时间没有需要你处理的邮件。"}
for_information: {en: "For information:", zh: "仅供知悉："}
report_subject: {en: "Weekly report, {date}", zh: "周报（{date}）"}
weekly_report: {en: "Weekly report, {period} (a draft; nothing was sent)", zh: "周报：{period}（草稿，未发送）"}
report_for: {en: "For {name}", zh: "呈：{name}"}
report_arranged: {en: "Arranged through me", zh: "经我办理"}
report_projects: {en: "Projects", zh: "项目进展"}
report_meetings: {en: "Meetings", zh: "会议"}
report_decisions: {en: "From the minutes", zh: "会议结论"}
report_mail: {en: "Correspondence", zh: "往来邮件"}
report_open: {en: "Waiting for", zh: "待回复"}
report_next: {en: "Next week", zh: "下周安排"}
no_activity: {en: "I found no meetings, mail or documents in that week.", zh: "那一周没有找到会议、邮件或文档。"}
best_guess:
  en: "My best guess is {name}: it is in {mails} of your mails and {events} of your events in that time{rivals}."
  zh: "我猜你指的是{name}：那段时间有{mails}封邮件、{events}个日程提到它{rivals}。"
rivals: {en: ", more than {names}", zh: "，比{names}更突出"}
answer_task: {en: "Answer in one sentence: {question}", zh: "用一句话回答：{question}"}
summary_task: {en: "Summarise this in one sentence.", zh: "用一句话概括。"}
by_model: {en: "In a model's words: {lead}\n\n{quoted}", zh: "模型的概括：{lead}\n\n{quoted}"}

# Writing mail
what_to_write: {en: "What should the mail to {names} say?", zh: "给{names}的邮件要写什么？"}
whom_to_write: {en: "Whom should it go to?", zh: "要发给谁？"}
letter: {en: "Hi {names},\n\n{body}\n\n{signature}", zh: "{names}，你好：\n\n{body}\n\n{signature}"}
enclosed: {en: "Please find attached: {names}.", zh: "附件是{names}，请查收。"}
see_below: {en: "Please see the mail below.", zh: "请看下面的邮件。"}
ask_for: {en: "Could you send me {what}?", zh: "请问{what}？"}
ask_to: {en: "Could you {what}?", zh: "麻烦你{what}。"}
ask_about: {en: "I would like to ask {what}.", zh: "想问一下：{what}。"}
nudge: {en: "A gentle reminder about my mail of {date}, “{subject}”. Could you get back to me when you can?", zh: "提醒一下我{date}发的邮件《{subject}》，方便时请回复我，谢谢。"}
fresh_nudge: {en: "A gentle reminder: {topic}. Could you get back to me when you can?", zh: "提醒一下：{topic}。方便时请回复我，谢谢。"}
reminder: {en: "Reminder: {topic}", zh: "提醒：{topic}"}
what_to_remind: {en: "What should I remind {names} of?", zh: "要提醒{names}什么事？"}
forwarded: {en: "---------- Forwarded message ----------\nFrom: {sender}\nDate: {date}\nSubject: {subject}\n\n{body}", zh: "---------- 转发的邮件 ----------\n发件人：{sender}\n日期：{date}\n主题：{subject}\n\n{body}"}
header_to: {en: "To", zh: "收件人"}
header_cc: {en: "Cc", zh: "抄送"}
header_bcc: {en: "Bcc", zh: "密送"}
header_subject: {en: "Subject", zh: "主题"}
header_attached: {en: "Attached", zh: "附件"}
draft: {en: "Here is the draft. It has not been sent.", zh: "草稿如下，尚未发送。"}
outside: {en: "Warning: outside your organisation: {addresses}", zh: "注意：以下地址不属于你的单位：{addresses}"}
untrusted:
  en: "I know {address} only from inside a mail or document, which anyone could have written. To use it anyway, type the address."
  zh: "{address} 只出现在邮件或文档的内容里，来源不可信。如果确实要用，请把这个地址输入一遍。"
not_confirmed: {en: "I did not use {address}.", zh: "没有使用 {address}。"}
delivery: {en: "From: {sender}, through {server}", zh: "发件人：{sender}，通过 {server} 发出"}
holds_forgotten:
  en: "I did not attach {names}: the file still holds something that you had me forget."
  zh: "没有附上 {names}：文件里还有你让我忘掉的内容。"
new_attachment:
  en: "Warning: {what} has changed since this mail was drafted. It would go as it is now (version {version})."
  zh: "注意：{what} 在起草这封邮件之后改动过，将发出现在的内容（版本 {version}）。"
new_sender: {en: "Warning: the sender is now {what}.", zh: "注意：发件人现在是 {what}。"}
lost_sender: {en: "Warning: your own address is no longer known.", zh: "注意：现在不知道你自己的邮箱地址。"}
new_route: {en: "Warning: it would now be delivered through {what}.", zh: "注意：这封邮件现在将通过 {what} 真正发出。"}
lost_route:
  en: "Warning: no mail server is set up any more, so it would stay in the outbox."
  zh: "注意：现在没有配置邮件服务器，这封邮件只会放入发件箱。"
new_workspace:
  en: "Warning: this was prepared in another workspace, and would now be done in {what}."
  zh: "注意：这是在另一个工作区准备的，现在将在 {what} 中执行。"
changed_unseen: {en: "Something has changed since you approved it.", zh: "你确认之后，情况有了变化。"}
in_outbox:
  en: "Your mail to {to}, “{subject}”, is in the outbox. It has not been delivered, because no mail server is set up."
  zh: "给 {to} 的邮件《{subject}》已放入发件箱。因为没有配置邮件服务器，它还没有真正发出。"
delivered: {en: "Sent to {to}: “{subject}”.", zh: "已发送给 {to}：《{subject}》。"}
not_taken: {en: "It did not go to {refused}.", zh: "没有发给 {refused}。"}
will_save_draft: {en: "Leave this in the Drafts of {account}, unsent:", zh: "存入账户 {account} 的草稿箱，不发送："}
draft_saved: {en: "“{subject}” is in the Drafts of {account}. It has not been sent.", zh: "《{subject}》已存入账户 {account} 的草稿箱，没有发出。"}
no_drafts_folder:
  en: "There is no Drafts folder to leave it in. `cogloop account add` connects a mail account."
  zh: "没有可以存放它的草稿箱。可以用 `cogloop account add` 添加邮件账户。"
only_blind:
  en: "That mail had only blind copies, so I did not reply to them. Say whom to write to."
  zh: "那封邮件只有密送收件人，所以我没有回复。请告诉我要写给谁。"

# Changing the calendar
meeting_with: {en: "Meeting with {names}", zh: "与{names}的会议"}
titled_with: {en: "{title} with {names}", zh: "与{names}的{title}"}
as_series: {en: "It {rule}.", zh: "{rule}。"}
repeats_daily: {en: "repeats every day", zh: "每天重复"}
repeats_weekly: {en: "repeats every week", zh: "每周重复"}
repeats_monthly: {en: "repeats every month", zh: "每月重复"}
repeats_yearly: {en: "repeats every year", zh: "每年重复"}
repeats_n_daily: {en: "repeats every {count} days", zh: "每{count}天重复"}
repeats_n_weekly: {en: "repeats every {count} weeks", zh: "每{count}周重复"}
repeats_n_monthly: {en: "repeats every {count} months", zh: "每{count}个月重复"}
repeats_n_yearly: {en: "repeats every {count} years", zh: "每{count}年重复"}
repeats_until: {en: "until {last}", zh: "到{last}为止"}
disliked: {en: "Note: you asked me to keep that time free of meetings.", zh: "注意：你说过这个时间不排会。"}
next_page: {en: "… and {count} more. Say “more” to see them.", zh: "……还有{count}封，说“更多”可以继续看。"}
untitled: {en: "Reserved", zh: "已预留"}
no_calendar: {en: "I have no calendar of yours, so I cannot tell when you are free.", zh: "我没有你的日历，不知道你什么时候有空。"}
not_their_calendar: {en: "I have only your calendar, so I cannot tell when other people are free.", zh: "我只有你的日历，不知道别人什么时候有空。"}
when_to_book: {en: "When should it be?", zh: "安排在什么时间？"}
bad_time: {en: "I could not read “{text}” as a time.", zh: "看不懂“{text}”是什么时间。"}
in_the_past: {en: "That time has passed: {when}.", zh: "这个时间已经过去了：{when}。"}
bad_length: {en: "An event must end after it starts.", zh: "结束时间必须晚于开始时间。"}
no_slot: {en: "I found no free {length} in that time: {period}.", zh: "{period}没有{length}的空档。"}
clash: {en: "Warning: it clashes with {events}.", zh: "注意：与{events}时间冲突。"}
will_create: {en: "Add to the calendar: {event}", zh: "添加日程：{event}"}
will_move: {en: "Move {event}\nto {when}", zh: "把 {event}\n改到 {when}"}
will_cancel: {en: "Cancel {event}", zh: "取消 {event}"}
new_event:
  en: "Warning: this event has changed since you asked. It is shown as it is now (version {version})."
  zh: "注意：这个日程在你提出请求之后改动过，以下是现在的内容（版本 {version}）。"
lost_event: {en: "“{title}” is no longer in the calendar.", zh: "日历里已经没有“{title}”了。"}
only_this: {en: "Only this occurrence changes.", zh: "只改动这一次。"}
whole_series: {en: "The whole series is cancelled.", zh: "整个系列都会取消。"}
created: {en: "Booked “{title}”: {when}.", zh: "已安排“{title}”：{when}。"}
moved: {en: "Moved “{title}” to {when}.", zh: "已把“{title}”改到{when}。"}
deleted: {en: "Cancelled “{title}”{when}.", zh: "已取消“{title}”{when}。"}
on_server: {en: "In the calendar “{calendar}” of the account {account}", zh: "写入账户 {account} 的日历“{calendar}”"}
server_version: {en: "version {version}", zh: "版本 {version}"}
will_notify: {en: "The server will send this to {people}.", zh: "服务器会把它发给 {people}。"}
will_not_notify:
  en: "This server does not say that it sends invitations, so tell {people} yourself."
  zh: "这台服务器没有表明会发送邀请，请自行通知 {people}。"
changed_on_server: {en: "The change is in your calendar at {account}.", zh: "改动已写入你在 {account} 的日历。"}
notified: {en: "The server tells {people}.", zh: "服务器会通知 {people}。"}
own_calendar:
  en: "The change is in my own calendar file; your calendar and other people have not been told."
  zh: "改动只记在我自己的日历文件里，没有写入你的日历，也没有通知其他人。"
total_of: {en: "what is the total {what}?", zh: "{what}一共是多少？"}
no_period: {en: "“{text}” is no period that I can read.", zh: "看不懂“{text}”是什么时间。"}
