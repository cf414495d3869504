# Relations, forms of address and the fields of a contact.

manager:
  en: (?:line |direct )?(?:manager|boss|supervisor|superior)|report(?:s|ing)? (?:directly )?(?:in)?to|manages me
  zh: 顶头上司|(?:直属|直接)?(?:老板|上级|上司|领导|主管|经理|老大)|汇报对象|汇报
own_manager:
  en: |-
    (?:my|our) (?:(?:new|old|former|previous|ex|current|line|direct|own|immediate) )*(?:manager|boss|supervisor|superior)|the boss(?! of| at)|^boss|^manager (?:since|from)|^user, (?:manager|boss)|line manager|manages me|
    i(?:'ll|'m| am| will)?(?: \w+){0,2} report(?:ed|ing)? (?:\w+ )?(?:in)?to|i (?:now )?work (?:for|under)
  zh: |-
    (?:我|咱)们?[的现在新前任以原来]{0,4}(?:顶头上司|(?:直属|直接)?(?:老板|上级|上司|领导|主管|经理|老大|头儿|汇报对象))|
    直[属接](?:老板|上级|上司|领导|主管|经理)|顶头上司|(?<![商厂店司部组方家])(?:新|前)?(?:老板|上级|上司|领导)|(?:改为?)?(?:向|跟).{1,20}汇报|汇报给|归.{1,12}管
former:
  en: use to|was|were|used to|former(?:ly)?|previous(?:ly)?|old|ex|until|no longer|not|isn'?t|any ?more|reported|before
  zh: 当时|那时|以前|之前|原来|原先|前任|前(?=老板|上级|上司|领导|主管|经理|直属)|曾|不再|不是|过去|此前
# A statement that makes somebody the user's manager. The @ stands for the name.
appointing:
  en: |-
    (?:report\w*(?: \w+){0,3} (?:in)?to|work(?:s|ing)? (?:for|under)|answer(?:ing)? to|(?:moved?|me|i'?m|i am|sit)(?: \w+)? under|managed by) @|@ (?:now |is now |is |will be )?manag(?:es|ing) me|
    (?:manager|boss|supervisor|reporting line)(?: \w+){0,3}\W+(?:it'?s|it is)(?: now)? @|@,? (?:now )?(?:my|our) (?:\w+ ){0,2}(?:manager|boss|supervisor)(?!'s)|^ ?(?:it'?s|it is)(?: now)? @|reporting line(?: \w+){1,3} @|@ (?:\w+ ){1,3}(?:over from|replac\w+) \w+(?: \w+)? as (?:my|our)|
    (?:manager|boss|supervisor|superior)(?: \w+){0,4}?(?:'s| is| will be| be| (?:changed|switched) to| ?[:=])(?: now| going to be| actually| called)* @|
    @(?:'s| is| will| has| became| becomes| takes| took| replace)(?:\w* ){1,5}(?:my|our) (?:\w+ ){0,2}(?:manager|boss|supervisor)(?!'s)
  zh: |-
    (?:向|跟|给) ?@ ?汇报|汇报给 ?@|归 ?@ ?管|@ ?(?:手下|下面|来?[带管]我)|(?:老板|上级|上司|领导)\w{0,3},\w{0,4}[是叫] ?@|(?:老板|上级|上司|领导|主管|经理|老大|汇报对象)\w{0,8}?[是成为回了到] ?@|
    @ ?\w{0,6}?(?:是|成了|成为|当|做|接任)了?我们?[的新]*(?:顶头|直属|直接)?(?:老板|上级|上司|领导|主管|经理|老大)
# The user's own reporting line, in any words.
reporting_line:
  en: |-
    (?:my|new|different) (?:\w+ )?(?:manager|boss|supervisor)(?!'s)|reporting|(?:i|now|will) (?:\w+ ){0,2}(?:report|answer)s? to|^report to|(?:moved?|me|i'?m|i am|i sit|i work)(?: \w+)? under|manag(?:es|ing) me|managed by
  zh: 老板|上级|上司|领导|汇报|归.{1,12}管|手下|[带管]我|我.*(?:调|转)到.*下面
succession:
  en: going forward|onwards?|henceforth|step\w*|left|leaving|reshuffl\w+|acting|effective|starting|instead|these days|again|new|now|chang\w+|switch\w+|replac\w+|t(?:ook|akes?|aken|aking) over|reorg\w*|as of|from (?:today|next|monday)|no longer|any ?more
  zh: 新|换|改|变|现在|以后|今后|接替|接手|调|起|开始
head:
  en: runs?|running|heads?|leads?|in charge|manages?|chief|director|manager|boss|vp|president|owns?|looks? after|handles?
  zh: 老板|老总|负责人|负责|主管|总监|经理|主任|老大|头儿|分管|管
honorific:
  en: mr|mrs|ms|miss|dr|prof|professor
  zh: 总监|经理|主任|主管|老师|律师|医生|大夫|教授|博士|会计|师傅|先生|女士|小姐|同学|老板|总|工|姐|哥|董|叔|姨
other:
  en: other|another|different
  zh: 另一|另外|其他|别的
some_person:
  en: colleague|co-?worker|someone|somebody|contact(?= (?:at|in|from))|guy|lady|woman|man|chap|fellow|bloke|person|whoever|rep|girl|gal
  zh: 同事|那家伙|小伙子?|姑娘|那个人|那位|的人|那人|那个[男女]的
my:
  en: my|our
  zh: 我的|我们的|我
picking:
  en: i mean[t]?|the one|one
  zh: 我说的是|我是说|就是
email:
  en: 'e-?mail(?: address(?:es)?| addr| addy| add| id)?|mail address|e-?mails|address(?= (?:do|should|can) i (?:write|e?mail|send|use))'
  zh: 邮箱(?:地址)?|邮件地址|电子邮件|电邮
phone:
  en: |-
    (?:phone|telephone|tel|mobile|cell|cellphone|landline|contact)(?: phone)? ?(?:numbers?|num|no)|phone|telephone|tel|mobile|cell|
    mob|numbers?|num|extension|digits|ring|dial
  zh: 电话号码|手机号码?|联系电话|电话号?|手机|座机|号码|分机|(?<=的)号(?!\w)
address:
  en: (?:postal |mailing |street |home |office |shipping )?address
  zh: 通讯地址|收件地址|地址|住址|住在?哪
birthday:
  en: birthday|b-?day|date of birth|dob|born
  zh: 生日|出生
he_or_she:
  en: he|him|his|she|her|hers|they|them|their|he'?s|she'?s
  zh: (?<!其)[他她]
it:
  en: it|it'?s|that one|this one|(?:that|this|there)(?=\W*$| (?:is|was|be|about|cost|start|from|for|at)\b)
  zh: 它|那儿|那里|[那这][个封份场](?![\w]{2})|[那这][个封份场](?=会|邮件|是|在|什么|多|几|有|谁)
own_notes:
  en: notes?|cheat ?sheet|memo|who'?s who
  zh: 笔记|备忘|便签
