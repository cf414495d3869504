welcome:
  en: "cogloop on {root}. /help lists the commands; Ctrl-D leaves."
  zh: "cogloop，工作区 {root}。/help 查看命令，Ctrl-D 退出。"
kept:
  en: "Mail is not delivered: it is written to {home}/outbox."
  zh: "邮件不会真正发出，只写入 {home}/outbox。"
delivered: {en: "Mail is delivered through {host}.", zh: "邮件通过 {host} 发出。"}
booked: {en: "New events go to your calendar at {account}.", zh: "新日程写入你在 {account} 的日历。"}
not booked:
  en: "Calendar changes go to {home}/calendar; nobody is invited."
  zh: "日程变更写入 {home}/calendar，不会发送邀请。"
syncing: {en: "Syncing: {percent}% {source}", zh: "正在同步：{percent}% {source}"}
last synced: {en: "What I have of the account {account} is from {at}.", zh: "账户 {account} 的内容截至 {at}。"}
never synced:
  en: "The account {account} has not been read to its end yet, so answers may be incomplete."
  zh: "账户 {account} 还没有读完，回答可能不完整。"
office help:
  en: "Ask about your mail, calendar, contacts and documents, or say what to send or book."
  zh: "可以问邮件、日程、联系人和文档里的事，也可以让我发邮件、安排日程。"
/why: {en: "/why             how the last reply came about, tick by tick", zh: "/why            逐步说明上一个回答是怎么来的"}
/undo: {en: "/undo            take back the last change", zh: "/undo           撤销上一次操作"}
/edit: {en: "/edit JSON       approve the waiting call, with these arguments changed", zh: "/edit JSON      修改这些参数后批准等待中的操作"}
/memory: {en: "/memory [WORDS]  the facts I hold, or what I recall about WORDS", zh: "/memory [词语]  我记住的事实，或与这些词语有关的记忆"}
/skills: {en: "/skills          what I can do, and how often each skill has worked", zh: "/skills         我的技能及其成功率"}
/files: {en: "/files           read changed files, and list what could not be read", zh: "/files          重新读取有变动的文件，并列出读不了的"}
/help: {en: "/help            this list", zh: "/help           本列表"}
/quit: {en: "/quit            leave (or Ctrl-D)", zh: "/quit           退出（或 Ctrl-D）"}
keys:
  en: "Ctrl-C stops an import or a request. Up and Ctrl-R search the history."
  zh: "Ctrl-C 中断导入或请求。上方向键和 Ctrl-R 查找历史。"
unknown command: {en: "There is no command {name}. /help lists them.", zh: "没有 {name} 这个命令，/help 可以查看全部命令。"}
goodbye: {en: "Goodbye.", zh: "再见。"}
broke: {en: "Something went wrong inside cogloop: {error}", zh: "cogloop 内部出错了：{error}"}
stopped: {en: "Stopped.", zh: "已停止。"}
stopped midway: {en: "`cogloop runs resume {run}` goes on with it.", zh: "用 `cogloop runs resume {run}` 可以继续。"}
already done: {en: "This had already happened: {effects}", zh: "以下操作已经完成：{effects}"}
sources: {en: "Sources: {sources}", zh: "来源：{sources}"}
no run yet: {en: "You have not asked anything yet.", zh: "你还没有提出过请求。"}
nothing to undo: {en: "There is nothing to undo in this conversation.", zh: "这次对话里没有可以撤销的操作。"}
undone: {en: "Undone: {effects}", zh: "已撤销：{effects}"}
mail.send: {en: "the mail “{subject}” to {to}", zh: "发给 {to} 的邮件“{subject}”"}
mail.draft: {en: "the draft “{subject}”", zh: "草稿“{subject}”"}
calendar.create: {en: "booking “{title}”", zh: "新建日程“{title}”"}
calendar.update: {en: "moving “{title}”", zh: "改期“{title}”"}
calendar.delete: {en: "cancelling “{title}”", zh: "取消“{title}”"}
no memories: {en: "I hold no facts yet. Tell me one, and I will keep it.", zh: "我还没有记住任何事实，你可以直接告诉我。"}
nothing recalled: {en: "I recall nothing about that.", zh: "我想不起相关的内容。"}
skill columns: {en: "skill,success,what it does", zh: "技能,成功率,说明"}
files:
  en: "Mails: {mails:,}. Events and series: {events:,}. Contacts: {people:,}. Documents: {documents:,}."
  zh: "邮件 {mails:,} 封，日程 {events:,} 项，联系人 {people:,} 位，文档 {documents:,} 份。"
embedding: {en: "Indexing by meaning: {percent}%", zh: "正在建立语义索引：{percent}%"}
importing: {en: "Reading your files: {percent}% {source}", zh: "正在读取文件：{percent}% {source}"}
partial:
  en: "Not all your files have been read, so answers may be incomplete. /files reads the rest."
  zh: "文件还没有读完，回答可能不完整。/files 可以继续读取。"
thinking: {en: "Thinking", zh: "思考中"}
to answer:
  en: "To answer: cogloop runs resume {run} --answer TEXT, with the same --home."
  zh: "回答方法：cogloop runs resume {run} --answer 内容（使用相同的 --home）。"
