which address: {en: "{name} has several addresses. Which one: {options}?", zh: "{name}有好几个邮箱，用哪一个：{options}？"}
give addresses:
  en: "{names} each have several addresses, so I sent nothing. Please give the addresses."
  zh: "{names}都有好几个邮箱，所以没有发送。请直接写出邮箱地址。"
passed: {en: "Warning: that time has passed.", zh: "注意：这个时间已经过去了。"}
skipped: {en: "The clocks go forward then, so there is no {when}.", zh: "那天时钟会拨快，没有{when}这个时间。"}
only a mail:
  en: "I found no such file, so I sent nothing. There is a mail, “{subject}”, with nothing attached, which I can forward."
  zh: "没有找到这个文件，所以没有发送。有一封邮件《{subject}》，但没有附件；需要的话我可以转发它。"

# Words by which a request asks for a file, and words by which it asks for a mail.
file words:
  en: >
    slides, deck, presentation, spreadsheet, sheet, report, pdf, file, document, doc, attachment, photos, pictures, drawings,
    contract, agreement, invoice, minutes, proposal, plan, policy, form, certificate, certificates, proofs, draft, nda, spec, manual, cv
  zh: 文件, 文档, 附件, 资料, 报告, 报表, 表格, 对账单, 清单, 合同, 协议, 方案, 纪要, 图纸, 照片, 幻灯片, 发票, 手册, 简历, ppt
mail words:
  en: forward, forwarding, pass (on|along), thread, (the|that|'s|his|her|latest|last) (mail|email|message|note), (mail|email|message) (from|about)
  zh: 转, 的邮件, 封邮件, 封信, 来信
