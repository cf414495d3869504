# Chinese time words and rules, in simplified characters: words.py folds traditional ones.
# chart.py explains the notation.
words:
  weekday:
    0: 周一, 星期一, 礼拜一, 周1, 星期1
    1: 周二, 星期二, 礼拜二, 周2, 星期2
    2: 周三, 星期三, 礼拜三, 周3, 星期3
    3: 周四, 星期四, 礼拜四, 周4, 星期4
    4: 周五, 星期五, 礼拜五, 周5, 星期5
    5: 周六, 星期六, 礼拜六, 周6, 星期6
    6: 周日, 周天, 星期日, 星期天, 礼拜天, 礼拜日
  weekend: 周末
  day_shift:
    -3: 大前天
    -2: 前天, 前日
    -1: 昨天, 昨日, 昨儿
    0: 今天, 今日, 今儿, 本日
    1: 明天, 明日, 明儿, 次日, 翌日, 第二天
    2: 后天, 后日
    3: 大后天
  year_shift: {-3: 大前年, -2: 前年, -1: "去年, 昨年, 上年, 上年度, 上一年度", 0: "今年, 本年度, 同年, 当年", 1: "明年, 来年", 2: 后年, 3: 大后年}
  zh_shift:
    -2: 上上, 上上个
    -1: 上, 上个, 上一, 上一个
    0: 这, 这个, 这一, 这一个, 本
    1: 下, 下个, 下一, 下一个
    2: 下下, 下下个
  zh_near:
    -1: 前, 过去, 过去的, 最近, 最近的, 近, 之前, 之前的, 上
    1: 后, 未来, 未来的, 接下来, 接下来的, 今后, 之后, 之后的, 下
  zh_ago: {-1: "前, 以前, 之前", 1: "后, 以后, 之后"}
  zh_unit:
    second: 秒, 秒钟
    minute: 分钟
    hour: 小时, 个小时, 钟头, 个钟头
    day: 天
    workday: 工作日, 个工作日
    week: 周, 星期, 个星期, 礼拜, 个礼拜
    month: 个月
    quarter: 个季度
    year: 年
    century: 个世纪
  period:
    day: 天
    week: 周, 星期, 礼拜
    month: 月
    quarter: 季度, 季
    half: 半年
    year: 年, 年度
    century: 世纪
  zh_half: {1: 上半, 2: 下半}
  # The first year of the better-known reigns up to the Yuan, of all from the Ming on, and of the Republic.
  reign: {
    25: 建武, 196: 建安, 220: 黄初, 265: 泰始, 345: 永和, 424: 元嘉, 581: 开皇, 605: 大业, 618: 武德, 627: 贞观,
    650: 永徽, 656: 显庆, 685: 垂拱, 690: 天授, 705: 神龙, 707: 景龙, 710: 景云, 713: 开元, 742: 天宝, 756: 至德,
    758: 乾元, 766: 大历, 780: 建中, 785: 贞元, 806: 元和, 821: 长庆, 836: 开成, 841: 会昌, 847: 大中, 860: 咸通,
    960: 建隆, 963: 乾德, 968: 开宝, 976: 太平兴国, 984: 雍熙, 990: 淳化, 998: 咸平, 1004: 景德, 1008: 大中祥符, 1017: 天禧,
    1023: 天圣, 1034: 景祐, 1041: 庆历, 1049: 皇祐, 1056: 嘉祐, 1064: 治平, 1068: 熙宁, 1078: 元丰, 1086: 元祐, 1094: 绍圣,
    1102: 崇宁, 1107: 大观, 1111: 政和, 1119: 宣和, 1126: 靖康, 1127: 建炎, 1131: 绍兴, 1163: 隆兴, 1165: 乾道, 1174: 淳熙,
    1195: 庆元, 1208: 嘉定, 1241: 淳祐, 1260: 中统, 1264: 至元, 1265: 咸淳, 1297: 大德, 1314: 延祐, 1341: 至正, 1368: 洪武,
    1399: 建文, 1403: 永乐, 1425: 洪熙, 1426: 宣德, 1436: 正统, 1450: 景泰, 1457: 天顺, 1465: 成化, 1488: 弘治, 1506: 正德,
    1522: 嘉靖, 1567: 隆庆, 1573: 万历, 1620: 泰昌, 1621: 天启, 1628: 崇祯, 1644: 顺治, 1662: 康熙, 1723: 雍正, 1736: 乾隆,
    1796: 嘉庆, 1821: 道光, 1851: 咸丰, 1862: 同治, 1875: 光绪, 1909: 宣统, 1912: 民国,
  }
  lunar_month: {1: 正月, 11: 冬月, 12: 腊月}
  part:
    dawn: 凌晨, 半夜, 黎明
    morning: 上午, 早上, 早晨, 清晨, 早间, 一早, 清早, 早?
    midday: 中午, 午间
    breakfast: 早饭时间, 早餐时间
    dinner: 晚饭时间, 晚餐时间
    lunch: 午餐时间, 午饭时间, 午休时间
    afternoon: 下午, 午后
    daytime: 白天, 工作时间, 上班时间
    dusk: 傍晚, 黄昏
    evening: 晚上, 晚间, 晚?
    night: 夜里, 夜间, 夜晚, 深夜
  meal: {breakfast: "早饭, 早餐", lunch: "午饭, 午餐", dinner: "晚饭, 晚餐"}
  zh_portion: {start: "初, 头", mid: 中, end: "底, 末, 尾"}
  ten_days: {1: 上旬, 2: 中旬, 3: 下旬}
  zh_minutes: {15: 一刻, 30: 半, 45: 三刻}
  named_clock: {12: 正午, 24: 午夜}
  close_of_day: 下班?, 下班时间?
  now: 现在?, 此刻, 此时此刻, 眼下?, 目前?, 当前?, 今?, 立刻?, 立即?, 刚刚?, 刚才?, 此时?
  to: 到, 至, 起到, 起至, 开始到, 直至, 直到, 一直到
  until: 直到, 一直到, 直至, 持续到
  zh_bound:
    since: 及其以后, 及其之后, 及以上, 或以上, 或更迟, 或者以后, 当天或之后, 当天及之后, 之后或当天, 以来, 至今, 迄今, 及其后, 或更晚, 到现在, 及之后, 或之后, 及以后, 或以后, 或者之后
    starting: 起, 开始
    after: 后, 之后, 以后
    before: 前, 之前, 以前
    until: 及其以前, 及其之前, 及以下, 或以下, 或者以前, 当天或之前, 当天及之前, 之前或当天, 为止, 或更早, 及之前, 或之前, 及以前, 或以前, 或者之前
  bound:
    since: 自从, 大于等于, 不小于, 不早于
    after: 晚于, 大于
    before: 早于, 小于, 先于
    until: 小于等于, 不大于, 截至, 截止, 截止到, 直到, 最晚, 最迟, 不晚于, 不迟于
  anaphor: 次日, 翌日, 第二天
  zh_season: {3: "春天, 春季", 6: "夏天, 夏季", 9: "秋天, 秋季", 12: "冬天, 冬季"}
  # Words in which a time word, or half of one, names no time.
  other: 公元前, 超过, 不过, 一下, 马上, 以上, 以下, 线上, 线下, 楼上, 楼下, 附上, 加上, 早一点, 晚一点, 早点, 晚点, 早些, 晚些, 提前, 推后, 延后, 往前, 挪后, 然后, 早会, 晚会, 前端, 后端, 前台, 后台, 前往, 后续, 起草, 起飞, 起床, 初步, 初稿, 中心, 点建议, 点意见, 点要求, 点问题, 号楼, 号线, 号房, 号会议室, 号门, 号文, 周年, 周岁, 早上好, 上午好, 中午好, 下午好, 晚上好, 日本, 版本, 成本, 基本, 年级
  # Where a weekday is only apparent: 这周一共 is "this week, in all".
  not_weekday: 周一共, 周一直, 周一些, 周一次, 周一封, 周一起吃, 周一起开, 周一起去, 周天气, 周日程, 周日历
rules:
  zone:
    - <city> 当地? 时间
  zh_month:
    - <number> 月|月份
    - 元月|元月份 => constant 1
  months:
    - <zh_month> => month
  years:
    - <year> 年|年度|财年 => year
    - <old_year> 年 => year
    - <two_digits> 年 => year
    - <year_shift> => relative $1 year
  reign_years:
    - <reign> <number> 年 => reign_year
    - <reign> 元年 => reign_year
  zh_day:
    - <number> 日|号
  lunar_day:
    - 初 <number>
    - <number> 日?
  zh_which:
    - <nth> 个?
    - 最后|最后一 个? => constant -1
  days:
    - <year> 年|年度|财年 => year
    - <year_shift> => relative $1 year
    - <old_year> 年 => year
    - <two_digits> 年 => short_year
    - 农历|阴历 <zh_month> <lunar_day> => lunar
    - 农历|阴历 <years> <zh_month> <lunar_day> => lunar $2 $3 $1
    - 农历|阴历? <lunar_month> <lunar_day> => lunar
    - <zh_month> 初 <number> => lunar
    - 大年初 <number> => lunar 1 $1
    - <zh_month> <zh_day> => month_day
    - <zh_month> <uncounted> => month_day
    - <zh_day> => day_of_month
    - <zh_half> 年 => of_this_year $1 half
    - <days> 的? <zh_half> 年|月|个月 => nth_unit $2 half $1
    - <zh_half> 月|个月 => nth_unit_now $1 half month
    - <zh_half> 周 => nth_unit_now $1 half week
    - <reign_years>
    - <year_shift> 的? 今天|今日|这时候|这个时候 => same_day $1 year
    - <zh_shift> <period> 的? 今天|今日|这时候|这个时候 => same_day
    - 前|头 <number> 季度 => nth_unit_now 1 quarter year $1
    - 最后一 周 => nth_unit_now -1 week month
    - 今明两天 => either_side 2
    - 年初至今|今年迄今 => portion_of_this gone year
    - <zh_shift> <period> => relative
    - <zh_shift> <day_name> => in_week
    - <zh_shift> <week_part> => in_week
    - <zh_shift> <months> => shifted
    - <zh_season> => season
    - <years> <short_season> => within
    - 周 <zh_portion> ?> portion_of_this $1 week
    - <number> 季度 => of_year $1 quarter
    - <nth> 季度|季 => of_year $1 quarter
    - <nth> 周 => of_this_year $1 week
    - <number> 年代 => decade
    - <number> 世纪 => century
    - <days> <number> 年代 => decade_of $2 $1
    - <days> 的 <days> => within
    - <days> 的? <zh_which> <period> => nth_unit $2 $3 $1
    - <days> 的? <zh_which> <days> => nth $2 $3 $1
    - <days> 的? 前|头 <number> 个? <period> => nth_unit 1 $3 $1 $2
    - <days> 的? 最后|后 <number> 个? <period> => nth_unit -1 $3 $1 $2
    - <days> 的? 前半年|前半月 => nth_unit 1 half $1
    - <days> 的? 后半年|后半月 => nth_unit 2 half $1
    - <nth> 个? <period> ?> of_year
    - <ten_days> => ten_days
    - <days> 年|月|的年|的月? <zh_portion> => portion $2 $1
    - 月 <zh_portion> => portion_of_this $1 month
    - 年 <zh_portion> => portion_of_this $1 year
    - 从|自? <days> <to> <days> 之间|间|期间|止|为止? => through
    - 从|自? <numbered_month> <to> <months> 之间|间|期间? => through
    - <days> 和|与|跟 <days> 之间|间|期间 => through
    - <length> <zh_ago> => offset_days
    - 过|再过 <length> => offset_days $1 1
    - 这两天|这几天 => either_side 3
    - <days> 的? <zh_ago> <length> ?> offset_days $3 $2 $1
    - <reign_years> <lunar_months> => within
    - <lunar_months> ?>
    - 农历|阴历 <zh_month> => lunar_month
    - 农历|阴历 <lunar_months>
    - 公元 <number> 年 => reign_year $1
    - <two_digits> <to> <two_digits> 年 ?> short_years
    - <years> <number> 季 => nth_unit $2 quarter $1
    - 今 <short_season> => shifted 0 $1
    - 下个|下一个 <holiday_days> => shifted 1 $1
    - 上个|上一个 <holiday_days> => shifted -1 $1
    - 下个|下一个 十年|10年 => relative 1 decade
    - 上个|上一个 十年|10年 => relative -1 decade
    - <year_shift> 同月|本月|这个月 => same_unit month $1 year
    - <length> <zh_ago> 的? 今天 => offset_days
    - <days> 那天|当天|这天
    - <days> 晚些时候 => portion later $1
    - <days> 早些时候 => portion earlier $1
  short_season:
    - 春 => season 3
    - 夏 => season 6
    - 秋 => season 9
    - 冬 => season 12
  oclock:
    - <number> 点|时 ~> clock
  clock:
    - <oclock> 整|多|钟|正?
    - <oclock> 过 <zh_minutes> => past $2 $1
    - <oclock> <zh_minutes> => past $2 $1
    - <oclock> 过? <number> 分 => past $2 $1
    - <oclock> <two_digits> => past $2 $1
    - <number> 点 <uncounted> => spoken_clock
    - <number> 点|时 <number> 分 <number> 秒 => clock
    - 差 <number> 分? <oclock> => past $1 $2 -1
    - <oclock> 差 <number> 分? => past $2 $1 -1
    - 差 <zh_minutes> <oclock> => past $1 $2 -1
    - <oclock> 差 <zh_minutes> => past $2 $1 -1
    - <clock> 分|点
    - 差 <zh_minutes> <parts> <oclock> => short_of
    - 差 <number> 分? <parts> <oclock> => short_of
  length:
    - <amount> 多|余? <zh_unit> => length
    - <amount> 个多月 => length $1 month
    - 几 <zh_unit> => length 3 $1
    - 半 <zh_unit> => length 0.5 $1
    - <number> 个半 <zh_unit> => length_and $1 0.5 $2
    - <number> 个半月 => length_and $1 0.5 month
    - <number> <zh_unit> 半 => length_and $1 0.5 $2
    - <number> 个多小时 => length $1 hour
    - <zh_minutes> 钟 => length $1 minute
    - <length> 又|零? <number> 时 => plus_amount $1 $2 hour
    - <length> 又|零? <number> 分 => plus_amount $1 $2 minute
    - <number> 分半 => length_and $1 0.5 minute
    - 全天|整天|一整天 ?> length 1 day
    - <number> 分 <number> 秒|秒钟 => minutes_seconds
    - 数 <zh_unit> ?> length 3 $1
    - 一? 整|整个 <period> ?> length 1 $1
  time:
    - 今晚|今夜 => part_of_day 0 evening
    - 明晚 => part_of_day 1 evening
    - 昨晚|昨夜 => part_of_day -1 evening
    - 前晚 => part_of_day -2 evening
    - 今早|今晨 => part_of_day 0 morning
    - 明早|明晨 => part_of_day 1 morning
    - <time> 的 <time> => merge
    - <zone> 的 <time> => zoned $2 $1
    - 从|自? <time> <to> <time> 之间|间? => between
    - <time> 和|与|跟 <time> 之间|间 => between
    - <length> <zh_ago> => offset
    - 过|再过 <length> => offset $1 1
    - <zh_near> <length> 内|里|之内|以内|中|间? => window
    - <zh_shift> 小时|钟头 => unit_window $1 hour
    - <zh_shift> 分钟 => unit_window $1 minute
    - <zh_near> <number> 日 => unit_window $1 day $2
    - <length> 内|之内|以内 => inside $1
    - 近|最近|这? <length> 来|以来 => window -1 $1
    - 从|自? <time> 开始|起 <length> => lasting
    - 从|自|自从? <time> <zh_bound> => bounded $2 $1
    - <meals> <zh_bound> => bounded $2 $1
    - 每|每个|每逢 <weekdays> => weekly 1 $1
    - 隔周|每两周 的? <weekdays> => weekly 2 $1
    - 每月|每个月 的? <zh_which> <weekday> => monthly
    - 每月|每个月|每年|每|每个 <time> => recurring
    - <days> 的? 这个时候|这时候|这个时间|此时|这会儿 => at_this_time
    - <count_of_days> 内|之内|以内 => inside
    - <time> 晚些时候|稍晚|稍晚些时候 => portion_of_day later $1
    - <time> 早些时候|稍早|稍早些时候 => portion_of_day earlier $1
  same_period:
    - 当|同|同一|同一个 <period> => relative 0 $1
  phrase:
    - <same_period> ?> as_time
    - 当天|当日|同一天|那天 的? <phrase> ~>
    - 在|于|大约|大概 <phrase> ~>
    - <phrase> 左右|前后|的时候|期间
    - <number> 晚|夜 ?> length $1 day
  each_unit:
    - 每|每个|每一 <period> => repeat 1 $1
    - 每日 => repeat 1 day
    - 每|每个 <zh_unit> => repeat 1 $1
    - 每|每隔 <number> <zh_unit> => repeat
  amount:
    - 俩 => constant 2
    - 仨 => constant 3
  lunar_months:
    - <lunar_month> => lunar_month
  count_of_days:
    - <number> 日 => length $1 day
