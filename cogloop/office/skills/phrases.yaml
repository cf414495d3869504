which address: {en: "{name} has several addresses. Which one: {options}?", zh: "{name}有好几个邮箱，用哪一个：{options}？"}
give addresses:
  en: "{names} each have several addresses, so I sent nothing. Please give the addresses."
  zh: "{names}都有好几个邮箱，所以没有发送。请直接写出邮箱地址。"
no home address: {en: "I do not know which is the home address of {name}. Please give the address.", zh: "不知道{name}的私人邮箱是哪个，请直接写出邮箱地址。"}
passed: {en: "Warning: that time has passed.", zh: "注意：这个时间已经过去了。"}
skipped: {en: "The clocks go forward then, so there is no {when}.", zh: "那天时钟会拨快，没有{when}这个时间。"}
only a mail:
  en: "I found no such file, so I sent nothing. There is a mail, “{subject}”, with nothing attached. To forward that, call it a mail."
  zh: "没有找到这个文件，所以没有发送。有一封邮件《{subject}》，但没有附件；要转发它，请说明是邮件。"
