# Named days, by the rules that feasts.py reads.
words:
  holiday:
    1 1: new year?, new year's day, new years day, new year's, new years, 元旦, 元旦节, 新年?
    2 14: valentine's day, valentines day, valentine's, 情人节, 情人節
    3 8: women's day, international women's day, 妇女节, 婦女節
    3 17: saint patrick, st patrick, st patrick's day, st. patrick's day, saint patrick's day
    4 1: april fools, april fools' day, april fool's day, april fools day, 愚人节
    4 22: earth day
    5 1: may day, workers' day, international workers' day, 劳动节, 勞動節, 五一, 五一节
    6 14: flag day
    6 19: juneteenth
    2 2: groundhog day
    5 5: cinco de mayo
    7 14: bastille day
    11 1: all saints day, all saints' day
    11 5: guy fawkes day, bonfire night
    7 4: independence day
    10 31: halloween, 万圣节
    11 11: veterans day, remembrance day, 双十一, 光棍节
    12 24: christmas eve, xmas eve, 平安夜
    12 25: christmas, christmas day, xmas, 圣诞, 圣诞节, 聖誕節
    12 26: boxing day
    12 31: new year's eve, new years eve, nye
    easter: easter, easter sunday, easter day, 复活节
    easter -2: good friday
    easter +1: easter monday
    easter -7: palm sunday
    easter -46: ash wednesday
    easter -47: mardi gras, shrove tuesday
    easter +49: pentecost, whit sunday
    nth 3 0 1: martin luther king day, martin luther king jr day, mlk day
    nth 3 0 2: presidents day, presidents' day
    nth 2 6 5: mother's day, mothers day, 母亲节, 母親節
    nth 5 0 5: memorial day
    nth 3 6 6: father's day, fathers day, 父亲节, 父親節
    nth 1 0 9: labor day, labour day
    nth 2 0 10: columbus day
    nth 4 3 11: thanksgiving, thanksgiving day, 感恩节
    nth 4 3 11 +1: black friday
    nth 4 3 11 +4: cyber monday
    lunar 1 1: chinese new year, lunar new year, spring festival, 春节, 春節, 大年初一
    lunar 8 15: mid-autumn festival, 中秋, 中秋节, 中秋節
    3 7: 女生节
    3 12: 植树节
    5 4: 青年节
    6 1: 儿童节, 兒童節
    7 1: 建党节
    8 1: 建军节
    9 10: 教师节, 教師節
    10 1: 国庆, 国庆节, 國慶, 國慶節
    term 15: 清明, 清明节
    term 270: 冬至
    lunar 1 1 -1: 除夕, 大年三十, 年三十
    lunar 1 15: 元宵, 元宵节, 元宵節
    lunar 5 5: 端午, 端午节, 端午節
    lunar 7 7: 七夕
    lunar 9 9: 重阳, 重阳节, 重陽節
    lunar 12 8: 腊八, 腊八节
