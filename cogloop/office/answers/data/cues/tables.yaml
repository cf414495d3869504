# What a question asks of a table. Where two overlap, the longer wins, and then the earlier entry.
table_sum:
  en: 'tot(?:s|ted)? up|tally(?: up)?|comes? (?:out )?to|came to|total(?:l?ed|s)?|sum(?: up)?|add(?:s|ed)?(?: (?:it|them))? (?:up|together)|altogether|all together|combined|in all|overall|all told|all in(?! \w)|break ?down'
  zh: '合起来|总的|汇总|加一?下|一共|总共|合计|总计|加起来|加在?一起|总额|总和|总数|总量|共计|累计|加总|求和|共|总'
table_mean: {en: on average|average|mean|avg, zh: '平均[值数]?|均值'}
table_median: {en: median, zh: 中位数}
# These pick one row even when a group is named: "who made the largest gift".
table_largest:
  en: 'dearest|costliest|biggest|largest|most expensive|priciest|longest|max(?:imum)?'
  zh: '最大值?|最贵|最长'
table_smallest:
  en: 'smallest|cheapest|least expensive|shortest|min(?:imum)?'
  zh: '最小值?|最便宜|最短'
table_most: {en: highest|most|top|best, zh: 最高|最多|最好}
table_least: {en: lowest|least|fewest|bottom|worst, zh: 最低|最少|最差}
table_count:
  en: 'how many|how often|number of|count(?: up)?'
  zh: '数一?[下数]|(?:几|多少)(?:个|种|家|位|名|件|台|款|类)?(?!钱)|[笔次条个]数'
table_much: {en: how much, zh: '多少[钱元]'}
table_by: {en: by|across, zh: '按照?'}
table_each: {en: per|each|every, zh: '每一?[个位家种]?|各[个位家]?'}
table_which: {en: which|what, zh: '哪一?[个位家种些类]?|什么'}
table_who: {en: 'whom?|whose', zh: 谁}
table_except:
  en: excluding|exclude|except|not|n't|without|other than|apart from|besides|leaving out|non
  zh: 除了|除去|不含|不算|不包括|不是|扣除|去掉|非|除
table_row:
  en: 'rows?|lines?|items?|entry|entries|line items?|records?|transactions?|times|purchases?|payments?|single|ones?'
  zh: '(?:一|单)?[行项条笔次单]|条目|记录|货品|商品|东西'
table_money:
  en: 'costs?|budget(?:ed)?|amounts?|money|value|worth|expenses?|spending|expenditure|dollars|euros|pounds|yuan|rmb|usd|eur|gbp|cny'
  zh: 费用|预算|金额|支出|成本|开销|开支|价值|货值|钱|元
# Verbs of what went in or out, which make "how much" a sum.
table_dealing:
  en: |-
    spen[dt]s?|paid|pay(?:ing)?|bought|buy|purchased|sold|sell(?:ing|s)?|rais(?:e|ed)|earn(?:ed)?|made|make|br(?:ing|ought) in|t(?:ake|ook) in|collect(?:ed)?|
    generated?|bill(?:ed)?|invoiced?|charged?|claim(?:ed)?|logg?(?:ed)?|work(?:ed)?|used?|gave|given?|receiv(?:e|ed)|placed?|order(?:ed)?|allocated|owed?s?|went|booked|recorded|did
  zh: '花费|花掉|花|[买卖用付赚收]了|卖出?|买|支付|消费|采购|报销|贡献'
table_mine:
  en: "i own|mine|my (?:own|name)|my|under me|am i (?:responsible|down)|(?:did|have|do) i|i(?:'ve)?(?= (?:spen|paid|bought|sold|claim|log|work))"
  zh: '我(?:名下|负责|的)?(?!们)'
table_filler:
  en: |-
    table|sheet|spreadsheet|csv|file|list(?:ed)?|column|data|attach(?:ed|ment)|sent|different|distinct|unique|so far|to date|ever|whole|entire|grand|figure|
    going by|according to|based on|looking at|per the|work out|calculate|compute|find|check|see|get|got|need|want|like|under|against|owns?|owned|responsible|project|grouped|split|broken down|comes?|came|appear|hold
  zh: '表格?|文件|附件|清单|明细|数据|不同|分别|所有|全部|名下|负责|项目|统计|算一?[算下]?|计算|分组|排名|来自|份'
# Words that change what is asked. If one is left over, the question has not been understood.
table_logic:
  en: |-
    no|than|why|before|after|until|till|between|ago|if|should|will|would|can(?! you)|could(?! you)|must|ought|supposed|whether|over(?! the)|
    how (?!about)\w+|else|now|today|people|anyone|mention\w*|say|said
  zh: '不|没|为什么|为啥|之[前后]|以[前后上下内]|怎么|如何|应该|可以|能|如果|是否|说|多[久长大]'

table_and: {en: 'and|or|plus|,|&', zh: '和|与|或|及|跟|、'}
table_excepted: {en: excluded|aside, zh: 以外|之外|除外}
table_above:
  en: 'over|above|more than|greater than|larger than|bigger than|exceed(?:s|ed|ing)?|>'
  zh: 超过|大于|高于|多于
table_at_least: {en: at least|no less than|>=, zh: 至少|不低于|不少于}
table_below: {en: under|below|less than|fewer than|smaller than|cheaper than|<, zh: 低于|小于|少于|不到|不足}
table_at_most: {en: at most|up to|no more than|<=, zh: 至多|不超过|不高于}
table_or_more: {en: 'or more|and (?:up|over|above)', zh: '及?以上'}
table_or_less: {en: 'or less|or fewer|and (?:under|below)', zh: '及?以[下内]'}
table_day: {en: '(?:(?<=per )|(?<=by )|(?<=each )|(?<=which )|(?<=what ))day|daily', zh: '(?<=[每按哪])一?[天日]'}
table_week: {en: '(?:(?<=per )|(?<=by )|(?<=each )|(?<=which )|(?<=what ))week|weekly', zh: '(?<=[每按哪各])一?周'}
table_month:
  en: '(?:(?<=per )|(?<=by )|(?<=each )|(?<=which )|(?<=what ))month|monthly'
  zh: '(?:(?<=[每按哪各])|(?<=[每哪各]个))月份?'
table_quarter:
  en: '(?:(?<=per )|(?<=by )|(?<=each )|(?<=which )|(?<=what ))quarter|quarterly'
  zh: '(?:(?<=[每按哪各])|(?<=[每哪各]个))季度'
table_year:
  en: '(?:(?<=per )|(?<=by )|(?<=each )|(?<=which )|(?<=what ))year|yearly'
  zh: '(?<=[每按哪各])一?年[份度]?'

# What a heading says about its column.
money_column:
  en: 'amounts?|totals?|costs?|budget|value|sum|spend|spent|price|revenue|sales|fees?|salary|pay|usd|eur|gbp|cny|rmb'
  zh: 额|合计|总价|单价|价格|费|预算|支出|收入|工资|元
price_column: {en: 'unit (?:price|cost)|(?:price|cost) (?:per \w+|each)|price|rate', zh: 单价|时薪}
rate_column:
  en: 'per|each|rate|percent(?:age)?|age|score|rating|balance|unit (?:price|cost)|%'
  zh: 单价|率|比|年龄|分数|余额
key_column: {en: 'id|no|nr|number(?! of)|code|ref|zip|phone|year|#', zh: 号|编码|电话|年份}
person_column:
  en: 'name|person|owner|employee|staff|member|author|assignee|customer|client|payee|payer|rep|manager|who|by|\w{3,}(?:er|or|ant|ee)'
  zh: 姓名|人|员|客户|者
yes_cell: {en: '^(?:yes|y|true|x)$', zh: '^是$'}
no_cell: {en: '^(?:no|n|false)$', zh: '^否$'}
