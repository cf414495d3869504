# Names of time zones. Where several share an abbreviation, the user's own wins, or else the first.
words:
  zone:
    UTC: utc, gmt, zulu, z?
    America/Los_Angeles: pst, pdt, pt?, pacific?, pacific time, pacific standard time
    America/Denver: mst, mdt, mt?, mountain time
    America/Chicago Asia/Shanghai: cst
    America/Chicago: cdt, ct?, central?, central time, central standard time
    America/New_York: est, edt, et?, eastern?, eastern time, eastern standard time
    Europe/London: bst
    Europe/Berlin: cet, cest, central european time
    Europe/Athens: eet, eest
    Asia/Kolkata Europe/Dublin Asia/Jerusalem: ist
    Asia/Shanghai: china standard time
    Asia/Singapore: sgt
    Asia/Hong_Kong: hkt
    Asia/Tokyo: jst
    Asia/Seoul: kst
    Australia/Sydney: aest, aedt
  city:
    America/Los_Angeles: los angeles, la, san francisco, sf, seattle, california, west coast, vancouver, san jose, portland, 洛杉矶, 旧金山, 西雅图, 硅谷, 加州, 美西, 美国西部, 太平洋, 温哥华
    America/Denver: denver
    America/Chicago: chicago, austin, dallas, houston, texas, 芝加哥, 美中, 美国中部
    America/New_York: new york, nyc, ny, boston, washington, miami, atlanta, east coast, toronto, montreal, 纽约, 波士顿, 华盛顿, 美东, 美国东部, 多伦多
    America/Mexico_City: mexico city
    America/Sao_Paulo: sao paulo, são paulo, brazil, 圣保罗, 巴西
    America/Argentina/Buenos_Aires: buenos aires
    Pacific/Honolulu: hawaii, honolulu
    Europe/London: london, uk, british, manchester, edinburgh, 伦敦, 英国
    Europe/Dublin: dublin, ireland, irish
    Europe/Lisbon: lisbon, portugal
    Europe/Paris: paris, france, french, 巴黎, 法国
    Europe/Berlin: berlin, munich, frankfurt, hamburg, stuttgart, germany, german, 柏林, 慕尼黑, 法兰克福, 汉堡, 德国, 中欧, 欧洲中部
    Europe/Amsterdam: amsterdam, rotterdam, netherlands, dutch, 阿姆斯特丹, 鹿特丹, 荷兰
    Europe/Brussels: brussels
    Europe/Madrid: madrid, barcelona, spain, 马德里, 西班牙
    Europe/Rome: rome, milan, italy, 罗马, 米兰, 意大利
    Europe/Zurich: zurich, zürich, geneva, swiss, 苏黎世, 瑞士
    Europe/Vienna: vienna
    Europe/Prague: prague
    Europe/Warsaw: warsaw, poland
    Europe/Stockholm: stockholm, sweden, swedish, 斯德哥尔摩, 瑞典
    Europe/Oslo: oslo, norway, 奥斯陆, 挪威
    Europe/Copenhagen: copenhagen, denmark, danish, 哥本哈根, 丹麦
    Europe/Helsinki: helsinki, finland
    Europe/Athens: athens
    Europe/Istanbul: istanbul
    Europe/Moscow: moscow, 莫斯科
    Africa/Cairo: cairo
    Africa/Lagos: lagos
    Africa/Nairobi: nairobi
    Africa/Johannesburg: johannesburg, cape town
    Asia/Jerusalem: tel aviv, israel
    Asia/Dubai: dubai, 迪拜
    Asia/Kolkata: india, delhi, mumbai, bangalore, bengaluru, chennai, hyderabad, pune, 印度, 新德里, 孟买, 班加罗尔
    Asia/Bangkok: bangkok, hanoi, 曼谷, 泰国, 越南
    Asia/Jakarta: jakarta
    Asia/Singapore: singapore, kuala lumpur, 新加坡, 吉隆坡
    Asia/Manila: manila
    Asia/Shanghai: beijing, shanghai, shenzhen, guangzhou, hangzhou, chengdu, suzhou, china, 北京, 上海, 深圳, 中国, 国内
    Asia/Hong_Kong: hong kong, hk, 香港
    Asia/Taipei: taipei, 台北
    Asia/Tokyo: tokyo, osaka, japan, 东京, 日本
    Asia/Seoul: seoul, korea, 首尔, 韩国
    Australia/Perth: perth
    Australia/Sydney: sydney, melbourne, 悉尼, 墨尔本
    Pacific/Auckland: auckland, new zealand, 奥克兰, 新西兰
    UTC: 格林尼治, 格林威治, 世界标准, 协调世界
