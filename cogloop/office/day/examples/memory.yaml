# To-dos, preferences and nicknames. Model-written; one example a line, marked as docs/domains.md describes.
add_todo: |
  记一下，[后天](due)[给孙总发邮件要合同](task)
  帮我记一下，[周五](due)[给何丽打电话](task)
  记着[下周一](due)[找郑浩要报价](task)
  add that to my to-dos
  put it on my to-do list
  make that a to-do for [Friday](due)
  add this email to my tasks
  add a to-do: [email Omar the lease](task) [by Monday](due)
  add a to-do: [book an hour with Lena](task)
  add a task: [cancel the audit](task)
  把这个加到待办
  这封记成待办
  todo [call the vet](task)
  new todo: [print the agenda](task), [Friday](due)
  task for [Monday](due): [order badges](task)
  add to list: [pay the fine](task)
  on my list please: [book the hotel](task) [by the 20th](due)
  I need to remember to [send the form](task) [by Tuesday](due)
  note down that I have to [check the lease](task) [before Friday](due)
  make a note to [chase the printer](task) [by tomorrow](due)
  please add in my tasks [finish the report](task) [until Thursday](due)
  track this for me: [get three quotes](task), due [June 5](due)
  记个事：[周五前](due)[交发票](task)
  待办加一条[订酒店](task)
  帮我记上，[下周三之前](due)[写完总结](task)
  remember to [order coffee](task)
  remember to [pay the rent](task) [by Friday](due)
  I mustn't forget to [renew the lease](task)
  add a todo to [get stamps](task)
  todo [fix the sign](task) [by Monday](due)
  task: [collect the parcel](task)
  add [call the vet](task) to my tasks
  add [print the badges](task) as a to-do for [Tuesday](due)
  记得[买打印纸](task)，加到待办
  add another: [ring the garage](task)
  another to-do: [find a photo for Ines](task)
  and another one, [print the handouts](task) [by Tuesday](due)
  also add [book the dentist](task) to the list
  stick [renew the domain](task) on my list
  再记一条：[给何丽找资料](task)
  再加一个：[订机票](task)
  还有一个待办：[周二前](due)[打印讲义](task)
  再记一个，[联系物业](task)
  add a to-do: [renew the parking permit](task)
  add a todo to [call the insurer](task) [by Friday](due)
  add a to-do to [send Ines the floor plan](task)
  add a task: [order toner](task), due [Monday](due)
  add a task to [review the contract](task) [before April 3](due)
  new to-do: [book the venue for the offsite](task)
  new task [update the risk register](task) due [tomorrow](due)
  todo: [email Marek about the keys](task)
  to-do: [file the tax form](task) [by the 20th](due)
  to do: [cancel the old phone contract](task)
  add [buy printer paper](task) to my to-do list
  add ["sign the lease"](task) to my todos
  add [check the invoices](task) to my to-dos for [Thursday](due)
  add [finish the slides](task) to my list, due [next Wednesday](due)
  add to my to-do list: [prepare the audit folder](task) [by end of month](due)
  put [renew my passport](task) on my to-do list
  put [chase the landlord](task) on my list for [tomorrow](due)
  put on my task list that I need to [water the plants](task)
  create a task to [write the handover notes](task) [by next Friday](due)
  make a to-do for [Tuesday](due): [schedule the fire drill](task)
  note a to-do: [reply to Lotte](task) [by 5pm](due)
  jot down a task, [get the badge photo taken](task)
  note that I have to [submit the timesheet](task) [by Monday](due)
  remember I need to [return the laptop](task) [by March 30](due)
  I need to [finish the appraisal forms](task) [by Thursday](due), add it to my to-dos
  I have to [pay the deposit](task), put that on my list
  can you add a to-do for me to [read the tender](task)
  添加待办：[续签停车证](task)
  加个待办，[下周一前](due)[提交考勤表](task)
  加一条待办：[给周敏发平面图](task)
  记个待办：[明天](due)[订会议室](task)
  帮我记一条待办，[月底前](due)[更新风险清单](task)
  记一下，待办：[周三之前](due)[审完合同](task)
  待办：[买打印纸](task)
  新建任务：[写交接文档](task)，[周四](due)截止
  把[续签护照](task)加到待办里
  把[核对发票](task)加入我的待办清单，[20号](due)到期
  待办里加上[联系保险公司](task)
  记一下我[下周五前](due)要[交述职报告](task)
  帮我记着[明天之前](due)要[还电脑](task)
  [water the plants](task) goes on the list too
  stick [order toner](task) on it as well
  one more for the list: [return the projector](task)
  同样记到待办里：[退押金](task)
  这几件事放到待办：[修打印机；寄样品](task)
  待办里添上[交电费](task)
  把[约体检](task)记进待办
postpone_todo: |
  make it due [on Monday](due)
  it's due [tomorrow](due)
  that one is due [by Thursday](due)
  actually it's for [next week](due)
  截止时间是[周五](due)
  push the [insurer](task) todo to [Monday](due)
  move the [slides](task) task to [Thursday](due)
  postpone the [permit](task) to-do until [next week](due)
  move the [toner](task) to-do to [Friday](due)
  push the [tax form](task) task to [next week](due)
  the [slides](task) to-do is now due [on Monday](due)
  change the due date of [renew the permit](task) to [April 2](due)
  make that to-do due [tomorrow](due)
  把[合同](task)那条待办改到[下周一](due)
  [考勤表](task)的待办推迟到[周五](due)
  这条待办的截止时间改成[明天](due)
close_todo: |
  mark the [schedule](task) promise as kept
  mark my promise to [Ines](task) as done
  I kept my promise about the [samples](task)
  that promise about the [price list](task) is done
  I've delivered what I promised [Marek](task)
  I sent [Lotte the figures](task) as promised
  tick off the [floor plan](task) promise
  take the [report](task) off my promises
  答应[周敏](task)的事已经办了
  [报价单](task)那条承诺已经兑现了
  答应的[排期](task)我已经发了
  I sent [Ines the floor plan](task)
  I've sent [Marek the figures](task)
  done
  that's done
  mark it done
  mark that as complete
  tick off the [third](position:ordinal)
  tick off number [1](position:ordinal)
  the [first](position:ordinal) one is done
  I've [renewed the permit](task)
  I have [paid the fine](task)
  I [phoned the garage](task)
  I just [sent the form](task)
  [订机票](task)已经完成了
  [报告](task)已经写完了
  做完了
  [第二](position:ordinal)个完成了
  [hotel](task) done
  tick [the fine](task) off
  cross out [print the agenda](task)
  that to-do is done
  done with number [2](position:ordinal)
  I've [booked the hotel](task), take it off the list
  [发票](task)交了
  [酒店](task)订好了，划掉
  done with the [parking](task) one
  finished the [slides](task) to-do
  I [called the insurer](task), that's done
  [order toner](task) is done
  [打印纸](task)买好了
  [电话](task)打过了，勾掉
  tick off [order toner](task)
  tick off the [parking permit](task)
  check off the [slides](task) task
  cross [renew my passport](task) off my list
  cross off the [first](position:ordinal) one
  mark the [tax form](task) to-do as done
  mark [call the insurer](task) as done
  mark the [audit folder](task) task complete
  mark to-do [2](position:ordinal) as done
  the [second](position:ordinal) to-do is done
  the [timesheet](task) is done
  the [lease](task) one is finished, tick it off
  done with the [handover notes](task)
  I've [paid the deposit](task), tick it off
  I finished the [appraisal forms](task)
  I've done the [invoices](task)
  I [submitted the timesheet](task), mark it done
  complete the [venue](task) task
  tick it off
  remove [buy printer paper](task) from my to-do list[](dropped=true)
  delete the [fire drill](task) to-do[](dropped=true)
  take the [landlord](task) off my list[](dropped=true)
  drop the [third](position:ordinal) task[](dropped=true)
  [考勤表](task)那条待办完成了
  [合同](task)已经做完了
  [述职报告](task)交了，划掉吧
  [发票](task)的事办完了
  把[买打印纸](task)标记为完成
  把[订会议室](task)这条待办勾掉
  [第一](position:ordinal)条待办做完了
  完成待办：[续签护照](task)
  [停车证](task)搞定了
  删除待办[联系保险公司](task)[](dropped=true)
  把[交接文档](task)从待办里删掉[](dropped=true)
  scrap the [window cleaner](task) task, it's no longer needed[](dropped=true)
  strike [order toner](task) from my tasks[](dropped=true)
list_todos: |
  what have I not done yet
  我还有什么没做完
  还有哪些事要做
  todo list
  to-do list
  task list
  my list
  show todos
  todos?
  tasks
  what's on my plate to do
  what do I still have to do
  which tasks are open
  还有啥没做的
  待办清单
  to-dos
  my todos
  show my to-do list
  list my to-dos
  what's on my to-do list
  what is on my todo list for [today](period:future)
  what's on my list
  what's left on my list
  what are my to-dos
  what are my open tasks
  what tasks do I have [this week](period:future)
  which to-dos are due [by Friday](period:future)
  do I have any to-dos left
  any tasks outstanding
  read me my task list
  what's still to do
  anything overdue on my list
  待办
  我的待办
  看看待办清单
  列一下我的待办事项
  还有什么待办没做
  [今天](period:future)有什么待办
  [这周](period:future)有哪些待办到期
  待办里还剩什么
  我还有哪些任务没完成
  现在有几条待办
keep_free: |
  I start work [at 9:30](times)[](side=before)
  remember that I start [at 11](times)[](side=before)
  I don't get in until [10:30](times)[](side=before)
  I get to the office [at 10am](times), keep that in mind[](side=before)
  my day starts [at 9:45](times)[](side=before)
  note that my first meeting can be [at 11](times) at the earliest[](side=before)
  I finish work [at 5](times)[](side=after)
  remember that I leave [at 4:30](times)[](side=after)
  I leave the office [at 3](times) [on Fridays](times)[](side=after)
  note that I stop [at 5pm](times) every day[](side=after)
  my working day ends [at 16:30](times)[](side=after)
  remember I collect the children [at 4](times) [on Mondays](times)[](side=after)
  my working hours are [from 9:30 to 5](times)[](only=true)
  my office hours are [8 to 4](hours)[](only=true)
  I work [9 to 3](hours)[](only=true)
  my hours are [11 to 7](hours)[](only=true)
  remember that I work [from 11 to 7](times)[](only=true)
  I'm only available [between 10 and 3](times)[](only=true)
  remember that my lunch is [from 1 to 2](times)
  I have lunch [between 12:30 and 1:30](times), keep it free
  I take lunch [from noon to 1](times) every day
  remember that [afternoons](times) are for writing
  [Wednesday mornings](times) are my focus time
  remember [Fridays](times) are meeting-free
  remember that I'm off [on Wednesdays](times)
  我每天[十点](times)才到公司[](side=before)
  记住我[九点半](times)上班[](side=before)
  记一下，我[下午五点](times)下班[](side=after)
  我[周五](times)[四点](times)就走[](side=after)
  我的工作时间是[十点到六点](times)[](only=true)
  记住[中午12点到1点半](times)是我的午休
  [周三上午](times)留给我写东西，别排会
  no mtgs [before 10](times)
  nothing [after 5pm](times), ever
  never [on Fridays](times)
  rule: no meetings [before 9:30](times)
  I don't want meetings [after 4](times) any more
  I'm useless [before 11](times), never book me then
  I leave early, so nothing [after 4:30](times) from now on
  please never put meetings [before 10 o'clock](times)
  stop booking me [on Monday mornings](times)
  I am not available for meetings [in the mornings](times)
  meetings [after 1pm](times) only[](only=true)
  [afternoons](times) only for meetings please[](only=true)
  以后[十点之前](times)都别排会
  我[周五下午](times)不开会，记住
  会议都安排在[下午](times)[](only=true)
  I'm not a morning person, nothing [before 10:45](times)
  I do the school run, so no meetings [after 3:30pm](times)
  don't put anything in my calendar [before 9:45](times), ever
  我早上要送孩子，[九点半前](times)别给我约会
  no meetings [before 9:30](times)
  never book anything [before 11](times)
  never schedule meetings [after 4pm](times)
  never [before 9](times)
  don't book me [before 10:30](times)
  don't ever put meetings [on Fridays](times)
  from now on no meetings [after 5](times)
  from now on, don't schedule anything [on Monday mornings](times)
  I don't do meetings [on Wednesdays](times)
  I don't take calls [after 6pm](times)
  I never meet [before 11am](times)
  I never want meetings [earlier than 9:30](times)
  I hate meetings [before 10am](times)
  I prefer not to have meetings [on Friday afternoons](times)
  I'd rather not meet [in the mornings](times)
  I don't work [on Thursdays](times)
  remember I don't like meetings [after 3pm](times)
  remember that I don't do calls [before 9](times) or [after 5](times)
  remember: no meetings [between 12 and 1](times)
  please note that I never have meetings [on Tuesday afternoons](times)
  keep in mind that I can't do meetings [after 4:30](times)
  always keep [12:30-13:30](times) free for lunch
  keep [lunchtime](times) free
  keep my [Friday afternoons](times) clear
  keep [mornings](times) free of meetings
  avoid [Mondays](times) for meetings
  as a rule, nothing [before 10:15](times) please
  my preference is no meetings [on Fridays](times) [after 2](times)
  I only take meetings [after 11](times)[](only=true)
  I only do meetings [in the afternoon](times)[](only=true)
  only book meetings [between 10 and 4](times)[](only=true)
  I prefer meetings [in the morning](times)[](only=true)
  remember that I prefer [afternoons](times) for meetings[](only=true)
  I like my meetings [after 2pm](times)[](only=true)
  always schedule my meetings [before 3pm](times)[](only=true)
  [九点半之前](times)不要给我排会
  [11点前](times)别安排会议
  以后[下午五点以后](times)不要约会
  记住，我[上午十一点前](times)不开会
  记住我[周三](times)不开会
  我从不在[九点之前](times)开会
  我不喜欢[周五下午](times)开会
  以后别在[周一上午](times)给我安排会
  [中午12点到1点](times)留给午饭，不要排会
  我[下午四点后](times)不接受会议
  记一下：[每周四下午](times)不排会
  [早上9点半以前](times)一律不约
  我只在[下午](times)开会[](only=true)
  以后会议都安排在[11点以后](times)[](only=true)
  记住我喜欢[上午](times)开会[](only=true)
  会议尽量排在[下午两点之后](times)[](only=true)
  I write [in the afternoons](busy), so put meetings only [before noon](times)[](only=true)
  [mornings](busy) are busy at the depot, only schedule me [after 1pm](times)[](only=true)
  I keep [the afternoon](busy) for the lab, so meetings go [before 11](times) only[](only=true)
  [afternoons](busy) are for site visits, so only put things in [before 12:30](times)[](only=true)
  I teach [in the morning](busy), so I can only meet [after 3](times)[](only=true)
  only give me meetings [after 1:30pm](times), I need [mornings](busy) for reading[](only=true)
  my [afternoons](busy) belong to the workshop, so schedule me only [before 1](times)[](only=true)
  my [mornings](busy) are taken up by ward rounds, so keep meetings to [after 12:30](times)[](only=true)
  [mornings](busy) are for the school run and admin, so always put my calls [after 11](times)[](only=true)
  no calls [until 11](times), please
  I take no meetings [until noon](times)
  in general, nothing in my diary [until 10:30](times)
  never put me in a meeting [until 9:30](times)
  as a habit I do no meetings [after 4](times)
  I can only meet [in the morning](times) or [after 4pm](times)[](only=true)
  I teach on Mondays, so never book me [before 11](times)
  [下午](busy)要跑工地，会议只排在[上午](times)[](only=true)
  我[上午](busy)要写材料，会只能约在[两点半以后](times)[](only=true)
set_meeting_length: |
  my meetings are [45 minutes](duration) by default
  make meetings [25 minutes](duration) by default
  default meeting length is [an hour](duration)
  set my default meeting length to [20 minutes](duration)
  I prefer [50 minute](duration) meetings
  remember that my meetings are usually [45 minutes](duration)
  remember I like meetings to be [25 minutes](duration) long
  from now on book [an hour](duration) unless I say otherwise
  from now on meetings should be [40 minutes](duration)
  always keep my meetings to [15 minutes](duration)
  会议默认[45分钟](duration)
  以后开会默认[一个小时](duration)
  记住我的会一般开[25分钟](duration)
  把默认会议时长设为[20分钟](duration)
set_meeting_gap: |
  always leave [15 minutes](duration) between meetings
  I need a [10 minute](duration) buffer between my meetings
  remember that I want [half an hour](duration) between calls
  keep a gap of [5 minutes](duration) after each meeting
  no back to back meetings, leave [20 minutes](duration)
  两个会之间留[15分钟](duration)
  以后会议之间要间隔[十分钟](duration)
  记住每个会后给我留[半小时](duration)缓冲
list_preferences: |
  what are my preferences
  show my meeting preferences
  what scheduling rules have I given you
  which preferences do you have for me
  list my booking rules
  我有哪些偏好
  我设置过哪些排会规则
  看看我的会议偏好
lift_preference: |
  meetings [before 10](times) are fine again
  you can book [Fridays](times) again
  I'm ok with meetings [after 5](times) now
  drop the rule about [Monday mornings](times)
  forget my rule about no meetings [before 9:30](times)
  remove my preference about [lunchtime](times)
  clear my meeting preferences
  以后[十点前](times)也可以排会了
  取消[周五](times)不开会的规则
  清除我的排会偏好
set_nickname: |
  [Greg](nickname) is [Gregor Lind](person)
  [Mick](nickname) is [Michael Roth](person)
  call [Nils Berg](person) ["NB"](nickname)
  let's call [Marta](person) [Mars](nickname)
  我嘴里的[老蒋](nickname)是[蒋蓉](person)
  [Bo](nickname) = [Omar Haddad](person)
  [Lee](nickname) is [Lena Fischer](person), remember that
  by [the accountant](nickname) I mean [Nils](person)
  I call [Marta](person) [M](nickname)
  from now on [JB](nickname) stands for [Jonas Berg](person)
  whenever I write [Nes](nickname) it is [Ines Duarte](person)
  [小周](nickname)就是[周敏](person)
  我叫[郑浩](person)[浩子](nickname)，记一下
  when I say [the landlord](nickname) I mean [Henrik Berg](person)
  when I say [the numbers guy](nickname), I mean [Jonas Jansen](person)
  when I say [our lawyer](nickname) I'm talking about [Vivian Cho](person)
  whenever I mention [Chris](nickname) I mean [Christopher Vale](person), ok?
  ["the wizard"](nickname) is [Anil Rao](person)
  以后我说[财神爷](nickname)就是[孙立](person)
  我说[小周](nickname)指的是[周敏](person)
  when I say [Mo](nickname) I mean [Maurice Okoro](person)
  when I say [Lottie](nickname), I mean [Lotte Visser](person)
  whenever I say ["the professor"](nickname) I mean [Anil Rao](person)
  if I say [Joe](nickname), that's [Yusuf Demir](person)
  if I write [MD](nickname) I mean [Marek Dvorak](person)
  by [Gee](nickname) I mean [Greta](person)
  by [Alex](nickname) I always mean [Alex Moreau](person)
  [Nessa](nickname) means [Ines Duarte](person)
  [Sam](nickname) always means [Samira Haddad](person)
  [Big M](nickname) is my nickname for [Marek](person)
  [Viv](nickname) is short for [Vivian Cho](person)
  [Bear](nickname) is what I call [Bernard Roy](person)
  I call [Noor Aziz](person) [Nono](nickname)
  I call [Greta Lind](person) ["GL"](nickname)
  call [Anil](person) ["Doc"](nickname) from now on
  [Ines Duarte](person) goes by [Ini](nickname)
  [Yusuf](person)'s nickname is [Yus](nickname)
  remember that [Kit](nickname) is [Christopher Vale](person)
  remember [JJ](nickname) means [Jonas Jansen](person)
  from now on [Chief](nickname) refers to [Lotte Visser](person)
  add the nickname [Rik](nickname) for [Henrik Berg](person)
  我说[敏姐](nickname)就是指[周敏](person)
  以后我说[老大](nickname)，指的是[孙立](person)
  我说的[浩子](nickname)是[郑浩](person)
  当我说[小何](nickname)的时候，意思是[何丽](person)
  [阿敏](nickname)就是[周敏](person)
  记住，[大刘](nickname)就是[刘洋](person)
  以后[老孙](nickname)指[孙立](person)
  我管[郑浩](person)叫[耗子](nickname)
  以后叫[何丽](person)[丽丽](nickname)
  [孙立](person)的外号是[孙猴](nickname)
  take [Alex](nickname) to mean [Alex Moreau](person) unless I say otherwise
  a plain [Sam](nickname) is always [Samira Haddad](person)
  assume I mean [Lena Fischer](person) when I write [Lena](nickname)
  treat [the chief](nickname) as [Lotte Visser](person)
  [Doc](nickname) is how I refer to [Anil Rao](person)
  只说[小刘](nickname)的话，默认是[刘洋](person)
