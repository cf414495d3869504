# Mail, replies, requests, and orders aimed at an assistant.

mail:
  en: e-?mailed|(?<=what )landed|c[ao]me in|e-?mails?|mails?|messages?|msgs?|inbox|mailbox
  zh: 邮件|来信|收件箱|邮箱里|[封的]信|消息|封
a_file:
  en: slides|deck|presentation|(?:spread)?sheet|report|pdf|file|doc(?:ument)?|attachment|photos|pictures|drawings|contract|agreement|invoice|minutes|proposal|plan|policy|form|certificates?|proofs|draft|nda|spec|manual|cv
  zh: 文件|文档|附件|资料|报告|报表|表格|对账单|清单|合同|协议|方案|纪要|图纸|照片|幻灯片|发票|手册|简历|ppt
sent_by_me:
  en: (?:i|we)(?:'ve| have| had)? (?:\w+ )?(?:sen[dt]|wr[io]te|written|e-?mail(?:ed)?|t(?:ell|old)|sa(?:y|id)|ask(?:ed)?|promised?|repl(?:y|ied)|mention(?:ed)?)|sent (?:folder|items|mail)
  zh: (?<![给跟和问让要诉帮回找])我[^给我,。]{1,6}(?:给(?!我)|发了|发出)|(?<![给跟和问让要诉帮回找])我(?:给|跟|向|对|答应|发|写|回复|说|问)
reporting:
  en: sa(?:y|ys|id)|wr[io]te|told|sen[dt]|wants?|asked|decided?|agreed?
  zh: (?<![听据])说|发的|写|通知|定了
sender:
  en: reported|raised|flagged|brought up|suggested|complained|sen[dt]s?|sender|wrote|e-?mailed|mailed|from|announced|asked|told|said|wants?|wanted|mentioned|me|us
  zh: 发的|发来|发过|发了|发给|发件人|写的|通知|告诉|说的|提的|谁.*我
request:
  en: |-
    i need|we would like|i would like|needs? (?:to be|your)|waiting (?:for|on) your?|required|please|pls|could you|can you|would you|will you|could i|can i|may i|can we|could we|i need|we need|i'?ll need|need you|let me know|must|
    any chance|^(?!.*\b(?:i|we)(?:'ll| will) ).*by (?:mon|tues|wednes|thurs|fri)day|deadline|asap|urgent|action required|rsvp|tell me|send me|i want|i'?d like
  zh: 请(?![购假])|麻烦|能否|能不能|可否|务必|尽快|需要你|告诉我|给我|帮我|帮忙|之?前[交提给来到完回发]|截止|一下|\?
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
