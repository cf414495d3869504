# Words that say nothing about a topic.
empty: >-
  a an the this that these those i me my mine myself we us our ours you your yours he him his she her hers it its they
  them their theirs one ones is am are was were be been being do does did doing have has had having will would shall should
  can could may might must of in on at to for from by with about as into onto over out up off re and or but if so than then
  there here what whats which who whos whom whose when whens where wheres why how hows much many please pls plz thank thanks thx
  hey hi hello ok okay oh um uh hmm well just again still yet already ever also too very really exactly actually roughly
  any some anything something anyone someone anybody somebody whoever whatever all each every per not no dont doesnt didnt
  isnt arent wouldnt couldnt shouldnt werent hadnt aint youve youd theyve hes shes itd itll theres heres wasnt hasnt havent cant wont im ive id ill youre theyre weve thats s t d ll ve m u ur r btw fyi quick quickly
  kindly remind remember recall forgot forget know tell told show give say said says saying mention mentioned regarding
  concerning according wondering wonder now currently right sorry else abt wat wht wen whn gonna wanna supposed meant
  thing things stuff guy guys lady woman man person people chap fellow bloke dude folks mr ms mrs dr before after until till
  between during within though anyway ago once everything everyone everybody either whether while because cos cause yeah yep lol honestly basically
  somewhere anywhere whenever whichever whatd whered whod wheres lets maybe perhaps probably ought
  的 地 得 了 着 过 吗 呢 吧 啊 呀 哦 嘛 啦 哈 呗 么 来着 是 在 有 和 跟 与 及 或 把 被 给 对 从 向 往 于 为 就 都 也 还 又 再 才 很 太 挺
  我 我们 咱 咱们 你 您 你们 他 她 它 他们 她们 自己 这 那 这个 那个 这些 那些 这次 那次 这边 那边 那位 这位 那家 这家 那份 这份 那封 这封
  那场 这场 那条 那张 那批 那篇 个 些 位 份 封 次 场 条 件 里 里面 里边 中 上 下 之 其 所 等 啥 什么 什么样 哪 哪个 哪些 哪里 哪儿 哪家 哪位 哪天 哪一天
  哪种 哪边 哪间 谁 几 几个 几点 几号 几月 几天 多少 多久 多长 多大 多少钱 怎么 怎样 怎么样 咋 咋样 如何 为什么 为啥 为何 什么时候 啥时候 何时 时候 是否 是不是 有没有
  要不要 能不能 可不可以 会不会 用不用 请 请问 麻烦 帮 帮我 帮忙 一下 一下子 看看 看下 看一下 查 查查 查下 查一下 告诉 告诉我 知道 记得 想 想知道 问 问下 说 说的 说过 说了
  讲 提到 提过 关于 有关 的话 的事 事 事情 事儿 东西 人 到底 究竟 大概 具体 一共 总共 现在 目前 已经 还是 还有 可以 能 要 该 应该 得到 去 来 到 不 没 没有 叫 叫做
  好 好了 嗯 对了 那么 然后 所以 以前 之前 之后 以后 以内 前 后 一 每 各 先生 女士 小姐 来的 谢谢 干嘛 干什么 多 点 号 让 它们 忘了 方面 情况 内容

# Words that weigh little: a passage need not have them.
light: >-
  under against across towards via among near inside like get got gotten getting pull look looking search see view pending future go goes going gone went come comes came coming make made take takes took taken put want wants wanted need
  needs needed ask asked asking use used using send sent sending write wrote written find found look see saw think thought
  let keep kept happen happened happening hold held run runs running work works handle handles deal try set turn left gave
  given receive received hear heard talk talked speak spoke discuss discussed allowed allow able expect expected plan planned
  mean involve include included cover list check read provide require required end ended
  new newest latest last recent recently lately current final finally next upcoming previous earlier later old original originally
  first early long far soon big good best main other another same whole full more most less exact actual usual
  time times date day days week weeks month months year years hour hours today number name kind sort type way amount
  detail details info information question answer point side back around away along
  email emails mail mails message messages inbox thread note file files document documents doc docs copy attached attachment
  meeting meetings call appointment appt event calendar diary schedule scheduled slot booked problem issue trouble paperwork version edition session chat catchup invite notice announcement notification project company team
  做 弄 搞 用 需要 打算 准备 安排 发 发来 发的 发给 写 寄 送 收 收到 找 看 开 办 定 给的 放 提 报 算 谈 聊 讨论 进行 举行 举办 允许 包括 提供 负责 管 花 走 出 回 选
  新 最新 最近 最后 最终 上次 下次 上一次 下一次 原来 原先 最初 当前 今年 本 另 另外 其他 主要 正式 时间 日期 天 周 月 年 小时 钱 名字 地方 号码 信息 消息 结果
  顿 问题 约 约的 版 一版 版本 一份 那版 通知 那封信 邮件 来信 信 文件 文档 附件 会 会议 开会 日程 日历 活动 项目 公司 单位 大家 提前
  台 家 套 张 只 辆 间 箱 名 种 款 批 部 项 笔 届 注意 搞定 搞的 弄的 出来 过来 过去 起来 下来 回来 回去 定的 定在 定下来 最 比较 还得 才能 才行 就是 好像 记不清 那啥 上回 前几天 前阵子

# Short forms of given names that are not simply their first letters.
short_names:
  - robert bob bobby rob
  - william bill billy will liam
  - richard dick rick ricky
  - james jim jimmy jamie
  - john jack johnny
  - joseph joe joey
  - michael mike mick
  - thomas tom tommy
  - anthony tony
  - andrew andy drew
  - edward ted eddie ned
  - charles charlie chuck
  - david dave
  - daniel danny
  - stephen steven steve
  - nicholas nick
  - henry harry hank
  - elizabeth liz lizzie beth betty
  - margaret maggie meg peggy
  - katherine catherine kathryn kate katie kathy cathy
  - jennifer jenny
  - rebecca becky
  - susan sue susie
  - victoria vicky tori
  - patricia patty trish
  - deborah debbie
  - abigail abby

# Common Chinese family names.
families: >-
  王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔汤

# The small talk around a question. In any of its forms, such a word need not be in the answer.
chatter: >-
  forget forgotten remember recall remind wonder curious suppose guess reckon believe mind care bother hope wish mean seem sound appear
  dig hunt grab fetch chase spot figure pin track jog refresh memory idea clue sure certain unsure double confirm recheck verify
  happen manage drop pop shoot fire flag ping point mention note state list explain describe clarify remark land
  settle wind sit stand stay wait expect supposed meant intend aim try tried keep become remain
  dial hop jump head turn show rock walk run step help helpful useful handy possible possibly chance able willing happy glad
  ready due owe worth fine nice great lovely cool cheers ta mate buddy oops ugh argh oh ah er erm hang hold sec second moment
  minute bit little lot loads couple few several various rough roughly ballpark precise precisely specific specifically
  approximately approx apparently presumably eventually ultimately originally initially officially typically normally
  generally usually anymore nowadays lately earlier meanwhile anyhow besides however although otherwise instead indeed
  quite rather pretty fairly even only simply merely enough almost nearly always never sometimes often whereabouts
  interesting important relevant special particular certain fresh brand own various real actual proper
  word words line gist short brief plain simple quick slow asap again twice top bottom rest part piece
  gimme lemme dunno kinda sorta gotta ya yo argh gah doh whoops damn blimey crikey haha omg tbh imo iirc idk tho thru nah yup hmmm umm
  brain head blanking blank slip escape swear guessing flat swamped buried slammed snowed drowning manic hectic crazy mad knackered tired lazy
  silly stupid dumb daft bloody blasted pesky whole entire total totally completely literally seriously genuinely obviously clearly definitely
  barely hardly somehow someplace whatsit thingy thingie whatshisname whatshername bits bob stuff gonna lost lose mislaid panic hurry rush
  nag moan whinge bang harp rant mutter natter blab spill ping buzz holler shout bug pester hassle glance peek eyeball gander
  reckon fancy suspect assume imagine swear bet doubt realise realize notice learn understand appreciate love hate
  currently presently finally ultimately basically essentially honestly frankly actually anyways okay okey alright sweet brilliant
  sake heck earth hell mo jiffy sec tick folk fella gal lad lass pal bro mister okie soz apologies
  biggest largest key chatty
  wrong worry fuss warn knock down forth through wise blank miss rough skim scan matter round end together story deal situation scoop lowdown verdict word answer response update news status matter business subject topic regard
  suggest propose offer quote charge promise agree decide inform notify advise
  起草 起个草 交了 该交 派 活 一直 一起 一般 要求 希望 打算 准备 觉得 认为 记得 忘记 忘 想起 想不起 提醒 确认 核对 确定 搞清 弄清 清楚 明白 了解 打听 请教 翻 翻翻 搜 搜搜 查询 查看 瞅 瞧 捋 列 念 读 报 讲讲 说说
  打 打个 打给 赶 赶紧 急 马上 快 顺便 正好 刚 刚才 刚刚 总算 终于 最终 后来 结果 反正 其实 应该是 估计 大约 差不多 左右 到时候 到时 当时 当初 这会儿 一会儿 待会 回头
  脑子 记性 一时 突然 忽然 又忘 忘记了 糊涂 忙晕 忙死 忙疯 顾上 来得及 没空 赶时间 急用 着急 要命 烦 唠叨 念叨 嘀咕 叨叨 瞄 瞅瞅 扫 扒 扒拉 翻出 找出 调出 查到 快点 利索 到头来 最后是 眼下 这阵子 那会儿 咋回事 咋办 得嘞 哎呀 哎哟 呃 额 噢 喏 哈哈 嘛呢
  劳驾 辛苦 拜托 多谢 哎 诶 唉 喂 嘿 哦对 话说 那啥 对吧 是吧 对不对 行吗 好吗 行不行 来说 而言 的是 说是 据说 听说 好像是 似乎 可能 也许
  谈到 谈成 谈下来 谈妥 说好 说定 定下 敲定 给出 给到 报的 开的 卖 卖给 买 拿到 等着 催 催着 惦记 放在 搁 摆 存 待 呆 变 变成 改 换 剩 还剩 够 算是 属于 需 须 必须 得要

# Words whose stem is another word's.
unstemmed: localisation localization localise localize customs training marketing important evening building news physical

# Everyday words that a clipped name or a syllable of pinyin may happen to spell.
not_names: >-
  jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur fri sat sun fan pan song long ban tan ping bang
  hang gang sang pin bin den pen hen ran die tie lie pie gun chin cat bet sand mart pat pet van mat art bar con cons gen pro sal
