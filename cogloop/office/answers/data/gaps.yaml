# The line that an answer gets when it may depend on something that was not read.
one: {en: "Note: {what}.", zh: "注意：{what}。"}
several: {en: "Note: {what}. `cogloop doctor` lists {count} more.", zh: "注意：{what}。另有{count}项，见 cogloop doctor。"}
scan: {en: "I could not read the scanned pages of {name}", zh: "{name} 中的扫描页无法读取"}
locked: {en: "I could not read {name}, which is encrypted", zh: "{name} 已加密，无法读取"}
hidden: {en: "the hidden parts of {name} are left out", zh: "{name} 中隐藏的内容未计入"}
limit: {en: "I could not read all of {name}, which is past a limit", zh: "{name} 超出限制，未能全部读取"}
kind: {en: "I could not read {name}, because of its format", zh: "{name} 的格式不受支持，无法读取"}
other: {en: "I could not read all of {name}", zh: "{name} 未能全部读取"}
