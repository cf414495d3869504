noted:
  en: Noted. I will not read "{request}" that way again.
  zh: 知道了，以后不会这样理解“{request}”。
