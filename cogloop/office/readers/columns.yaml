# The names that mail programs give the columns of their exports, in their commonest languages.
# Each is a pattern for the whole name, in lower case, without accents and with spaces for punctuation.
# The first meaning that fits counts.

contacts:
  noted: web ?(page|site|seite)( \d( value)?)?|spouse|assistant'?s? name|relation \d value|网页|配偶
  # Somebody else's details, or a column that only describes another.
  other: >-
    .*(phonetic|assistan|assistent|asistente|secreta|助理|秘書|telex|tty|callback|ruckmeldung).*|
    (e ?mail|courriel|correo|电子邮件|電子郵件|電子メール).*(display name|type|label|typ|anzeigename|angezeigter name|显示名称?|顯示名稱|类型|類型|表示名|種類)|
    (type|tipo|nom complet|nom affiche|nombre para mostrar|nombre de pantalla).* (messagerie|correo|posta|e ?mail).*|address \d (type|label)
  label: phone \d (type|label)
  fax: .*(fax|telecopie|传真|傳真|факс|팩스).*
  name: >-
    (full |display |contact )?name|contact|姓名|名称|联系人|显示名称?|顯示名稱|氏名|名前|表示名|anzeigename|vollstandiger name|
    nom complet|nom a afficher|nom affiche|nombre completo|nombre mostrado|nome completo|nome visualizzato|naam|weergavenaam|
    namn|navn|фио|отображаемое имя
  given: (first|given) ?name|名字?|vorname|prenom|nombre|nome|primeiro nome|nome proprio|voornaam|fornamn|fornavn|etunimi|imie|jmeno|ad|имя|이름
  middle: (middle|additional) name|中间名|中間名|weitere vornamen|deuxieme prenom|segundo nombre|secondo nome|segundo nome|tussenvoegsel|отчество
  family: >-
    (last|family) ?name|surname|姓氏?|nachname|familienname|nom|nom de famille|apellidos?|cognome|sobrenome|apelido|achternaam|
    efternamn|etternavn|efternavn|sukunimi|nazwisko|prijmeni|soyadı|фамилия|성
  nicknames: nick ?name|short name|maiden name|name yomi|昵称|暱稱|别名|英文名|拼音|spitzname|surnom|apodo|soprannome|bijnaam|ニックネーム|псевдоним
  emails: >-
    .*(e ?mail|e ?post|courriel|adresse (de messagerie|electronique)|correo|posta elettronica|sahkoposti|邮箱|信箱|电子邮件|電子郵件|
    メール|почт[аы]|전자 메일|이메일).*|mail( address)?
  phones: >-
    (.* )?(\w*(phone|telefo|telepho)\w*|tele?|tlf|mobil\w*|cell\w*|celular|handy\w*|movil|portable|telemovel|gsm|\w*puhelin|natel)( .*)?|
    (work|home) number|.*(电话|手机|電話|手機|携帯|телефон|전화|휴대폰).*
  title: >-
    (job |organi[sz]ation( \d)? )title|position|role|职[务位称]|職[稱務位]|役職|beruf|funktion|fonction|profession|poste|puesto|cargo|
    posizione|qualifica|functie|befattning|stilling|stanowisko|должность|직함
  honorific: title
  organisation: >-
    company( name)?|organi[sz]ation( \d)?( name)?|firma|unternehmen|公司(名[称稱])?|单位|会社名?|societe|entreprise|empresa|organizacion|
    compania|societa|azienda|bedrijf|foretag|yritys|sirket|организация|компания|회사
  department: (organi[sz]ation( \d)? )?department|部[门門署]|abteilung|service|departement|departamento|reparto|afdeling|avdelning|dział|отдел|부서
  street: >-
    (address \d |business |home |work )(street( \d)?|city|state|region|postal code|zip ?code|country( region)?)|
    street|city|state|region|postal code|country( region)?|
    (strasse|ort|postleitzahl|plz|rue|ville|code postal|calle|ciudad|codigo postal|via|citta|cap|straat|plaats|postcode)( .*)?|
    .*地址 ?(街道|市 县|省 市 自治区|邮政编码|国家 地区)
  address: address \d formatted|(business |home |work |office )?address( \d)?|.{0,4}地址|住所|adresse|anschrift|direccion|indirizzo|endereco|adres|адрес
  birthday: >-
    birthday|date of birth|geburtstag|生日|誕生日|anniversaire|date de naissance|cumpleanos|compleanno|data de nascimento|
    verjaardag|fodelsedag|urodziny|день рождения|생일
  note: notes?|comments?|notizen|notas?|remarques|notities|anotacoes|备注|附注|備註|記事|メモ|заметки|메모
  manager: manager'?s? name|name de[sr].* vorgesetzten|responsable|经理姓名

# Words in the name of a column of numbers.
numbers:
  mobile: .*(mobil|cell|celular|handy|movil|portable|gsm|手机|手機|移动|行動|携帯|мобильн|휴대).*
  home: .*(home|privat|domicile|particular|casa|thuis|住宅|家庭|自宅|домашн).*
  work: .*(business|work|office|geschaft|dienst|bureau|trabajo|ufficio|werk|商务|商務|办公|工作|会社|рабоч).*

origin:
  # Only a mail program writes these.
  export: >-
    (e ?mail|phone) \d (value|type|label)|e ?mail (\d address|display name|type)|business (phone|fax)( 2)?|screen name|
    电子邮件 ?(\d ?地址|显示名称|类型)|商务电话|商務電話|会社電話|(telefon|fax) geschaftlich|telephone bureau|telefono del trabajo|
    telefono ufficio|telefone comercial|telefoon op werk|рабочий телефон

calendar:
  title: subject|title|summary|event( name| title)?|betreff|titel|objet|sujet|titre|asunto|oggetto|assunto|onderwerp|amne|emne|temat|主题|主旨|标题|件名|тема|제목
  start_day: >-
    start date|beginnt am|startdatum|debut|date de debut|fecha de (comienzo|inicio)|data (di )?inizio|data de inicio|begindatum|
    startdato|data rozpoczecia|开始日期|開始日期?|дата начала|시작 날짜
  start_time: >-
    start time|beginnt um|startzeit|heure de debut|comienzo|hora de (comienzo|inicio)|ora (di )?inizio|begintijd|starttid(spunkt)?|
    czas rozpoczecia|开始时间|開始時[間刻]|время начала|시작 시간
  end_day: >-
    end date|endet am|enddatum|fin|date de fin|fecha de (finalizacion|fin)|data (di )?fine|data de termino|einddatum|slut+dat(um|o)|
    data zakonczenia|结束日期|結束日期|終了日|дата (завершения|окончания)|끝 날짜
  end_time: >-
    end time|endet um|endzeit|heure de fin|finalizacion|hora de (finalizacion|fin|termino)|ora (di )?fine|eindtijd|slut+tid(spunkt)?|
    czas zakonczenia|结束时间|結束時間|終了時刻|время (завершения|окончания)|끝 시간
  all_day: >-
    all day( event)?|ganztagig(es ereignis)?|journee entiere|todo el dia|giornata intera|o dia inteiro|.*hele dag|全天(事件|活動)?|
    終日(イベント)?|целый день|하루 종일.*
  location: location|ort|emplacement|lieu|ubicacion|luogo|local|locatie|plats|sted|lokalizacja|地[点點]|位置|場所|место|장소
  description: description|notes|beschreibung|descripcion|descrizione|descricao|beschrijving|beskrivning|opis|说明|說明|描述|内容|описание|설명
  organiser: meeting organi[sz]er|organi[sz]er|besprechungsplanung|organisateur.*|organizador.*|organizzatore.*|会议组织者|會議召集人|会議の開催者
  attendees: >-
    ((required|optional) )?attendees|(erforderliche|optionale) teilnehmer|participants .*|asistentes .*|partecipanti .*|
    [必可]选的?与会者|.*出席者
  shown_as: show time as|zeitspanne zeigen als|afficher la disponibilite|mostrar (la hora|el tiempo) como|时间显示为|顯示時間為|予定の公開方法
