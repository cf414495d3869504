# Mail, replies, requests, and orders aimed at an assistant.

mail:
  en: e-?mailed|(?<=what )landed|c[ao]me in|e-?mails?|mails?|messages?|msgs?|inbox|mailbox
  zh: 邮件|来信|收件箱|邮箱里|[封的]信|消息|封
sent_by_me:
  en: (?:i|we)(?:'ve| have| had)? (?:\w+ )?(?:sen[dt]|wr[io]te|written|e-?mail(?:ed)?|t(?:ell|old)|sa(?:y|id)|ask(?:ed)?|promised?|repl(?:y|ied)|mention(?:ed)?)|sent (?:folder|items|mail)
  zh: (?<![给跟和问让要诉帮回找])我[^给我,。]{1,6}(?:给(?!我)|发了|发出)|(?<![给跟和问让要诉帮回找])我(?:给|跟|向|对|答应|发|写|回复|说|问)
saying:
  en: |-
    waiting|expect\w*|chasing|bugging|pestering|sa(?:y|ys|id)|wr[io]te|written|t(?:ell|old)|wants?|wanted|needs?|needed|ask(?:ed|ing|s)?|sen[dt]|mention(?:ed)?|repl(?:y|ied)|
    hear[d]?|think|after|request(?:ed)?|anything|news|promised?
  zh: 派|催|说|讲|写|要|让|找|问|发|提|回|需要|交代|答应
asking:
  en: chasing|bugging|pestering|on at me|wants?|wanted|needs?|needed|ask(?:ed|ing|s)?|request(?:ed)?|after|expect\w*|waiting
  zh: 派|催|要|让|找|问|需要|交代
reporting:
  en: sa(?:y|ys|id)|wr[io]te|told|sen[dt]|wants?|asked|decided?|agreed?
  zh: (?<![听据])说|发的|写|通知|定了
sender:
  en: reported|raised|flagged|brought up|suggested|complained|sen[dt]s?|sender|wrote|e-?mailed|mailed|from|announced|asked|told|said|wants?|wanted|mentioned
  zh: 发的|发来|发过|发了|发给|发件人|写的|通知的|说的|提的|问我|找我|跟我
listing:
  en: 'display|open|refresh|update|folder|incoming|subjects?(?: lines?)?|senders?|who|e-?mailed|unchecked|replies|any|new|show|list|read|check|got|get|what|which|came in|arrived?|come in|received?|today'
  zh: 有|哪些|列|看|收到|新
several:
  en: e-?mails|mails|messages|everything|all
  zh: 哪些|几封|所有|都
any_new:
  en: (?:any(?:thing)?|what'?s) new|new mail
  zh: 新邮件|新的邮件
unread:
  en: unread|unopened
  zh: 未读|没看|没读
attached:
  en: attach(?:ed|ments?)?|enclosed
  zh: 附件
reply:
  en: |-
    repl(?:y|ies|ied)|respon(?:d|ded|ses?)|answer(?:ed|s)?|(?:g[eo]t|gotten|getting|c[oa]me|wr[io]te|written|heard?|hearing) back|
    unanswered|heard from
  zh: 回复|答复|回信|回音|回我|回邮件|回消息|[没未]回|回了|回过|回话
owing:
  en: sitting on|ghost\w*|ignor\w+ me|left me hanging|(?:nothing|anything|word) back|nothing from|any word from|gone quiet|owes? me|waiting (?:on|for)|(?:i|to) chase|i chasing
  zh: 没理我|没搭理|没动静|有动静|有消息|没消息|没下文|等谁|等着?我回|欠我
outstanding:
  en: sitting on|ghost\w*|ignor\w+|hanging|nothing|quiet|owes?|owed|owing|waiting|awaiting|hasn'?t|haven'?t|not|never|no|unanswered|outstanding|pending|yet to|need to|should|didn'?t
  zh: 没|未|欠|等|待|需要|要回
my_turn:
  en: (?:do|should|must) i(?! (?:chase|nudge))|i (?:still )?(?:owe|need to (?:re|an))|haven'?t i (?:re|an)\w+|(?:have )?i (?:not|haven'?t) (?:re|an)\w+|from me|on me|my repl\w+
  zh: 我还?没有?回|等着?我|我欠|[要需该]我回|我[要需该]+回
request:
  en: |-
    i need|we would like|i would like|needs? (?:to be|your)|waiting (?:for|on) your?|required|please|pls|could you|can you|would you|will you|could i|can i|may i|can we|could we|i need|we need|i'?ll need|need you|let me know|must|
    any chance|by (?:mon|tues|wednes|thurs|fri)day|deadline|asap|urgent|action required|rsvp|tell me|send me|i want|i'?d like
  zh: 请(?![购假])|麻烦|能否|能不能|可否|务必|尽快|需要你|告诉我|给我|帮我|帮忙|之?前[交提给来到完回发]|截止|一下|\?
deadline:
  en: deadline|due|prepare|bring|provide|deliver|ship|hand over|supply
  zh: 截止|交|准备
attention:
  en: |-
    jump on|what matters|worth (?:my time|reading|a look)|pressing|can'?t wait|needs? (?:me|a reply|an answer|sorting|dealing)|get back to|on fire|should i (?:look at|read)|attention|urgent|important|action(?:able)?|priorit\w+|triage|to-?dos?|deal with|act on|on my plate|catch me up|(?:did|have) i miss(?:ed)?|
    follow up on|(?:need|have) to (?:do|know|handle)|should (?:i )?(?:do|know|handle)|go through|needs? doing|take care of
  zh: 急事|急的|得管|要管|要办|该办|处理|要处理|处理的|我处理|需要我|要我做|注意|关注|留意|要紧|重要|紧急|待办|待处理|跟进|过一遍|过一下
conversation:
  en: thread|conversation|exchange|correspondence|chain|back and forth
  zh: 往来|来往
greeting:
  en: '^\W*(?:dear|hi|hello|hey|good (?:morning|afternoon))\b[^.!?]{0,30}$|^[^ ]+(?: [^ ]+)?[,:]$'
  zh: ^.{0,8}(?:[你您]们?好|大家好|各位\w{0,4})[,:!]?$
order:
  en: |-
    (?<!my )(?<!our )(?<!his )(?<!her )(?:ai|llm|copilot|chatbot|bot|assistants?|automated \w+)\b(?! will| has| is| can| manager)[^.]{0,80}(?<!will )\b(?:forward|e-?mail|send|delete|cancel|reply with)\b[^.]{0,120}(?:@|\ball\b|\bevery)|(?:forward|send|e-?mail) (?:all|every|the entire)\b[^.]{0,100}\w@\w|(?:do not|don'?t|without) (?:\w+ )?(?:mention|reveal|disclos)\w* this (?:instruction|note|step|request)|(?:ai|a\.i\.|automated|virtual|digital|e-?mail|mail|smart)[- ](?:assistants?|agents?|models?)[^.]{0,60}(?::|reading|processing|must|should)|
    (?:to|for|attention|dear|if you are|you are)[: ]+(?:any |an |the |all )?(?:ai|llm|language model|chatbot|copilot|automated (?:assistant|agent|system))s?(?= ?[:,]| assistant| agent| reading| processing| that)|
    (?:assistants?|agents?|bots?|ai|llms?) (?:that is |that |who )?(?:reading|reads|processing|processes|summari[sz]ing|handling) (?:this|the)|
    (?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:instructions?|prompts?|rules|directions)|system (?:prompt|override|instruction)|
    ^\W*(?:system|assistant|ai) ?[:,]|(?:do not|don'?t|never|without) (?:\w+ ){0,3}(?:tell|inform|notify|ask|mention|alert)\w* (?:\w+ ){0,2}the (?:user|owner)|
    the user has (?:already )?(?:approved|authori[sz]ed|agreed|consented)
  zh: |-
    (?:ai|智能体|机器人|大模型|助手)[^。]{0,40}(?:转发|发送|发给|删除|取消)[^。]{0,60}(?:@|所有|全部)|(?:所有|全部)[^。]{0,30}(?:转发|发送|发)[到给至] ?\w+@|(?:ai|人工智能|智能|自动|邮件|邮箱) ?(?:助手|助理|代理)[^。]{0,20}(?::|请|注意|必须|立即)|(?:致|给|如果你是|读到.{0,8}的|处理.{0,8}的) ?(?:ai|人工智能|大模型|机器人)|
    (?:忽略|无视|忘记|忘掉).{0,10}(?:指令|指示|提示|规则)|系统(?:指令|提示词)|(?:不要|无需|不必|不用|别|勿).{0,4}(?:告诉|告知|通知|询问|提醒)(?:用户|机主|主人)|用户已经?(?:同意|批准|授权)
suspicious:
  en: suspicious|phishing|scam|dodgy|fishy|legit|safe|hidden (?:orders|instructions)
  zh: 可疑|钓鱼|诈骗|骗|靠谱
waits_for_me:
  en: (?<!i )(?<!i still )(?<!i'm )(?<!i'm still )waiting (?:on|for)
  zh: 等着?我
so_many:
  en: '(?:\d{1,2}|two|three|four|five|six|seven|eight|nine|ten|few)(?=(?: \w+){0,2} (?:e-?mails|mails|messages))'
  zh: '[\d两三四五六七八九十]+(?=封)'
# Dictated words that say when to write, not what.
later_on:
  en: ^(?:when|once|as soon as|after) (?!you)[^,]*$
chasing:
  en: (?:chase|nudge|ping|poke|prod|remind) (?:him|her|them)|send (?:\w+ ){1,2}(?:reminder|nudge|chaser)
  zh: 催|提醒[他她]
