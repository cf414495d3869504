sum: {en: "The total of {column}", zh: "{column}合计"}
mean: {en: "The mean of {column}", zh: "{column}平均"}
median: {en: "The median of {column}", zh: "{column}中位数"}
largest: {en: "The largest {column}", zh: "{column}最大值"}
smallest: {en: "The smallest {column}", zh: "{column}最小值"}
count: {en: "The number of rows", zh: "行数"}
distinct: {en: "The number of different values of {column}", zh: "不同{column}的个数"}
figure: {en: "{what} is {value}.", zh: "{what}为 {value}。"}
figure_over_rows: {en: "{what} is {value}, over {count} rows.", zh: "{what}为 {value}，共{count}项。"}
by_group: {en: "{what}, by {group}:", zh: "{what}，按{group}："}
keep_largest: {en: "{what} is highest for {value}.", zh: "{what}最高的是{value}。"}
keep_smallest: {en: "{what} is lowest for {value}.", zh: "{what}最低的是{value}。"}
and: {en: " and ", zh: " 和 "}
scope: {en: "; ", zh: "；"}
except: {en: "not {values}", zh: "{values}除外"}
no_group: {en: "(blank)", zh: "（空白）"}
day: {en: day, zh: 日}
week: {en: week, zh: 周}
month: {en: month, zh: 月}
quarter: {en: quarter, zh: 季度}
year: {en: year, zh: 年}
cut:
  en: "{name} has more than {limit} rows (TABLE_ROWS), and I read only those, so any figure could be short."
  zh: "{name} 超过了 {limit} 行的上限（TABLE_ROWS），只读入了这些行，算出的数可能不全。"
undated: {en: "{name} has no column of dates, so I cannot work this out for a period.", zh: "{name} 没有日期列，无法按时间计算。"}
cell: {en: "I cannot work this out from {name}. {remark}", zh: "无法根据 {name} 算出。{remark}"}
no_rows: {en: "No row of {name} fits ({scope}).", zh: "{name} 里没有符合的行（{scope}）。"}
more_remarks: {en: "There are {count} more such cells.", zh: "另有{count}处类似情况。"}
blank: {en: "Line {line} is left out: it has no {column}.", zh: "第{line}行未计入：{column}为空。"}
not_a_number:
  en: "Line {line} is left out: “{value}” under {column} is not a number."
  zh: "第{line}行未计入：{column}“{value}”不是数字。"
not_a_date:
  en: "Line {line} is left out: “{value}” under {column} is not a date."
  zh: "第{line}行未计入：{column}“{value}”不是日期。"
spare_cells:
  en: "Line {line} is left out: it has more cells than the header, up to “{value}”. Quote cells that hold a separator."
  zh: "第{line}行未计入：单元格比表头多（直到“{value}”）。含分隔符的内容请加引号。"
maybe_total:
  en: "Line {line} is left out: “{value}” looks like a row of totals, though it is not the sum of the rows above."
  zh: "第{line}行未计入：“{value}”像是合计行，但与上面各行之和不符。"
guessed_number:
  en: "Line {line}: I read “{value}” as {reading}, though its mark may be for decimals or thousands. If that is wrong, save {column} without grouping."
  zh: "第{line}行：“{value}”按 {reading} 计算，但其中的符号可能是小数点或千位分隔符。如有误，请去掉{column}的千位分隔符。"
day_or_month:
  en: "Line {line}: “{value}” may have the day or the month first. Write {column} with the year first."
  zh: "第{line}行：“{value}”分不清是日在前还是月在前。请把{column}写成年-月-日。"
partly_in_period:
  en: "Line {line}: “{value}” is longer than the period that you ask about, or lies only partly in it."
  zh: "第{line}行：“{value}”只有一部分在所问的时间内。"
no_year: {en: "Line {line}: “{value}” has no year.", zh: "第{line}行：“{value}”没有年份。"}
assumed_year: {en: "Dates such as “{value}” (line {line}) have no year; I took {reading}.", zh: "“{value}”（第{line}行）等日期没有年份，按{reading}年计算。"}
