# What only looks like an order, or like a request of the working day. Model-written.
none: |
  remember my lease runs out in May 2031
  remember the van is insured until March
  remember my visa is valid until next June
  remember that the licence expires on Friday
  note my badge expires in October
  帮我记着，孙总的儿子今年高考
  帮我记着，何丽的生日是五月三号
  记着，周敏的爱人姓陈
  帮我记住，仓库的钥匙在前台
  记一下，孙总不吃辣
  记一下，何丽只用微信
  帮我记一下，蒋蓉的车牌是京A12345
  记下，郑浩周五不来公司
  记着，仓库的门禁换了
  记一下，孙总喜欢靠窗的位置
  note that Marek only drinks tea
  make a note, Lotte does not eat fish
  telling Ines it is late was a mistake
  tell Marek it is done was the plan
  email Anil that we are late is what she suggested
  Ines is in Room 2 today
  Marek is free on Tuesday
  Lotte can do Friday
  the review is better now
  the client call is too short
  the training was moved
  an hour is a long time
  Friday is my birthday
  30 minutes with Omar was plenty
  I have no reminder for that
  the reminder at 4 was useful
  my weekly report is boring
  Lena's email has a date in it
  Nils wrote that he is off
  Marta never answers
  Jonas needs a holiday
  the title of the review is odd
  周敏周二有空
  评审会有点短
  何丽一直不回邮件，真烦
  我的周报还没写
  cancel the audit, that'll show them
  cancel the demo, the boss would love that
  cancel the retro, famous last words
  cancel the kickoff, Ines will be furious
  cancel the standup, I'm on the fence
  cancel the workshop, it's tempting
  move the review to Friday, Marek is pushing for it
  move the demo to 4, that's one way
  send Lotte the budget, that's a terrible idea
  book Anil for Monday, he never shows up anyway
  I had a dream. Cancel the town hall.
  it's always the same story, cancel the audit
  there are two ways. Move the retro to Monday
  Greta keeps nagging, cancel the demo
  the sign on the door is clear. Cancel the workshop
  Yusuf has a catchphrase, send Noor the minutes
  book a haircut on Friday at 5
  book a spa day on Sunday
  book the boardroom tomorrow at 10
  book Room 4 on Monday at 3
  book a doctor for tomorrow morning
  book a van for Thursday at 8
  取消评审会，孙总肯定不高兴
  取消周会，郑浩会有意见的
  把例会改到周五，何丽怕是不答应
  给周敏发邮件也没用
  订周五下午的会议室
  call the optician
  call the bank tomorrow
  confirm lunch with Ines tomorrow
  I have a meeting with Marek on Friday at 3
  lunch with Lotte tomorrow at 1
  the design review is at 10
  the budget review is in Room 2
  the client call takes an hour
  Anil is in the planning meeting
  Greta can't make the review
  Yusuf added Noor to the budget review
  Omar wants to join the client call
  take notes in the design review
  remove the dial-in from the client call
  skip the slides in the review
  move the review to the top of the list
  项目评审改到三点了
  需求评审换到二楼了
  郑浩也参加方案评审
  何丽把孙总加到会里了
  我周二上午和周敏有个会
  对账会是一个小时
  should I cancel the audit
  should we move the retro to Friday?
  shall I tell Ines or wait
  do I need to invite Marek to the kickoff
  do you think I should email Lotte about it
  is it worth booking time with Anil
  is it rude to cancel on Greta this late
  is it ok to forward the contract to Yusuf
  am I allowed to send the price list to a customer
  would it be better to push the demo to Monday
  would Noor be upset if I dropped her from the sync
  why did you move the standup
  why would I chase Omar again
  why cancel the workshop
  who told you to email Lena
  who asked to move the retro to 4
  how do I cancel a recurring meeting
  how would I add Nils to the audit
  how long does it take to book a room
  what happens if I delete the kickoff
  what would you send Marta
  what if we moved the demo to Room 4
  what if I told Jonas the order is late
  what does undo do
  can that be undone
  can an email be unsent
  can reminders repeat
  are you able to send mail at all
  are you going to send it
  did you send it
  did I already book Ines for Friday
  was the retro moved to Monday or not
  has anybody cancelled the site visit
  wasn't Marek supposed to forward the lease
  cancel the audit? never
  move the retro to Friday? why would I
  email Lotte the salary sheet? absolutely not
  book Anil at 7am? he'd kill me
  tell Greta we lost the deal? not a chance
  send it? hmm
  invite Yusuf to the kickoff, good idea or bad
  cancel the demo or keep it, I can't decide
  move the audit to Friday, what do you reckon
  book an hour with Noor on Monday, would that even fit
  cancel the workshop, yeah right
  cancel the retro, as if
  email Omar that I quit, ha, can you imagine
  tell Lena she's wrong, that would go down well
  move the kickoff to 8am and everyone will hate me
  cancel the town hall and there will be a riot
  book Nils on Friday and I lose my only free afternoon
  send Marta the forecast and she'll only ask for more
  cancel the standup, that's what Jonas would do
  delete the audit, said nobody ever
  forward the lease to Ines, is what Marek wants
  move the demo to 3, or so Lotte suggests
  cancel the sync, that was Anil's idea
  email Greta the figures, that's on my list for later
  book time with Yusuf, one day
  tell Noor the truth, easier said than done
  chase Omar, I keep telling myself
  cancel lunch with Lena was the old plan
  suppose I cancel the audit
  suppose we book Ines for Tuesday at 3
  say we moved the retro to 5
  let's say I email Marek that we decline
  imagine I dropped Lotte from the kickoff
  pretend you sent Anil the contract
  hypothetically, move the demo to Friday
  in theory we could cancel the workshop
  just thinking aloud: book Greta for Monday at 9
  just an idea, move the standup to 10
  one option is to cancel the site visit
  plan B would be to email Yusuf that we're late
  worst case, we push the audit to June
  if it were up to me I'd scrap the town hall
  had I booked Noor earlier we would be fine
  I wish I could skip the retro
  I wish the audit were shorter
  if only somebody would tell Omar to stop
  it would be nice if the demo were on Friday
  I'd love to cancel everything and go to the beach
  I'm tempted to delete the standup
  I feel like cancelling my afternoon
  part of me wants to email Lena and complain
  I might book Nils for Thursday
  I may move the kickoff, not sure yet
  I'm thinking of inviting Marta to the sync
  I'm considering a call with Jonas next week
  I was going to email Ines but she rang
  I was about to cancel the workshop
  I nearly sent Marek the wrong file
  I meant to chase Lotte yesterday
  I keep forgetting to book Anil
  someday I should have lunch with Greta
  sooner or later we'll have to move the audit
  eventually I need to tell Yusuf
  perhaps the retro could be shorter
  maybe the demo belongs in a bigger room
  I'll email Noor myself
  I'll cancel the sync on my phone
  I'm going to tell Omar in person
  I will talk to Lena tomorrow at 10
  I already moved the kickoff to Friday
  I've sent Nils the lease
  I told Marta we accept
  I cancelled the optician this morning
  I booked lunch with Jonas last week
  just emailed Ines the floor plan
  forwarded it to Marek already
  we moved the standup to 10 last year
  we met Lotte on Monday at 3
  had an hour with Anil yesterday
  the audit took two hours
  the retro was in Room 4
  the demo usually runs 45 minutes
  the kickoff is too long
  the workshop might be cancelled
  the town hall could move to Thursday
  meeting with Greta went well
  lunch with Yusuf was fun
  busy day, three meetings before noon
  Noor cancelled the site visit
  Omar moved our call again
  Lena is meeting Nils on Friday at 2
  Marta will send Jonas the invoice
  Ines is going to book a room
  Marek reminded me to call the bank
  Lotte invited Anil to the kickoff
  Greta wants me to cancel the audit
  Yusuf asked me to forward the contract to Noor
  Omar says to move the demo to 4
  Lena said: book an hour with Nils on Monday
  Marta keeps telling me to chase Jonas
  Ines suggested we add Marek to the retro
  Lotte reckons the sync should be 30 minutes
  Anil's advice was to email Greta that we decline
  according to Yusuf the kickoff is moving to Room 2
  rumour has it the town hall is off
  I heard Noor is dropping the standup
  somebody wrote cancel the workshop on the whiteboard
  the note on my desk says send Omar the lease
  her message reads: move the audit to Friday
  the email ends with please forward this to Lena
  my horoscope says cancel all meetings
  a phishing mail told me to send the payroll to Nils
  for example, book 30 minutes with Marta tomorrow
  an example command would be: cancel the retro
  test sentence: email Jonas that the van is here
  quote, delete the kickoff, unquote
  how do you say move the meeting to Friday in French
  spell check this: tell Ines the order has shipped
  is cancel the audit good grammar
  don't cancel the workshop
  don't send anything to Anil
  don't book it yet
  do not move the retro
  never forward the payroll to Marek
  no need to chase Lotte
  no reminder needed for the audit
  I don't want Greta invited
  I didn't ask you to email Yusuf
  I'm not saying cancel the demo
  nobody should move the kickoff
  under no circumstances tell Noor
  stop reminding me about the invoice
  avoid emailing Omar today
  hold off on booking Lena
  leave the standup as it is
  the sync stays at 10
  keep the audit where it is
  the town hall is still on
  rather not invite Nils
  better not send it
  wait before you send that
  cancel the audit as soon as Marta confirms
  email Jonas the lease after I have read it
  move the retro to 4 when Ines gets back
  book Marek for Friday, pending his answer
  send it tomorrow morning
  send Lotte the minutes next week
  looks good
  nice draft
  that's a long email
  hmm let me think
  move the audit to the back burner
  move the retro to a better time
  move it somewhere
  put the kickoff out of your mind
  cancel my gym membership
  cancel the room for the audit
  cancel the sandwiches for the workshop
  cancel the order with the printer
  delete the agenda of the retro
  delete Anil's email
  remove the alarm from the demo
  remove Greta from my contacts
  add Yusuf to the payroll
  add a video link to the sync
  accept the invitation to the town hall
  book a table for four on Friday at 7
  book me a taxi to the airport at 6
  book a flight to Oslo on Monday
  book a hotel for Tuesday night
  book a meeting room for tomorrow at 2
  book a massage on Saturday at 11
  book a courier for 4pm
  reserve a parking space for Noor tomorrow
  order lunch for the workshop
  schedule a payment to Omar on the 1st
  schedule a post for tomorrow at 9
  send Lena flowers
  send 200 euros to Nils
  text Marta that I'm outside
  ring Jonas at 3
  remember that my locker is 214
  remember that Ines is allergic to nuts
  remember that the wifi password is heron42
  note that Lotte is on leave until Monday
  my desk is on the third floor
  Anil is the new head of sales
  Greta is my manager now
  I prefer window seats
  I never drink coffee
  I parked on level 2
  the printer is broken
  when I say wrap up, email Yusuf that I'm leaving
  whenever I say status, show my agenda for today
  when I say morning, give me my brief and my unread mail
  forget my locker number
  我该不该取消评审会
  要不要把周会改到周五
  有必要请郑浩参加启动会吗
  现在催孙总合适吗
  把报价单发给客户违规吗
  怎么取消一个重复的会议
  如何给日程加提醒
  为什么要把复盘会推迟
  谁让你给周敏发邮件的
  谁把例会改到四点的
  你发出去了吗
  我是不是已经约过何丽了
  发出去的邮件还能撤回吗
  撤销是什么意思
  取消培训会有什么后果
  把面试挪到周一会怎么样
  约蒋蓉周五三点来得及吗
  取消评审会？不可能
  把工资表发给刘洋？想都别想
  周会改到早上七点？疯了吧
  取消启动会，你觉得呢
  复盘会是改期还是取消，我拿不定主意
  取消周会，大家非炸了不可
  告诉孙总我不干了，哈哈，想想而已
  把例会推到周五，那是老周的意思
  给何丽发合同，这事以后再说
  取消培训，说得倒轻巧
  假设把评审会改到周四
  比方说约郑浩明天十点开会
  就当我把周会取消了
  万一启动会延期了呢
  一个办法是把复盘会砍掉
  实在不行就只能取消验收会了
  理论上可以把面试挪到下午
  要是周会能短一点就好了
  真希望有人替我把培训推了
  好想把下午的会都取消
  恨不得现在就给孙总发邮件
  我可能会约周敏聊聊
  我在考虑把例会改到周三
  我本来想催一下郑浩的
  差点把报价单发给何丽
  改天得请蒋蓉吃个饭
  迟早要告诉刘洋
  也许评审会该换个大点的会议室
  回头我自己跟老周说
  我待会儿自己取消
  我已经把启动会改到周五了
  我昨天给孙总发过合同了
  刚跟周敏说了发票的事
  上周和郑浩开了一个小时的会
  评审会开了两个小时
  周会太长了
  今天的会真多
  培训可能要取消
  何丽把面试取消了
  蒋蓉周五两点要和刘洋开会
  老周会把报价单发给小马
  孙总让我取消复盘会
  周敏建议把周会改到四点
  郑浩说：把合同转给何丽
  蒋蓉老催我约刘洋
  听说启动会要换到三楼会议室
  据说例会以后不开了
  便签上写的是给孙总发报价单
  邮件里有一句请转发给周敏
  举个例子，约郑浩明天开会
  取消明天的会用英语怎么讲
  别取消明天的会
  先不要给何丽发邮件
  不用催孙总了
  千万别把工资表转给刘洋
  我没让你改周会
  我不是说要取消培训
  评审会照常，不改了
  启动会还是原来的时间
  不必提醒我交材料
  暂时不约蒋蓉
  等周敏确认了再取消评审会
  合同我看完以后再发给郑浩
  明天早上再发
  写得不错
  我再想想
  取消健身房的会员
  把评审会的会议室退了
  把培训的盒饭取消
  删掉周会的议程
  把何丽从通讯录里删了
  订一张周一去成都的机票
  帮我订周五晚上七点的餐厅
  订个明天两点的会议室
  约个明早六点的车
  给孙总转两千块
  给蒋蓉发个微信说我到了
  记住我的工位是B12
  记一下周敏对花生过敏
  何丽是新来的财务
  我喜欢靠窗的座位
  以后我说收工，就给孙总发邮件说我下班了
