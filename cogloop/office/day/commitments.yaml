# How the sentences of a mail promise something, or set a deadline. These are regular expressions.
promise:
  - \b(?:i|we)(?:'ll| will| shall|'m going to|'re going to| am going to| are going to| promise to| commit to) (?!not\b|never\b|need\b|want\b|have to\b|be (?:out|away|off|on|in|at|back|there|late)\b)
  - \byou(?:'ll| will) (?:have|get|receive|hear)\b
  - \b(?:i|we) (?:can|should) (?:have|get|send) .* by\b
  - (?:^|[.,] )will (?:send|get|have|share|confirm|follow|come back|let you)\b
  - \b(?:leave it with me|i owe you)\b
  - 我们?(?:会(?!议)|将|来(?!不)|保证|承诺|答应|负责|争取|一定|尽快|稍后|回头)
  - (?<![给诉复回发找帮])我们?[^，。？我]{0,16}(?:[给发回][你您]|[答回]复[你您]|发过去|发出|提交)(?![^，。]{0,8}[了吗的])
  - (?:前|之内|以内)[^，。？我]{0,8}(?:[给发][你您]|[答回]复[你您])
deadline:
  - \b(?:by|due|deadline|cut-?off|no later than|at the latest|closes?|expires?|valid (?:until|through)|last day|you have until)\b
  - \b(?:i|we)(?:'ll)? need\b
  - 截止|最晚|最迟|不晚于|到期|为止|期限|务必
