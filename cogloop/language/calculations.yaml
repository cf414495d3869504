# The words of a calculation. Each key is what its phrases stand for; a text with any other word is no calculation.
asks: >-
  what is, what's, whats, what are, what does, how much is, how much are, calculate, compute, work out, equals, equal,
  make, =, 计算, 算一下, 算算, 算, 等于, 等于多少, 等于几, 是多少, 是几, 得多少, 多少
filler: >-
  please, can you, could you, tell me, the, exactly, there, are, is, it, be, will, was, left, to go, hey, ?, !, ., 。,
  $, €, £, ¥, 元, 块, 请, 请问, 帮我, 一下, 呢, 啊, 还有, 有, 之间, 相差, 相隔, 是, 了, 从
"+": +, plus, added to, 加, 加上
"-": "-, −, minus, take away, 减, 减去, 减掉, 负"
"*": "*, x, ×, times, multiplied by, 乘, 乘以"
/: /, ÷, divided by, over, 除以
mod: mod, modulo
^: ^, **, to the power of, to the power
raised 2: squared, ², 的平方
raised 3: cubed, ³, 的立方
raised 0.5: 的平方根, 开平方
power: 次方
root: square root of, sqrt, √, 根号
"%": "%, percent, per cent"
of: of, 的
off: "off"
half: half, 一半
(: (
): )
# A verb before its two numbers, and what stands between them.
verb +: add, sum of
verb *: multiply, product of
verb /: divide
verb -: subtract
and: and, by, to, 和, 与, 到
from: from, between
# Dates.
which day: what date, what day, which day, which date, the date, what's the date, what is the date, 几号, 是几号, 是几月几号, 哪天, 哪一天, 几月几号, 星期几, 周几, 什么日子
days: how many days, number of days, how long, 多少天, 几天, 多久
weeks: how many weeks, 多少周, 几周, 几个星期
working days: how many working days, how many business days, how many workdays, 多少个工作日, 几个工作日
until: until, till, before, 离, 距, 距离
since: since, 过去, 已经过了
