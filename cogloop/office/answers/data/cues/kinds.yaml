# What kind of answer a question asks for, and what kind a sentence holds.

ask_who:
  en: who|who'?s|whom|whose|name of|which (?:person|colleague)
  zh: 谁|哪位|哪个人|哪些人|叫什么|叫啥
ask_clock:
  en: usual time|what time|wat time|which time|how (?:late|early)
  zh: 几点
ask_when:
  en: when|when'?s|(?:what|which) (?:day|date|month)|deadline|due|date|dates
  zh: 什么时候|啥时候|何时|哪天|哪一天|几号|几月|周几|星期几|礼拜几|什么时间|截止|日期
ask_where:
  en: where(?:'?s)?(?!.*\b(?:land|end(?:ed)? up|settled?|g[eo]t to|stand|are we (?:on|with|at))\b)|(?:which|what) (?:room|floor|building|venue|hotel|gate|restaurant)|location|venue|address
  zh: 在哪|哪里|哪儿|去哪|到哪|从哪|哪[个家](?:医院|机构|餐厅|饭店)|哪个会议室|哪间|地点|地址|什么地方|几楼|几层
ask_length:
  en: how long|how much (?:notice|time|warning|leave|holiday)|how many (?:days|weeks|months|years|hours|minutes)|lead time|period|duration
  zh: 多久|多长|(?<![前这那好过])几天|多少天|几个月|几年|几周|几个?小时|交期
ask_share:
  en: percent(?:age)?|how far along|what share
  zh: 百分之|比例|几成|率
ask_money:
  en: the figure|how much|price[sd]?|costs?(?! (?:cent|code))|fees?|rent|budget|salary|charg(?:es?|ing)|allowance|(?<!pass )(?<!error )rate|quoted?|deposit|amount
  zh: 多少钱|价格|单价|报价|价钱|费用|预算|金额|租金|补贴|工资|总价
ask_code:
  en: combo|combination|cost cent(?:re|er)|ref|reference|code|password|passcode|pin|id|(?<=\w )number(?! of)
  zh: 单号|编号|确认号|密码|号码|航班号|车次|卡号|账号|号是
ask_number:
  en: how (?:many|much|big|large)|number of|(?<=\w )count|total|limit|quantity|what size
  zh: 多少|几[个件台人位名条张次封份家套本箱]|数量|多大
ask_why:
  en: why|how come|reason
  zh: 为什么|为啥|为何|原因|怎么回事
ask_whether:
  en: ^\W*(?:is|are|was|were|do|does|did|has|have|had|can|will|am|any)
  zh: 吗|是不是|有没有|是否|没有?\W*$
clock:
  en: \d{1,2}[:.]\d\d|\d{1,2} ?[ap]\.?m|noon|midday|midnight|at \d{1,2}|o'clock
  zh: '[\d一二两三四五六七八九十]+ ?点|\d:\d\d'
when:
  en: |-
    jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may \d+|\d+ may|(?:in|of|until|by) may|june?|july?|aug(?:ust)?|sept?(?:ember)?|
    oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|today|tonight|tomorrow|\d+(?:st|nd|rd|th)|
    \d{4}-\d\d-\d\d|\d+/\d+|\d:\d\d|\d ?[ap]m|next (?:week|month|year)|end of
  zh: '[\d一二三四五六七八九十]+ ?[月日点]|\d ?号|(?:周|星期|礼拜)[一二三四五六日天末]|今天|明天|后天|[月年]底|下周|下个?月'
dated:
  en: |-
    (?:\d{1,2}(?:st|nd|rd|th)? (?:of )?)?(?:january|february|march|april|may|june|july|august|september|october|november|december)(?: \d{1,2}(?!\d|,\d))?|
    \d{4}-\d\d-\d\d
  zh: (?:\d{4}年)?[\d一二三四五六七八九十]{1,2}月(?:\d{1,2}[日号])?|(?:周|星期)[一二三四五六]
quarter:
  en: q[1-4]|h[12]|quarter
  zh: 季度|半年
where:
  en: |-
    room|floor|street|road|avenue|lane|building|hall|centre|center|gate|office|site|hotel|clinic|entrance|lobby|terminal|
    (?:at|in|on|outside|behind|from) the|at|located|venue|location
  zh: 地点|地址|[室楼厅馆门路街店院层园]|中心|位于|在|去
length:
  en: (?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|nine)ty)[- ](?:\w+ )?(?:minute|hour|day|night|week|fortnight|month|year)s?
  zh: '[\d一二两三四五六七八九十半]+ ?个?(?:天|周|星期|工作日|小时|分钟)|[\d一二两三四五六七八九十半]+ ?个月|(?<!\d)[\d一二两三五十]{1,2} ?年|(?<![月\d一二三四五六七八九十])[\d一二三四五六七八九十百]+ ?日(?![(（])'
share:
  en: per ?cent|half|third|quarter
  zh: \d ?%|百分之|[一二两三四五六七八九]成|\d ?折
money:
  en: (?:usd|eur|gbp|cny|rmb|jpy|chf|[a-z]{2}d) ?\d[\d,.]*|\d[\d,.]* ?(?:k|yuan|rmb|cny|usd|eur|gbp|dollars?|euros?|pounds?|yen|p|pence|quid|cents?|million)
  zh: '[$€£¥] ?\d|[\d一二两三四五六七八九十百千万] ?[万元块]|\d ?[美欧日港]元|\d,\d{3}'
code:
  en: '[a-z]+-?\d[a-z\d-]*|\d+-?[a-z][a-z\d-]*|\d{3,}'
number:
  en: two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|(?:twen|thir|for|fif|six)ty|hundred|thousand|dozen|half
  zh: \d|[二两三四五六七八九十百千万]
counted:
  zh: '[\d一二两三四五六七八九十百千万]+[件台只套箱条个]'
why:
  en: because|why|due to|owing to|since|reason|caused?|so that
  zh: 因为|由于|原因|导致|所以|因
# Words for the value that is asked for.
valued:
  en: count|headcount|combo|combination|pin|allowance|rate|figure|amount|price[sd]?|costs?|fees?|charg(?:es?|ing)|pay(?:ing)?|deadline|due|location|venue|address|reason|quantity|size|total|ref|reference|code|limit|starts?|period|percent(?:age)?
  zh: 地方|价格|价钱|费用|截止|地点|地址|原因|数量|金额|期限|开始
# Who wants the answer, or in what shape. That is no part of the topic.
manner:
  en: ^(?:\w+ ){0,2}(?:form|application|portal|website) (?:wants|needs|asks for|is asking for)|just the \w+|\w+ only$|(?:in )?(?:one|two|three|a|a few) (?:word|line|sentence)s?
  zh: 只要\w{2}就行|简单说|用?[一两二三几]+[句行]话?(?:以内)?
changed:
  en: |-
    reassign\w*|swap\w*|switch\w*|bump\w*|now|instead|chang(?:e[sd]?|ing)|mov(?:e[sd]?|ing)|increas\w+|reduc\w+|rais\w+|lower\w*|revis\w+|updat\w+|correct(?:ion|ed)|final|
    new|postpon\w+|slip\w*|push\w*|brought|actually|make (?:it|that)|supersed\w+|replac\w+|cancel\w*|down to|up to|no longer|after all
  zh: 换[了到成]|挪|搬到|现在|改|调整|变更|更正|更新|最终|最新|降到|降至|涨到|增加|加到|减到|减少|推迟|提前到|延期|延到|缩短|取消|为准|作废
correcting:
  en: scratch|correction|mistake|wrong|sorry|reassign\w*|swap\w*|switch\w*|gave|given|put
  zh: 不对|错了|说错|记错|挪|换|搬
earliest:
  en: before (?:\w+ +){0,3}(?:dropped|changed|cut|lowered|raised|moved|slipped|revised|increased)|original(?:ly)?|initial(?:ly)?|at first|first (?:quoted?|offer|price|version|said?|ask\w*)|earliest|old|previous(?:ly)?|used to
  zh: (?:降价|改|调整|涨价)之?前|最初|最早|原来|原先|原定|一开始|最开始|起初|旧版?|第一次|上一版
latest:
  en: latest|last|newest|most recent|current|final|recent|new|up.to.date
  zh: 最新|最近|最后|最终|上次|上一次|上一封|新版|刚才|刚刚
interrogative:
  en: ^\W*(?:so |but |and )?(?:wh(?:at|o|en|ere|ich|y)\w*|how|is|are|am|do|does|did|has|have|any\w*|show|list|tell|give|remind)
  zh: \?|什么|啥|哪|谁|几|多少|多久|怎么|吗|有没有|是不是
total:
  en: 'tot(?:s|ted)? up|total(?:l?ed|s)?|sum|add(?:s|ed)?(?: (?:it|them))? (?:up|together)|altogether|combined|in all|overall'
  zh: '合起来|汇总|一共|合计|加起来|加在?一起|共计|累计|总(?![监经部裁])'
average: {en: average|mean|avg|median, zh: 平均|均值|中位数}
highest: {en: 'highest|most|top|best|biggest|largest|longest|dearest|priciest|max(?:imum)?', zh: '最[大贵长高多好]'}
lowest: {en: 'lowest|least|fewest|worst|smallest|cheapest|shortest|min(?:imum)?', zh: '最(?:[小短低少差]|便宜)'}
