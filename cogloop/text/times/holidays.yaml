# Named days, by the rules that holidays.py reads.
words:
  holiday:
    1 1: new year?, new year's day, new years day, new year's, new years, 元旦, 元旦节, 新年?
    2 14: valentine's day, st. valentine's day, st valentine's day, saint valentine's day, valentines day, valentine's, 情人节
    3 8: women's day, international women's day, 妇女节, 三八妇女节, 三八节
    3 17: saint patrick, st patrick, st patrick's day, st patricks day, st. patrick's day, saint patrick's day
    4 1: april fools, april fools' day, april fool's day, april fools day, 愚人节
    4 22: earth day
    5 1: may day, workers' day, international workers' day, 劳动节, 五一, 五一节, 五一劳动节, 国际劳动节
    6 14: flag day
    6 19: juneteenth
    2 2: groundhog day
    5 5: cinco de mayo
    7 14: bastille day
    11 1: all saints day, all saints' day
    11 5: guy fawkes day, bonfire night
    7 4: independence day
    10 31: halloween, halloween day, all hallows eve, all hallows' eve, 万圣节, 万圣夜
    11 11: veterans day, veteran's day, veterans' day, armistice day, singles day, singles' day, 双11, remembrance day, 双十一, 光棍节
    12 24: christmas eve, xmas eve, 平安夜, 圣诞夜
    12 25: christmas, christmas day, xmas, 圣诞, 圣诞节
    12 26: boxing day
    12 31: new year's eve, new year eve, new years eve, nye
    easter: easter, easter sunday, easter day, 复活节
    easter -2: good friday
    easter +1: easter monday
    easter -7: palm sunday
    easter -46: ash wednesday
    easter -47: mardi gras, pancake day, shrove tuesday
    easter +49: pentecost, whitsunday, whit sunday
    nth 3 0 1: martin luther king day, martin luther king jr. day, martin luther king jr day, mlk day
    nth 3 0 2: washington's birthday, president's day, presidents day, presidents' day
    nth 2 6 5: mother's day, mothers day, 母亲节
    nth 5 0 5: memorial day
    nth 3 6 6: father's day, fathers day, 父亲节
    nth 1 0 9: labor day, labour day
    nth 2 0 10: columbus day, indigenous peoples day, indigenous peoples' day
    nth 4 3 11: thanksgiving, thanksgiving day, 感恩节
    nth 4 3 11 +1: black friday
    nth 4 3 11 +4: cyber monday
    lunar 1 1: chinese new year, lunar new year, spring festival, 农历新年, 春节, 大年初一
    lunar 8 15: mid-autumn festival, mid autumn festival, mid-autumn day, mid autumn day, moon festival, 中秋, 中秋节
    3 7: girls day, girls' day, 女生节
    3 12: tree planting day, 植树节
    5 4: youth day, 五四青年节, 青年节
    6 1: children's day, childrens day, 六一儿童节, 六一节, 儿童节
    7 1: canada day, 建党节
    8 1: 八一建军节, 建军节
    9 10: teachers day, teachers' day, teacher's day, 教师节
    10 1: 十一国庆节, 十一国庆, 国庆, 国庆节
    term 15: tomb sweeping day, qingming festival, 清明, 清明节
    term 270: 冬至
    lunar 1 1 -1: 除夕, 大年三十, 年三十
    lunar 1 15: lantern festival, 元宵, 元宵节
    lunar 5 5: dragon boat festival, 端午, 端午节
    lunar 7 7: 七夕, 七夕节
    lunar 9 9: double ninth festival, 重阳, 重阳节
    lunar 12 8: 腊八, 腊八节
    hijri 1 1: islamic new year
    hijri 10 1: eid al fitr, eid al-fitr, eid ul fitr, eid-ul-fitr, 开斋节
    hijri 12 10: eid al adha, eid al-adha, eid ul adha, eid-ul-adha, 古尔邦节, 宰牲节
    1 6: epiphany?
    3 1: st david's day, st. david's day
    3 14: pi day
    3 15: 消费者权益日
    4 23: st george's day, st. george's day, saint george's day
    4 25: anzac day
    1 26: australia day
    5 12: nurses day, nurses' day, 护士节
    6 5: world environment day, 世界环境日
    9 11: patriot day
    11 2: all souls day, all souls' day
    11 30: st andrew's day, st. andrew's day
    12 12: 双十二, 双12
    easter -3: maundy thursday, holy thursday
    easter -1: holy saturday, easter saturday
    easter +39: ascension day
    easter +50: whit monday
    easter +56: trinity sunday
    easter +60: corpus christi?
    nth 5 4 4: arbor day
    nth 1 0 11 +1: election day
    lunar 2 2: 龙抬头
    lunar 7 15: 中元节
    lunar 12 23: 小年?
    term 0: 春分
    term 90: 夏至
    term 180: 秋分
    hijri 9 1: ramadan?
