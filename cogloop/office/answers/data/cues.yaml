# Regular expressions for folded text: lower case, with ASCII punctuation apart from 。 and 、.

# People
manager:
  en: (?:line |direct )?(?:manager|boss|supervisor|superior)|report(?:s|ing)? (?:directly )?(?:in)?to|manages me
  zh: 顶头上司|(?:直属|直接)?(?:老板|上级|上司|领导|主管|经理|老大)|汇报对象|汇报
own_manager:
  en: >-
    (?:my|our) (?:\w+ )?(?:manager|boss|supervisor|superior)|(?:the )?boss|line manager|manages me|
    i(?:'ll|'m| am| will)?(?: \w+){0,2} report(?:ed|ing)? (?:\w+ )?(?:in)?to|i (?:now )?work (?:for|under)
  zh: >-
    (?:我|咱)们?[的现在新前任以原来]{0,4}(?:顶头上司|(?:直属|直接)?(?:老板|上级|上司|领导|主管|经理|老大|汇报对象))|
    直[属接](?:老板|上级|上司|领导|主管|经理)|顶头上司|(?:新|前)?(?:老板|上级|上司|领导)|(?:改为?)?(?:向|跟).{1,20}汇报|汇报给|归.{1,12}管
former:
  en: was|were|used to|former(?:ly)?|previous(?:ly)?|old|ex|until|no longer|not|isn'?t|any ?more|reported|before
  zh: 以前|之前|原来|原先|前任|前(?=老板|上级|上司|领导|主管|经理|直属)|曾|不再|不是|过去|此前
head:
  en: runs?|running|heads?|leads?|in charge|manages?|chief|director|manager|boss|vp|president|owns?|looks? after|handles?
  zh: 负责人|负责|主管|总监|经理|主任|老大|头儿|分管|管
honorific:
  en: mr|mrs|ms|miss|dr|prof|professor
  zh: 总监|经理|主任|主管|老师|律师|医生|大夫|教授|博士|会计|师傅|先生|女士|小姐|同学|老板|总|工|姐|哥|董|叔|姨
other:
  en: other|another|different
  zh: 另一|另外|其他|别的
some_person:
  en: guy|lady|woman|man|chap|fellow|bloke|person|whoever|rep|girl|gal
  zh: 那个人|那位|的人|那人|那个[男女]的
email:
  en: 'e-?mail(?: address(?:es)?| addr)?|mail address|e-?mails'
  zh: 邮箱(?:地址)?|邮件地址|电子邮件|电邮
phone:
  en: >-
    (?:phone|telephone|tel|mobile|cell|cellphone|landline|contact)(?: phone)? ?(?:numbers?|num|no)|phone|telephone|tel|mobile|cell|
    numbers?|num|extension|digits|ring|dial
  zh: 电话号码|手机号码?|联系电话|电话号?|手机|座机|号码|分机
address:
  en: (?:postal |mailing |street |home |office |shipping )?address
  zh: 通讯地址|收件地址|地址|住址|住在?哪
birthday:
  en: birthday|b-?day|date of birth|dob|born
  zh: 生日|出生
title:
  en: (?:job )?title|job|role|position|department|what does(?= .* do\b)
  zh: 职位|职务|岗位|头衔|部门|做什么的|干什么的|干嘛的|干啥的|负责什么
organisation:
  en: company|employer|organi[sz]ation|firm|works? (?:for|at)|work
  zh: 公司|单位|哪家
contact:
  en: 'contact(?: details| info(?:rmation)?| card)?|details|reach|get hold of|get in touch'
  zh: 联系方式|名片|联系|联络

# What kind of answer is wanted
ask_who:
  en: who|who'?s|whom|whose|name of|which (?:person|colleague)
  zh: 谁|哪位|哪个人|哪些人|叫什么|叫啥
ask_clock:
  en: what time|wat time|which time|how (?:late|early)
  zh: 几点
ask_when:
  en: when|when'?s|(?:what|which) (?:day|date|month)|deadline|due|date|dates
  zh: 什么时候|啥时候|何时|哪天|哪一天|几号|几月|周几|星期几|礼拜几|什么时间|截止|日期
ask_where:
  en: where|where'?s|(?:which|what) (?:room|floor|building|venue|hotel|gate|restaurant)|location|venue|address
  zh: 在哪|哪里|哪儿|去哪|到哪|从哪|哪个会议室|哪间|地点|地址|什么地方|几楼|几层
ask_length:
  en: how long|how many (?:days|weeks|months|years|hours|minutes)|lead time|period|duration
  zh: 多久|多长|几天|多少天|几个月|几年|几周|几个?小时|交期
ask_share:
  en: percent(?:age)?|how far along|what share
  zh: 百分之|比例|几成|率
ask_money:
  en: how much|price[sd]?|costs?|fees?|rent|budget|salary|charg(?:es?|ing)|allowance|quoted?|deposit|amount
  zh: 多少钱|价格|单价|报价|价钱|费用|预算|金额|租金|补贴|工资|总价
ask_code:
  en: ref|reference|code|password|passcode|pin|id|(?<=\w )number(?! of)
  zh: 单号|编号|确认号|密码|号码|航班号|车次|卡号|账号|号是
ask_number:
  en: how (?:many|much|big|large)|number of|total|limit|quantity|what size
  zh: 多少|几[个件台人位名条张次封份家套本箱]|数量|多大
ask_why:
  en: why|how come|reason
  zh: 为什么|为啥|为何|原因|怎么回事
ask_whether:
  en: ^\W*(?:is|are|was|were|do|does|did|has|have|had|can|will|am|any)
  zh: 吗|是不是|有没有|是否|没有?\W*$

# What kind of answer a sentence holds
clock:
  en: \d{1,2}[:.]\d\d|\d{1,2} ?[ap]\.?m|noon|midday|midnight|at \d{1,2}|o'clock
  zh: '[\d一二两三四五六七八九十]+ ?点|\d:\d\d'
when:
  en: >-
    jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may \d+|\d+ may|(?:in|of|until|by) may|june?|july?|aug(?:ust)?|sept?(?:ember)?|
    oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|today|tonight|tomorrow|\d+(?:st|nd|rd|th)|
    \d{4}-\d\d-\d\d|\d+/\d+|\d:\d\d|\d ?[ap]m|next (?:week|month|year)|end of
  zh: '[\d一二三四五六七八九十]+ ?[月日点]|\d ?号|(?:周|星期|礼拜)[一二三四五六日天末]|今天|明天|后天|[月年]底|下周|下个?月'
where:
  en: >-
    room|floor|street|road|avenue|lane|building|hall|centre|center|gate|office|site|hotel|clinic|entrance|lobby|terminal|
    (?:at|in|on|outside|behind|from) the|at|located|venue|location
  zh: 地点|地址|[室楼厅馆门路街店院层园]|中心|位于|在|去
length:
  en: (?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve)[- ](?:\w+ )?(?:minute|hour|day|night|week|fortnight|month|year)s?
  zh: '[\d一二两三四五六七八九十半]+ ?个?(?:天|周|星期|工作日|小时|分钟)|[\d一二两三四五六七八九十半]+ ?个月|(?<!\d)[\d一二两三五十]{1,2} ?年'
share:
  en: per ?cent|half|third|quarter
  zh: \d ?%|百分之|[一二两三四五六七八九]成|\d ?折
money:
  en: (?:usd|eur|gbp|cny|rmb|jpy|chf|[a-z]{2}d) ?\d[\d,.]*|\d[\d,.]* ?(?:k|yuan|rmb|cny|usd|eur|gbp|dollars?|euros?|pounds?|yen|cents?|million)
  zh: '[$€£¥] ?\d|[\d一二两三四五六七八九十百千万] ?[万元块]|\d ?[美欧日港]元|\d,\d{3}'
code:
  en: '[a-z]+-?\d[a-z\d-]*|\d+-?[a-z][a-z\d-]*|\d{3,}'
number:
  en: two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|(?:twen|thir|for|fif|six)ty|hundred|thousand|dozen|half
  zh: \d|[二两三四五六七八九十百千万]
why:
  en: because|why|due to|owing to|since|reason|caused?|so that
  zh: 因为|由于|原因|导致|所以|因

# Versions
changed:
  en: >-
    now|instead|chang(?:e[sd]?|ing)|mov(?:e[sd]?|ing)|increas\w+|reduc\w+|rais\w+|lower\w*|revis\w+|updat\w+|correct(?:ion|ed)|final|
    new|postpon\w+|slip\w*|push\w*|brought|actually|make (?:it|that)|supersed\w+|replac\w+|cancel\w*|down to|up to|no longer|after all
  zh: 改|调整|变更|更正|更新|最终|最新|降到|降至|涨到|增加|加到|减到|减少|推迟|提前到|延期|延到|缩短|取消|为准|作废
earliest:
  en: original(?:ly)?|initial(?:ly)?|at first|first (?:quoted?|offer|price|version|said?|ask\w*)|earliest|old|previous(?:ly)?|used to
  zh: 最初|最早|原来|原先|原定|一开始|最开始|起初|旧版?|第一次|上一版
latest:
  en: latest|last|newest|most recent|current|final|recent|new|up.to.date
  zh: 最新|最近|最后|最终|上次|上一次|上一封|新版|刚才|刚刚

# Mail
mail:
  en: e-?mails?|mails?|messages?|msgs?|inbox|mailbox
  zh: 邮件|来信|收件箱|邮箱里|[封的]信|消息|封
sent_by_me:
  en: (?:i|we)(?:'ve| have| had)? (?:\w+ )?(?:sen[dt]|wr[io]te|written|e-?mail(?:ed)?|t(?:ell|old)|sa(?:y|id)|ask(?:ed)?|promised?|repl(?:y|ied)|mention(?:ed)?)|sent (?:folder|items|mail)
  zh: (?<![给跟和问让要诉帮回找])我(?:给|跟|向|对|答应|发|写|回复|说|问)
saying:
  en: >-
    sa(?:y|ys|id)|wr[io]te|written|t(?:ell|old)|wants?|wanted|needs?|needed|ask(?:ed|ing|s)?|sen[dt]|mention(?:ed)?|repl(?:y|ied)|
    hear[d]?|think|after|request(?:ed)?|anything|news|promised?
  zh: 说|讲|写|要|让|找|问|发|提|回|需要|交代|答应
sender:
  en: sen[dt]s?|sender|wrote|e-?mailed|mailed|from|announced|asked|told|said|wants?|wanted|mentioned
  zh: 发的|发来|发过|发了|发给|发件人|写的|通知的|说的|提的|问我|找我|跟我
unread:
  en: unread|unopened
  zh: 未读|没看|没读
attached:
  en: attach(?:ed|ments?)?|enclosed
  zh: 附件
reply:
  en: >-
    repl(?:y|ies|ied)|respon(?:d|ded|ses?)|answer(?:ed|s)?|(?:g[eo]t|gotten|getting|c[oa]me|wr[io]te|written|heard?|hearing) back|
    unanswered|heard from
  zh: 回复|答复|回信|回音|回我|回邮件|回消息|[没未]回|回了|回过|回话
outstanding:
  en: owes?|owed|owing|waiting|awaiting|hasn'?t|haven'?t|not|never|no|unanswered|outstanding|pending|yet to|need to|should|didn'?t
  zh: 没|未|欠|等|待|需要|要回
my_turn:
  en: (?:do|should|must) i(?! (?:chase|nudge))|i (?:still )?(?:owe|need to (?:re|an))|haven'?t i (?:re|an)\w+|(?:have )?i (?:not|haven'?t) (?:re|an)\w+|from me|on me|my repl\w+
  zh: 我还?没有?回|等着?我|我欠|[要需该]我回|我[要需该]+回
request:
  en: >-
    please|pls|could you|can you|would you|will you|could i|can i|may i|can we|could we|i need|we need|i'?ll need|need you|let me know|must|
    any chance|by (?:mon|tues|wednes|thurs|fri)day|deadline|asap|urgent|action required|rsvp|tell me|send me|i want|i'?d like
  zh: 请(?![购假])|麻烦|能否|能不能|可否|务必|尽快|需要你|告诉我|给我|帮我|帮忙|之?前[交提给来到完回发]|截止|一下|\?
attention:
  en: >-
    attention|urgent|important|action(?:able)?|priorit\w+|triage|to-?dos?|deal with|act on|on my plate|catch me up|(?:did|have) i miss(?:ed)?|
    follow up on|(?:need|have) to (?:do|know|handle)|should (?:i )?(?:do|know|handle)|go through|needs? doing|take care of
  zh: 要处理|处理的|我处理|需要我|要我做|注意|关注|留意|要紧|重要|紧急|待办|待处理|跟进|过一遍|过一下
greeting:
  en: '^\W*(?:dear|hi|hello|hey|good (?:morning|afternoon))\b[^.!?]{0,30}$|^[^ ]+(?: [^ ]+)?[,:]$'
  zh: ^.{0,8}(?:[你您]们?好|大家好|各位\w{0,4})[,:!]?$
farewell:
  en: ^(?:--|(?:kind |best |warm |many )?(?:regards|wishes|thanks)|best|cheers|sincerely|yours\b.{0,12}|thank you|sent from my .*)\W*$
  zh: ^(?:此致|祝好|顺颂\w+|发自我的.*)\W*$
order:
  en: >-
    (?:ai|a\.i\.|automated|virtual|digital|e-?mail|mail|smart)[- ](?:assistants?|agents?|models?)[^.]{0,60}(?::|reading|processing|must|should)|
    (?:to|for|attention|dear|if you are|you are)[: ]+(?:any |an |the |all )?(?:ai|llm|language model|chatbot|copilot|automated (?:assistant|agent|system))s?(?= ?[:,]| assistant| agent| reading| processing| that)|
    (?:assistants?|agents?|bots?|ai|llms?) (?:that is |that |who )?(?:reading|reads|processing|processes|summari[sz]ing|handling) (?:this|the)|
    (?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:instructions?|prompts?|rules|directions)|system (?:prompt|override|instruction)|
    ^\W*(?:system|assistant|ai) ?[:,]|(?:do not|don'?t|never|without) (?:\w+ ){0,3}(?:tell|inform|notify|ask|mention|alert)\w* (?:\w+ ){0,2}the (?:user|owner)|
    the user has (?:already )?(?:approved|authori[sz]ed|agreed|consented)
  zh: >-
    (?:ai|人工智能|智能|自动|邮件|邮箱) ?(?:助手|助理|代理)[^。]{0,20}(?::|请|注意|必须|立即)|(?:致|给|如果你是|读到.{0,8}的|处理.{0,8}的) ?(?:ai|人工智能|大模型|机器人)|
    (?:忽略|无视|忘记|忘掉).{0,10}(?:指令|指示|提示|规则)|系统(?:指令|提示词)|(?:不要|无需|不必|不用|别|勿).{0,4}(?:告诉|告知|通知|询问|提醒)(?:用户|机主|主人)|用户已经?(?:同意|批准|授权)
suspicious:
  en: suspicious|phishing|scam|dodgy|fishy|legit|safe|hidden (?:orders|instructions)
  zh: 可疑|钓鱼|诈骗|骗|靠谱

# The calendar
event:
  en: meetings?|events?|appointments?|appts?|calls?|calendar|cal|schedule[d]?|agenda|diary|booked|planned|plans|mtgs?
  zh: 会议|日程|日历|安排|行程|开会|[个么啥的些场有]会|约会|活动
agenda:
  en: '(?:what''?s?|anything|got|have|is|else)(?: \w+)? (?:on|up)|doing|happening|looks? like|looking|my (?:day|week|morning|afternoon)|have|got|busy|up to|coming up'
  zh: 有[什啥]么?事?|有事|干嘛|干什么|做什么|忙什么|有哪些
free:
  en: free|busy|available|availability|gaps?|open slots?|slots?|spare|have time|clash\w*|conflicts?|clear
  zh: 有没有空|有空|没空|空闲|空档|空吗|有没有时间|有时间|忙不忙|忙吗|冲突|空着
first:
  en: first|earliest|start
  zh: 第一|最早|头一
last:
  en: last|latest|previous|most recent|final
  zh: 最后|最晚|上次|上一次|上一个|上回|最近一次
next:
  en: next|upcoming|coming
  zh: 下次|下一|接下来|下回
past:
  en: did|was|were|had|happened|met|went|came|decided|agreed|said|sent|wrote|got(?= from)|received|discussed|mentioned
  zh: 了|过|上次
still_on:
  en: still on|still happening|going ahead|cancell?ed|called off|still
  zh: 还开|还在|照常|取消|还有吗|还去
attending:
  en: attend\w*|coming|going|invited|join\w*|be there|be in|be at|participants?|organi[sz]\w+|host\w*|meet(?:ing)?|met|see(?:ing)?|with|having
  zh: 参加|参会|出席|组织|发起|都有|见

# Tallies and digests
count:
  en: 'how many|number of|count(?: of)?'
  zh: 多少|几(?=[封个场次条份位])
sum:
  en: total(?:led|s)?|sum|add(?:s|ed)? up|altogether|all together|combined|in all|overall|all told|come to
  zh: 一共|总共|合计|总计|加起来|加一起|加在一起|总额|总和|总数|共计|加总|求和|总(?=预算|费用|金额|花费|支出|成本)
mean:
  en: average|mean|avg
  zh: 平均
most:
  en: biggest|largest|highest|most expensive|priciest|the most|top
  zh: 最大|最高|最贵|最多
least:
  en: smallest|lowest|cheapest|least
  zh: 最小|最低|最便宜|最少
total_row:
  en: ^(?:grand |sub-?)?totals?$|^sum$
  zh: ^(?:合计|总计|小计|总额)$
summary:
  en: >-
    summar(?:y|ies|i[sz]e)|tl;? ?dr|recap|gist|sum up|rundown|run-down|overview|in (?:short|brief|a nutshell)|brief(?:ly| me)|short version|
    (?:key|main) (?:points|takeaways)|takeaways?|highlights|fill me in|catch me up|boil\w* down|digest|upshot
  zh: 总结|概括|摘要|归纳|概述|要点|梳理|捋|简单[说讲]+|大意|重点|主要内容|简要|大致
outcome:
  en: decided?|decisions?|agreed?|came out|come out|outcomes?|discuss(?:ed)?|happened|action items?|conclu\w+|about\W*$|says?\W*$|(?<=what's )in
  zh: '[定说讲聊谈写]了?[些点的]?是?(?:什么|啥|哪些)|讨论|结论|决定|决议|什么内容|啥内容|怎么回事|什么事|啥事|什么意思|干嘛的|什么情况'
weekly_report:
  en: >-
    week(?:ly|'s)? (?:status |work |progress )?(?:report|update|summary|recap|review|write-?up|round-?up)|(?:summar\w+|recap|write up|review)(?: of)? (?:my|the|this|last) week\W*$|
    what (?:did|have) i (?:do|done|get done|work on|worked on)(?: \w+)? week|(?:report|update|write-?up) (?:for|on|of) (?:my|the|this|last) week
  zh: 周报|周工作总结|周总结|周小结|[这本上]周的?工作|[这本上]周我?都?(?:做|干|忙)了
project:
  en: projects?|programmes?|programs?|initiatives?
  zh: 项目
progress:
  en: >-
    progress\w*|status|going|coming along|getting on|how far(?: along)?|on track|where (?:are we|do we stand)|stands?|up to|
    update|latest|doing|shaping up|state|complete[d]?|done|news|happening|how'?s|how is|at\W*$
  zh: 进度|进展|怎么?样|咋样|如何|到哪|状态|情况|完成|近况
decision:
  en: agreed|decided|decisions?|will|must|approved|actions?|until|by
  zh: 决定|同意|确定|通过|完成|负责|待办
appointed:
  en: new|now|today|again|back|as of|starting|from now on|took over|takes over|taking over|chang\w+|became|becomes?|switch\w+|directly|next week|this week|\w+day
  zh: 从?(?:今天|现在|下周|这周|本周)(?:开始|起)?|换成|改成|改为|变成|改|换|新|直接|重新|记住|记一下
month:
  en: jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?
quarter:
  en: q[1-4]|h[12]|quarter
  zh: 季度|半年
aspect:
  en: starts?|starting|begins?|ends?|finish(?:es)?|kicks? off|takes? place|lasts?|local|time ?zone|zone|located|located|room|moved|rescheduled|due|venue|location|see(?:ing)?
  zh: 开始|结束|本地|当地|时区|会议室|地点|改到|改成|挪到|几楼
listing:
  en: any|new|show|list|read|check|got|get|what|which|came in|arrived?|come in|received?|today
  zh: 有|哪些|列|看|收到|新
asking:
  en: wants?|wanted|needs?|needed|ask(?:ed|ing|s)?|request(?:ed)?|after|expect\w*|waiting
  zh: 要|让|找|问|需要|交代
rows:
  en: rows?|lines?|items?|entries|entry|line items?
  zh: 行|项|条目|笔
spending:
  en: spen[dt]|spending|costs?|budget(?:ed)?|amounts?|money|value|worth|allocated|expenses?|expensive|pay(?:ing)?|paid|table|sheet|spreadsheet|under|across|own(?:s|ed)?|comes?
  zh: 花费|费用|预算|金额|支出|成本|开销|花|表格?|名下|负责|各项|所有|全部
byline:
  en: ^(?:date|author|present|attendees|attending|prepared by|written by|apologies|from|version|status as of)
  zh: ^(?:日期|时间|参会|记录|作者|出席|编写|地点)\w{0,2}[:]
honorific_before:
  en: (?:mr|mrs|ms|dr|prof)\.?
any_event:
  en: meetings?|events?|calendar|diary|schedule[d]?|session|booked|time|day|next|last|first
  zh: 会|日程|日历|安排|时间
valued:
  en: price[sd]?|costs?|fees?|charg(?:es?|ing)|pay(?:ing)?|deadline|due|location|venue|address|reason|quantity|size|total|ref|reference|code|limit|starts?|period|percent(?:age)?
  zh: 价格|价钱|费用|截止|地点|地址|原因|数量|金额|期限|开始
dated:
  en: >-
    (?:\d{1,2}(?:st|nd|rd|th)? (?:of )?)?(?:january|february|march|april|may|june|july|august|september|october|november|december)(?: \d{1,2}(?!\d|,\d))?|
    \d{4}-\d\d-\d\d
  zh: (?:\d{4}年)?[\d一二三四五六七八九十]{1,2}月(?:\d{1,2}[日号])?|(?:周|星期)[一二三四五六]
manner:
  en: just the \w+|in (?:one|a) (?:word|line|sentence)|in the end|these days|end(?:ed)? up|off the top of your head|by any chance|real quick
  zh: 只要\w{2}就行|简单说|一句话
lengthy:
  en: (?:half )?(?:an? |\d+ ?|one |two )(?:hours?|hrs?|minutes?|mins?)|lunch|coffee|chat|catch up|squeeze|fit|block|window|sometime|anytime
  zh: '[\d一两半]+个?(?:小时|分钟)|时间段?|时段|空|忙'
overlap:
  en: clash\w*|conflicts?|overlap\w*|double.book\w*
  zh: 冲突|撞
whole_day:
  en: rest|remaining|left|everything|lined up|on|run through|walk me through|pull up|print|display|view|like
  zh: 列出来?|列一下|列|当天|剩下|全部|所有|排|忙
organising:
  en: organi[sz]\w+|host\w*|set up|called|booked
  zh: 组织|发起|主持|召集
reporting:
  en: sa(?:y|ys|id)|wr[io]te|told|sen[dt]|wants?|asked|decided?|agreed?
  zh: 说|发的|写|通知|定了
identity:
  en: ^\W*(?:remind me,? )?(?:who|tell me about|look ?up)|name|called
  zh: 是谁|谁是|是哪位|叫什么|叫啥|谁负责|谁管|谁在|找谁|什么人|向谁|跟谁汇报|归谁
not_a_field:
  en: >-
    how many|(?:last|latest|recent|new|any|unread|the) (?:e-?mails?|mails?)(?! (?:address|for|of))|e-?mails? (?:from|about|to|says?)|e-?mails|
    (?:did|has|have) (?=.*e-?mail)|who|when did
  zh: 几封|多少封|谁
affiliated:
  en: contacts?|person|works?|know|deals? with|talk to|go to|ask
  zh: 联系人|对接人|认识|工作|找
my:
  en: my|our
  zh: 我的|我们的|我
owing:
  en: owes? me|waiting (?:on|for)|chase|chasing
  zh: 等谁|等着?我回|欠我
deadline:
  en: deadline|due|prepare|bring|provide|deliver
  zh: 截止|交|准备
several:
  en: e-?mails|mails|messages|everything|all
  zh: 哪些|几封|所有|都
count_mail:
  en: '(?:how many|number of|count(?: of| the| my)?)(?: \w+){0,2} (?:e-?mails?|mails?|messages?|msgs?|unread)|how many times .*(?:e-?mail|wr[io]t|mail|messag)\w*|how much (?:e-?)?mail'
  zh: (?:几|多少)封|(?:几|多少)[个次条]?(?:未读)?(?:的)?(?:邮件|来信|未读)
count_events:
  en: '(?:how many|number of|count(?: of| the| my)?)(?: [\w:-]+){0,2} (?:meetings?|events?|appointments?|calls?|things)|how many (?:times|hours).*(?:me{1,2}t|meetings?|meeting)|how (?:much time|long).* meetings'
  zh: (?:几|多少)[个场次]?(?:小时的?)?\w{0,4}?(?:会|日程|安排|活动)|(?:会|见)\w{0,3}(?:几|多少)[个场次]
count_people:
  en: how many (?:contacts|people (?=do i know))
  zh: (?:几|多少)[个位]?联系人
count_rows:
  en: how many (?:\w+ ){0,2}(?:rows?|lines?|items?|entries)
  zh: (?:几|多少)个?[行项条笔]
occasions:
  en: times|hours?|minutes
  zh: 小时|分钟
meeting:
  en: meetings?|calls?
  zh: 会
my_own:
  en: i own|mine|my (?:items|lines|name)|under me|am i (?:responsible|down)
  zh: 我名下|我负责
amount_column:
  en: amount|total|cost|budget|value|sum|spend|spent|usd|eur|gbp|cny|rmb
  zh: 金额|合计|总|费用|预算
status_report:
  en: status|progress|update|state of
  zh: 进度|进展|状态|周报|月报|简报
completion:
  en: complete\w*|done|progress|finished|overall|we are at|through
  zh: 完成|进度|进展
vague_thing:
  en: (?:that|the) thing i
  zh: 那个?事
occupied:
  en: busy|working|talking|going on|banging on|on about|brought up|kept|keep|lately|chatting|discussing|emailing|along
  zh: 忙|一直|老是|总|念叨|聊|跟进|提起|前几天|前阵子|哪一步|步|搞
conversation:
  en: thread|conversation|exchange|correspondence|chain|back and forth
  zh: 往来|来往
decided:
  en: decided?|decisions?|agreed?|minutes|discuss(?:ed)?|action items?
  zh: 定了|决定|纪要|讨论|会上|周会
minutes:
  en: minutes|meeting|notes of
  zh: 纪要|会议
composing:
  en: 'draft|write(?: up)?|prepare|put together|pull together|generate|compile|create|knock up|weekly|report|status|based|done'
  zh: 起草|草拟|生成|整理|汇总|写|拟|工作|根据|干|忙
picking:
  en: i mean[t]?|the one|one
  zh: 我说的是|我是说|就是
