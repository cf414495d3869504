# Words for the things of any table. Its own headings and cells go before them.
table_row:
  en: 'rows?|lines?|items?|entry|entries|line items?|records?|transactions?|times|often|purchases?|payments?|single|ones?'
  zh: '(?:一|单)?[行项条笔次单]|条目|记录|货品|商品|东西'
table_occasion: {en: 'shift|trip|journey|run|order|sale|visit|job|call|booking|session|delivery', zh: '订单|班次|趟'}
# Measure words: for kinds of things, for pieces of goods, and for either.
table_sort: {en: 'kinds?|sorts?', zh: '一?[家位名种类款]'}
table_piece: {en: 'units|pieces', zh: '[件台箱套本]'}
table_one: {zh: '一?[个张场份]'}
table_money:
  en: 'costs?|budget(?:ed)?|amounts?|money|value|worth|expenses?|spending|expenditure|(?:most |least )?expensive|cheap\w*|dearest|priciest|costliest|dollars|euros|pounds|yuan|rmb|usd|eur|gbp|cny'
  zh: 费用|预算|金额|支出|成本|开销|开支|价值|货值|钱|元|最?(?:贵|便宜)
table_length: {en: 'long(?:er|est)?|shortest|far|farthest|furthest|time|distance', zh: '时间|时长|[久远]'}
# Verbs of what went in or out, which make "how much" a sum.
table_dealing:
  en: |-
    spen[dt]s?|paid|pay(?:ing)?|bought|buy|purchased|sold|sell(?:ing|s)?|rais(?:e|ed)|earn(?:ed)?|made|make|br(?:ing|ought)(?: in)?|awarded|t(?:aken?|ook)(?: in)?|collect(?:ed)?|
    generated?|bill(?:ed)?|invoiced|charged?|claim(?:ed)?|logg(?:ed)|log(?= \w|$)|work(?:ed)?|used?|gave|given?|receiv(?:e|ed)|placed?|ordered|allocated|owed?s?|went|gone|
    book(?:ed)?|recorded|done|put(?: in)?|issued?|deliver(?:ed)?|carr(?:y|ied)|driven?|drove|cover(?:ed)?|scored?|donated?|handled?|clocked|incurred
  zh: '花费|花掉|[花卖买用付赚收订跑干做下交捐发开][了出到]?|支付|消费|采购|报销|贡献|带来了?|参加了?|考'
table_priced: {en: 'spen\w+|pa[iy]\w*|costs?|money|worth|expens\w+|cheap\w*|dearest|priciest|costliest', zh: '[花付钱元贵]|便宜|金额|费用'}
table_person: {en: 'whom?|whose|persons?|people', zh: '谁|个?人'}
table_mine: {en: 'i own|mine|my (?:own|name)|my|under me|am i (?:responsible|down)|i', zh: '我(?:名下|负责|的)?(?!们)'}
table_except:
  en: |-
    exclud\w+|except|no|not(?: counting| including)?|(?:is|are|was|were|has|have|do|does|did)n'?t|without|missing|other than|
    apart from|aside|besides|leav\w+ out|ignor\w+|minus|non
  zh: 除了|除去|不含|不算|不包括|不是|扣除|去掉|排除|没有?|以外|之外|除外|[非除不未]
table_filler:
  en: |-
    table|sheet|spreadsheet|csv|tsv|xlsx|file|list(?:ed)?|column|data|attach(?:ed|ment)|sent|different|distinct|unique|so far|to date|ever|whole|entire|grand|figure|
    based|gets?|got|together|under|against|owns?|owned|responsible|project|comes?|came|appear|hold|plus|only|assigned|set|send
  zh: '表格?|文件|附件|清单|明细|数据|不同|分别|所有|全部|名下|负责|项目|来自|列出?|只看?|大家|剩下|到现在|到目前为止'
# Words that change what is asked. If one is left over, the figure is not one that was understood.
table_logic:
  en: |-
    than|why|when|where|before|after|until|till|between|ago|if|should|will|would|must|ought|supposed|whether|over(?! the)|
    how (?!about|m)\w+|else|today|anyone|mention\w*|say|said
  zh: '为什么|为啥|什么时候|哪[里儿]|之[前后]|以[前后上下内]|怎么|如何|应该|可以|如果|是否|说|多[久长大]'
a_table: {en: 'table|(?:spread)?sheet|csv|xlsx|column|list|log|rows|lines|items', zh: '表|清单|明细|台账|各项'}
table_and: {en: 'and|or|plus|,|&', zh: '和|与|或|及|跟|、'}
table_lead_in: {en: 'in|on|for|during|of|the'}
table_day: {en: days?|daily, zh: '一?[天日]'}
table_week: {en: weeks?|weekly, zh: '一?周'}
table_month: {en: months?|monthly|month by month, zh: '个?月[份度]?'}
table_quarter: {en: quarters?|quarterly, zh: '个?季度'}
table_year: {en: years?|yearly, zh: '一?年[份度]?'}

# What a heading says about its column.
money_column:
  en: 'amounts?|totals?|costs?|budget|value|sum|spend|spent|price|revenue|sales|fees?|salary|pay|usd|eur|gbp|cny|rmb'
  zh: 额|合计|总价|单价|价格|费|预算|支出|收入|工资|元
total_column: {en: 'totals?|amounts?', zh: 合计|总|金额}
length_column: {en: 'h(?:ou)?rs|days|minutes|duration|km|miles|distance', zh: 小时|天数|工时|时长|公里|里程}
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
