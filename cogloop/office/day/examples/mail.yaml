# Lists of mail, marks and drafts. Model-written; one example a line, marked as docs/domains.md describes.
read_listed: |
  summarise the [third](position:ordinal)
  sum up the [first](position:ordinal) one
  总结一下[第二](position:ordinal)封
  give me the [fourth](position:ordinal) one
  打开[第一](position:ordinal)封
  打开[第二](position:ordinal)封
  前面那封[](step=previous)
  open the [parking](topic) mail
  open [lease](topic) email
  read the [badge](topic) message
  打开[车位](topic)的那封邮件
  看下[周敏](sender)最新的那封
  and before that?[](step=previous)
  before that[](step=previous)
  what came before that one[](step=previous)
  the one prior to that[](step=previous)
  and the message before[](step=previous)
  one further back[](step=previous)
  her earlier one[](step=previous)
  prev[](step=previous)
  the older one, open that[](step=oldest)
  open the older one[](step=oldest)
  read the older of the two[](step=oldest)
  show the oldest[](step=oldest)
  read the newer one[](position=1)
  open the newest of those[](position=1)
  read the top one[](position=1)
  next[](step=next)
  and after that[](step=next)
  [2](position:ordinal)
  #[3](position:ordinal)
  open #[2](position:ordinal)
  read me no. [4](position:ordinal)
  [second](position:ordinal) one, in full please
  go into the [third](position:ordinal)
  what does number [2](position:ordinal) say
  再之前那封[](step=previous)
  那之前呢[](step=previous)
  更早的那封[](step=previous)
  看早的那一封[](step=oldest)
  [第二](position:ordinal)封说了啥
  点开[第一](position:ordinal)封
  open the one from [Ines](sender)
  show me the one from [Marek](sender)
  read [Lotte](sender)'s one
  what does the one from [Anil](sender) say
  read the one about the [invoice](topic)
  open the [parking](topic) one
  读一下[周敏](sender)的那封
  打开[发票](topic)那封
  read the oldest one[](step=oldest)
  open the earliest of those[](step=oldest)
  看看最早那一封[](step=oldest)
  打开最旧的那封[](step=oldest)
  open up the [third](position:ordinal) on that list
  what did the [fourth](position:ordinal) say
  [第三](position:ordinal)个打开看看
  那前面一封呢[](step=previous)
  read the [second](position:ordinal)
  read the [first](position:ordinal) one
  read me the [third](position:ordinal) one
  open the [fourth](position:ordinal)
  open the [second](position:ordinal) email
  show me the [first](position:ordinal) one
  show the [fifth](position:ordinal) message in full
  read number [3](position:ordinal)
  open number [2](position:ordinal) please
  open [4](position:ordinal)
  read [1](position:ordinal)
  number [2](position:ordinal)
  the [second](position:ordinal) one
  and the [third](position:ordinal)?
  what does the [first](position:ordinal) one say
  what's in the [second](position:ordinal) one
  what is the [third](position:ordinal) one about
  let me see the [2nd](position:ordinal)
  can you read out the [sixth](position:ordinal) on the list
  read it
  open it
  read it to me in full
  show me the whole thing
  read the last one on the list[](step=last)
  open the last one[](step=last)
  the bottom one[](step=last)
  read the last one[](step=last)
  the one before[](step=previous)
  what about the one before it?[](step=previous)
  show the one before it[](step=previous)
  read the email before that one[](step=previous)
  what about the one before that[](step=previous)
  open the previous one[](step=previous)
  previous[](step=previous)
  go back one[](step=previous)
  and the earlier one[](step=previous)
  what did she write before that[](step=previous)
  read me his previous message[](step=previous)
  read the next one[](step=next)
  next one[](step=next)
  next email please[](step=next)
  and the one after that[](step=next)
  open the following one[](step=next)
  show me the one after it[](step=next)
  读[第二](position:ordinal)封
  读一下[第一](position:ordinal)封
  打开[第三](position:ordinal)封邮件
  看看[第四](position:ordinal)封
  念一下[第二](position:ordinal)条
  [第一](position:ordinal)封说了什么
  [第三](position:ordinal)封写的啥
  把[第五](position:ordinal)封读给我听
  看[第2](position:ordinal)个
  [第二](position:ordinal)封呢
  给我看[第一](position:ordinal)封的全文
  读一下全文
  打开最后一封[](step=last)
  读列表里最后那封[](step=last)
  上一封[](step=previous)
  再上一封呢[](step=previous)
  读一下前一封[](step=previous)
  再往前一封[](step=previous)
  之前那封呢[](step=previous)
  看看在这之前的那一封[](step=previous)
  下一封[](step=next)
  读下一封[](step=next)
  再看后面一封[](step=next)
more_mail: |
  more
  show more
  show me more
  more please
  next page
  show the next page
  show me the rest
  and the rest?
  keep going
  go on
  continue the list
  any more?
  list the remaining ones
  next few
  更多
  下一页
  还有吗
  继续
  翻页
  显示剩下的
  再多看几封
  后面的呢
mark_mail: |
  no need to chase [Omar](recipient)
  don't chase [Lena](recipient) any more
  stop waiting for [Nils](recipient)
  [Marta](recipient) answered me by phone
  [Jonas](recipient) got back to me in person, no need to chase him
  I'm no longer waiting on [Ines](recipient)
  stop tracking the [invoice](topic) email
  I answered [Lotte](sender) on the phone
  I've already replied to [Anil](sender) by text
  不用催[周敏](recipient)了
  [郑浩](recipient)已经电话答复我了，不用再等
  mark it as read
  mark [Lena](sender)'s email as read
  标为已处理
  标一下已处理
  done with that one
  that's sorted, clear it
  tick that email off
  handled
  mark handled
  mark [Omar](sender)'s [lease](topic) mail done
  [Lena](sender)'s email - handled
  I settled [Nils](sender)'s [parking](topic) question face to face, so tick his email off
  I replied to [Marta](sender) on the phone, take her mail off my list
  dismiss [Jonas](sender)'s email
  clear the [badge](topic) mail, it's done
  the [invoice](topic) email is dealt with
  please mark the email of [Ines](sender) as finished
  I don't need to answer [Marek](sender)'s mail
  [周敏](sender)的邮件我当面回过了，标记一下
  [发票](topic)那封不用管了
  这封搞定了
  这封不用回
  [Noor](sender)'s [badge](topic) mail is sorted, mark it done
  I've sorted the [catering](topic) thing with [Greta](sender), mark that handled
  [周敏](sender)那封[报销](topic)的邮件搞定了，标记一下
  mark it as handled
  mark that as done
  mark this one handled
  mark that email as dealt with
  that one's handled
  I've dealt with that email
  archive it
  mark the [second](positions:ordinal) as handled
  mark the [first](positions:ordinal) one done
  mark [1](positions:ordinal) and [3](positions:ordinal) as handled
  mark number [2](positions:ordinal) as dealt with
  the [third](positions:ordinal) email is handled
  mark [Ines](sender)'s email as handled
  mark [Marek](sender)'s mail as done
  mark the mail from [Lotte](sender) as dealt with
  mark [Anil](sender)'s [parking permit](topic) email as handled
  mark the [invoice](topic) email as handled
  mark the [office move](topic) thread as done
  mark the email about the [trade show stand](topic) as handled
  mark [Yusuf](sender)'s message about the [spare keys](topic) as resolved
  I've handled [Greta](sender)'s email
  I already dealt with the [insurance](topic) mail
  I answered [Noor](sender) by phone, mark it as handled
  I spoke to [Ines](sender) in person, so that mail is done
  [Marek](sender)'s email is taken care of
  [Lotte](sender)'s mail needs no reply
  no need to reply to [Anil](sender), mark it done
  mark them all as handled[](everything=true)
  mark all of those as done[](everything=true)
  mark everything from [Yusuf](sender) as handled[](everything=true)
  mark it as not handled[](reopen=true)
  unsnooze [Greta](sender)'s email[](reopen=true)
  mark the [invoice](topic) mail as open again[](reopen=true)
  标记为已处理
  这封标成已处理
  这封邮件处理完了
  把[第二](positions:ordinal)封标记为已处理
  [第一](positions:ordinal)封已经处理了
  把[第一](positions:ordinal)封和[第三](positions:ordinal)封标为已办
  把[周敏](sender)的邮件标记为已处理
  [孙总](sender)那封邮件我已经处理过了
  [郑浩](sender)的邮件不用回了
  把[发票](topic)那封邮件标为已处理
  把[何丽](sender)关于[车位](topic)的邮件标记成已完成
  全部标记为已处理[](everything=true)
  把这封改回未处理[](reopen=true)
snooze_mail: |
  snooze [till Monday](until)
  snooze [Omar](sender) [till Friday](until)
  snooze [Lena](sender)'s [lease](topic) email [until next week](until)
  defer [Nils](sender)'s mail [to Thursday](until)
  postpone that email [to tomorrow](until)
  hide the [parking](topic) mail [until Tuesday](until)
  shelve [Marta](sender)'s message for [a week](duration)
  get [Jonas](sender)'s email out of my sight [until Monday](until)
  I'll look at [Ines](sender)'s mail [on Friday](until), hide it till then
  bring [Marek](sender)'s email back [on Monday](until)
  [郑浩](sender)的邮件[下周一](until)再看
  这封先收起来，[周五](until)再说
  把这封推迟到[明天](until)
  snooze [Greta](sender)'s [budget](topic) mail [till Thursday](until)
  把[Ines](sender)的邮件推迟到[周三](until)再看
  not today, snooze it [till Friday](until)
  I can't deal with this now, hide it [until Monday](until)
  no time for that one, put it off [until tomorrow](until)
  don't show me that again [until next week](until)
  现在没空，这封[周四](until)再提醒我
  snooze it
  snooze that [until tomorrow](until)
  snooze this one [until Monday](until)
  snooze it for [two hours](duration)
  snooze the [second](positions:ordinal) [until Friday](until)
  snooze the [first](positions:ordinal) one [till next week](until)
  snooze number [3](positions:ordinal) for [a week](duration)
  snooze [Ines](sender)'s email [until Tuesday](until)
  snooze [Marek](sender)'s mail
  snooze the mail from [Lotte](sender) [until 4pm](until)
  snooze the [invoice](topic) email [until tomorrow morning](until)
  snooze [Anil](sender)'s [parking permit](topic) mail for [3 days](duration)
  snooze the email about the [office move](topic) [until April 6](until)
  hide that email [until Thursday](until)
  park [Yusuf](sender)'s message [until next Monday](until)
  put that mail aside [until this afternoon](until)
  bring this email back [on Wednesday](until)
  I'll deal with that one [tomorrow](until), snooze it
  这封先放一放
  这封邮件[明天](until)再处理
  把[第二](positions:ordinal)封推迟到[周一](until)
  把[周敏](sender)的邮件延后到[下周二](until)
  [孙总](sender)的邮件先搁置，[周五](until)再提醒我
  把[发票](topic)那封邮件暂缓到[明天下午](until)
  这封稍后再看，延后[两小时](duration)
  [第一](positions:ordinal)封[下周](until)再说
show_draft: |
  read it back
  read it back to me
  let me see it again
  show it to me again
  再给我看看
  show me the draft
  show the draft again
  read the draft back to me
  let me see the draft
  what does the draft say now
  how does it read now
  看看草稿
  把草稿再给我看一下
  草稿现在是什么样
  念一下草稿
add_to_draft: |
  and tell him [to return the keys](text)[](manner=ask)
  tell her [to ring me](text) as well[](manner=ask)
  tell him [it can wait until June](text)
  and tell her [we are flexible](text)
  and [thank him for the visit](text)
  also [thank them for their patience](text)
  [thank her for the tip](text) too
  [apologise for the short notice](text) as well
  and [apologise for missing the call](text)
  also [confirm the delivery address](text)
  [congratulate him on the launch](text) too
  say [it is not urgent](text)
  ask [how many they need](text) too[](manner=ask)
  再说[我周五到](text)
  再加一句说[不着急](text)
  还要说[发票已经开了](text)
  跟他说[下周再确认](text)
  告诉她[我明天到](text)
  顺便问问[什么时候发货](text)[](manner=ask)
  也问问[价格能不能再低](text)[](manner=ask)
  再问[还缺什么材料](text)[](manner=ask)
  add [thanks](text)
  add in that [I'm away on Friday](text)
  also [the invoice is attached](text)
  plus say [I'll call later](text)
  tack on [see you soon](text)
  throw in that [lunch is on us](text)
  put [kind regards](text) at the end
  add one more line: [the code is 4417](text)
  add also that [I am sorry for the delay](text)
  can you add that [we need a PO number](text)
  let her know as well that [the room changed](text)
  oh, and mention [the parking](text)
  PS [bring your laptop](text)
  加上[谢谢](text)
  再补一句：[有问题找我](text)
  另外加一句，[周五前回复](text)
  再写一句[麻烦了](text)
  最后加上[祝好](text)
  mention [the schedule comes on the 9th](text)
  say [we need it by Friday](text)
  add [best wishes](text)
  tell her too that [the room is booked](text)
  oh and add [thanks again](text)
  one more thing: say [the gate code has changed](text)
  also put [I'm back on the 3rd](text)
  还有，加上[到了给我电话](text)
  后面再写一句[辛苦了](text)
  add that [the invoice follows on Friday](text)
  add that [I'm out next week](text)
  add that [we can't do the 12th](text)
  also add that [the price includes shipping](text)
  and add that [Ines will join us](text)
  please add [thanks for your patience](text)
  add: [let me know if that works](text)
  add ["see you there"](text)
  add a line saying [the samples are on their way](text)
  add a line that [we need it by Tuesday](text)
  add a sentence about [the new parking rules](text)
  add a note that [the room has changed](text)
  add a PS: [bring your badge](text)
  add to the draft that [payment is due in 30 days](text)
  add [I'll call tomorrow](text) at the end
  append [have a good weekend](text)
  also say [we are happy with the result](text)
  also say that [I will be ten minutes late](text)
  and say [sorry for the delay](text)
  say too that [the contract is signed](text)
  also mention that [the office is closed on Monday](text)
  mention [the discount ends in May](text)
  mention that [we have two spare units](text) as well
  also tell her [the slides are ready](text)
  also tell him that [I need the figures by noon](text)
  and tell them [we start at 9](text)
  put in that [delivery takes three weeks](text)
  include that [the budget is approved](text)
  end with [looking forward to it](text)
  also ask [if Thursday works](text)[](manner=ask)
  also ask her [whether the venue is booked](text)[](manner=ask)
  and ask him [to send the receipt](text)[](manner=ask)
  add a question asking [when the parts arrive](text)[](manner=ask)
  加一句[发票周五寄出](text)
  再加一句：[下周我不在公司](text)
  再加上[价格含运费](text)
  加上一句[谢谢配合](text)
  补充一下，[样品已经发出](text)
  补一句[有问题随时联系](text)
  再补充说[会议室换到三楼了](text)
  草稿里加上[请在月底前确认](text)
  末尾加上[周末愉快](text)
  顺便提一下[合同已经签了](text)
  再说一下[我会晚到十分钟](text)
  另外告诉她[材料准备好了](text)
  再写上[交期是三周](text)
  再问一下[周四是否方便](text)[](manner=ask)
  顺便问他[货什么时候到](text)[](manner=ask)
rewrite_draft: |
  change the text to [we accept the offer](text)
  make it say [I can't make it on Friday](text)
  rewrite it to say [the order is on hold](text)
  replace the body with [thanks, all received](text)
  instead just say [see you on Monday](text)
  change the draft to say [we need another week](text)
  正文改成[我们同意这个方案](text)
  内容换成[周五我来不了](text)
  重写一下，就说[订单先暂停](text)
replace_in_draft: |
  make it [60](new)
  make that [Wednesday](new)
  actually make it [June](new)
  no, make that [25](new)
  sorry, it's [80](new)
  sorry, I meant [Thursday](new)
  it should be [120](new)
  change it to [the 14th](new)
  say [Monday](new) instead
  改成[周三](new)
  数量改成[300](new)
  不对，是[80](new)
  [tue](old) to [wed](new)
  [monday](old) -> [friday](new)
  make it [Monday](new), not [Friday](old)
  [Wednesday](new) instead of [Tuesday](old)
  not [Tuesday](old), [Thursday](new)
  replace [10](old) with [12](new)
  change ["late"](old) into ["delayed"](new)
  delete the bit about [the price](old)
  [周二](old)改成[周三](new)
  把[十台](old)改为[二十台](new)
  不是[周一](old)，是[周四](new)
  change [Thursday](old) to [Friday](new)
  change [3pm](old) to [4pm](new)
  swap [Monday](old) for [Tuesday](new)
  [周四](old)改成[周五](new)
  change [Friday](old) to [Monday](new) in the draft
  in the draft, change [200](old) to [250](new)
  change [40](old) to [45](new)
  replace [invoice](old) with [quote](new)
  replace ["soon"](old) with ["by noon"](new)
  say [Tuesday](new) instead of [Thursday](old)
  it should say [three weeks](new), not [two weeks](old)
  remove the sentence about the [discount](old)
  take out the line about [parking](old)
  drop the part about the [deposit](old)
  把草稿里的[周五](old)改成[周一](new)
  把[200](old)改成[250](new)
  把[发票](old)换成[报价单](new)
  删掉关于[折扣](old)的那句话
  去掉[押金](old)那一句
retitle_draft: |
  subject should be [Delivery update](subject)
  subject line: [Lease](subject)
  call the email [Next week](subject)
  标题改成[到货通知](subject)
  change the subject to [Delivery dates](subject)
  make the subject [Revised quote](subject)
  set the subject line to ["Next steps"](subject)
  the subject should be [Visit on 4 May](subject)
  subject: [spare parts](subject)
  use [Kickoff agenda](subject) as the subject
  主题改成[交付时间](subject)
  把邮件标题改为[最新报价](subject)
  主题写[下一步安排](subject)
readdress_draft: |
  add [Omar](to)
  add [Lena Fischer](to)
  add [Nils](to) too
  also add [Marta](to)
  include [Jonas](to)
  加上[周敏](to)
  把[何丽](to)也加上
  cc [Omar](cc) on that
  copy in [Lena](cc) as well
  put [Nils](cc) in copy
  add [Marta](cc) on cc
  keep [Jonas](cc) in the loop on it
  抄送一下[蒋蓉](cc)
  再抄给[刘洋](cc)
  send it to [Marek](to) instead[](instead=true)
  that should go to [Noor](to) instead[](instead=true)
  cc [Yusuf](cc) too
  copy [Anil](cc)
  oh and cc [Lotte](cc)
  抄送[何丽](cc)
  抄送[孙总](cc)
  抄送给[郑浩](cc)
  也抄送[刘洋](cc)
  把[周敏](cc)加到抄送
  cc [Ines](cc)
  also cc [Marek Dvorak](cc)
  and copy [Lotte](cc) in
  cc [Anil](cc) and [Yusuf](cc) on it
  add [Greta](cc) in cc
  put [Noor](cc) on cc
  add [my manager](cc) to the cc
  loop in [Ines](cc)
  copy [Marek](cc) on the draft
  add [Lotte](to) as a recipient
  add [Anil](to) to the draft
  address it to [Yusuf](to) instead[](instead=true)
  change the recipient to [Greta](to)[](instead=true)
  take [Noor](without) off the cc
  remove [Ines](without) from the recipients
  drop [Marek](without) from the draft
  抄送[周敏](cc)
  再抄送给[孙总](cc)
  抄送加上[郑浩](cc)和[何丽](cc)
  顺便抄送一下[周敏](cc)
  收件人加上[郑浩](to)
  收件人改成[何丽](to)[](instead=true)
  把[孙总](without)从抄送里去掉
attach_to_draft: |
  attach the [price list](document)
  also attach the [floor plan](document)
  and attach the [latest audit report](document) to it
  attach the [travel policy](document) to the draft
  add the [signed contract](document) as an attachment
  include the [agenda](document) as an attachment too
  附上[报价单](document)
  再把[验收报告](document)附上
  附件加上[差旅制度](document)
drop_draft: |
  forget the draft
  ditch the draft
  drop that email, I won't send it
  这封不发了，删掉草稿
  discard the draft
  delete the draft
  scrap that draft
  throw the draft away
  bin the draft, I'll call instead
  cancel the draft
  草稿不要了
  删掉草稿
  把这份草稿作废
show_mail: |
  show me [Omar](person)'s email[](which=latest)
  show me [Lena](person)'s mail[](which=latest)
  show [Nils](person)'s message[](which=latest)
  read me [Marta](person)'s email[](which=latest)
  let me see [Jonas](person)'s email[](which=latest)
  [今天](period:past)有什么邮件
  [昨天](period:past)来了哪些邮件
  pull up [Ines](person)'s newest[](which=latest)
  bring up the last thing from [Marek](person)[](which=latest)
  open [Lotte](person)'s mail about the [invoice](topic)
  list the mail from [Anil](person), newest first
  看一下[周敏](person)发的邮件
  把[孙总](person)的来信按时间列一下
  列出[郑浩](person)的邮件
