import pytest

from cogloop.office.entities import Person
from cogloop.office.readers.contact_tables import read_contact_rows
from cogloop.office.readers.contacts import merged, read_vcards
from cogloop.text.tables.grid import cut_text


def card(body, encoding="utf-8"):
    [person] = read_vcards(f"BEGIN:VCARD\n{body}\nEND:VCARD\n".encode(encoding), "a.vcf", pytest.fail)
    return person


def table(text):
    return read_contact_rows(cut_text(text).rows, "a.csv")


def test_vcard_21_with_soft_breaks_another_charset_and_a_photo():
    person = card(
        "VERSION:2.1\nN;CHARSET=GB2312;QUOTED-PRINTABLE:=C0=EE;=C4=\n=C8;;;\nPHOTO;ENCODING=BASE64;JPEG:AAAA\nBBBB==\n\n"
        "TEL;WORK;FAX:1\nTEL;HOME:2\nTEL;CELL;PREF:3\nNOTE;ENCODING=QUOTED-PRINTABLE:a=0D=0A=\nTEL: 4=\n"
        "\nX-ANDROID-CUSTOM:vnd.android.cursor.item/nickname;Nana;1;;"
    )
    assert (person.name, person.phones, person.note, person.nicknames) == (
        "李娜",
        ("3", "2"),
        "a\nTEL: 4\nFax: 1",
        ("Nana",),
    )


def test_vcard_3_with_apple_groups_and_escapes():
    person = card(
        "FN:Quill\\, Ada\nitem1.EMAIL;type=INTERNET:old@x.example\nitem2.EMAIL;type=INTERNET;type=pref:Ada@X.example\n"
        "ORG:Nuts\\; Bolts;Sales\nitem1.ADR:;;1 Mill Lane;Leeds;;;\n"
        "item3.X-ABRELATEDNAMES:Bo\nitem3.X-ABLabel:_$!<Spouse>!$_"
    )
    assert (person.name, person.email, person.note) == ("Ada Quill", "ada@x.example", "Spouse: Bo")
    assert (person.organisation, person.department, person.address) == (
        "Nuts; Bolts",
        "Sales",
        "1 Mill Lane, Leeds",
    )


def test_vcard_4_with_uris_and_preferences():
    person = card(
        'FN:Ada\nTEL;VALUE=uri;PREF=2:tel:+1-2\nTEL;TYPE="cell,voice";PREF=1:tel:+1-3;ext=4\nBDAY:--0412'
    )
    assert (person.phones, person.birthday) == (("+1-3 ext. 4", "+1-2"), "--04-12")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
def test_a_chinese_name_is_written_family_first(encoding):
    assert card("N:李;娜;;;\nFN:娜 李", encoding).name == "李娜"


def test_a_card_with_no_name_is_known_by_its_firm_and_an_empty_one_is_named():
    problems = []
    data = b"BEGIN:VCARD\nORG:Taxi\nTEL:5\nEND:VCARD\n\xef\xbb\xbfBEGIN:VCARD\nEND:VCARD\nbegin:vcard\nfn:Bo"
    assert [person.name for person in read_vcards(data, "a.vcf", problems.append)] == ["Taxi", "Bo"]
    assert "line 5" in problems[0]


@pytest.mark.parametrize(
    "text",
    [
        "First Name,Last Name,Organization Title,Labels,E-mail 1 - Label,E-mail 1 - Value,Phone 1 - Value\n"
        "Ada,Quill,Buyer,* all,Work,a@x.example ::: b@x.example,+1 2 ::: +1 3",
        '"Title";"First Name";"Last Name";"Job Title";"E-mail Address";"E-mail Display Name";"E-mail 2 Address";'
        '"Business Fax";"Business Phone";"Mobile Phone";"Categories"\n'
        '"Dr";"Ada";"Quill";"Buyer";"a@x.example";"Ada (a@x.example)";"b@x.example";"9";"+1 2";"+1 3";""',
        "Display Name\tJob Title\tPrimary Email\tSecondary Email\tWork Phone\tMobile Number\n"
        "Ada Quill\tBuyer\ta@x.example\tb@x.example\t+1 2\t'+1 3",
        '通讯录\n\n姓名,职务,电子邮件地址,联系电话\nAda Quill,Buyer,"a@x.example; b@x.example","+1 2\n+1 3"',
    ],
)
def test_contact_tables_of_several_programs(text):
    ada = Person(
        name="Ada Quill",
        title="Buyer",
        emails=("a@x.example", "b@x.example"),
        phones=("+1 2", "+1 3"),
        source="a.csv",
    )
    people, layout = table(text)
    assert [person.model_copy(update={"phone_labels": (), "note": ""}) for person in people] == [ada]
    assert layout != "mixed"


def test_a_table_with_other_columns_is_not_only_contacts():
    assert table("name,email,amount\nAda,a@x.example,12")[1] == "mixed"
    assert table("item,amount\nnails,12") == ([], "mixed")


def test_copies_of_a_card_merge_and_namesakes_do_not():
    people = merged(
        [
            Person(name="Li Na", emails=("a@x.example",)),
            Person(name="Li Na", emails=("a@x.example",), phones=("1",), title="Buyer"),
            Person(name="Li Na", emails=("b@y.example",)),
        ]
    )
    assert [(p.email, p.phone, p.title) for p in people] == [
        ("a@x.example", "1", "Buyer"),
        ("b@y.example", "", ""),
    ]


@pytest.mark.parametrize(
    ("body", "name", "value"),
    [
        ("VERSION:2.1\nAGENT:\nBEGIN:VCARD\nFN:Bo\nEND:VCARD\nEMAIL:a@x.example", "email", "a@x.example"),
        ("TEL;TYPE=work,voice,fax:1", "phones", ("1",)),
        (
            "a.TEL:1\na.X-ABLabel:Boat\nTEL;CELL:2\nb.TEL:3\nb.X-ABLabel:_$!<WorkFAX>!$_",
            "phone",
            "1 (Boat), 2 (mobile)",
        ),
        (
            "RELATED;TYPE=child;VALUE=text:Bo\nURL:https\\://x.example",
            "note",
            "Child: Bo\nWebsite: https://x.example",
        ),
        ("ADR;TYPE=work:;;1 Mill Lane\nADR;TYPE=home:;;2 Elm Row", "note", "Home address: 2 Elm Row"),
        ("VERSION:2.1\nNOTE:in E:\\notes\\new", "note", "in E:\\notes\\new"),
        ("NICKNAME:Q\\, the Second,Addie", "nicknames", ("Q, the Second", "Addie")),
        ("NOTE;ENCODING=BASE64;CHARSET=UTF-8:5L2g5aW9", "note", "你好"),
    ],
)
def test_a_card_loses_nothing(body, name, value):
    assert getattr(card(f"FN:Ada\n{body}"), name) == value


@pytest.mark.parametrize(
    "header",
    [
        "Vorname,Nachname,Telefon Assistent,Mobiltelefon,E-Mail-Adresse",
        "Prénom,Nom,Télécopie (bureau),Tél. mobile,Adresse de messagerie",
        "Nombre,Apellidos,Fax del trabajo,Teléfono móvil,Dirección de correo electrónico",
        "Nome,Cognome,Telefono assistente,Cellulare,Indirizzo posta elettronica",
        "Voornaam,Achternaam,Fax op werk,Mobiele telefoon,E-mailadres",
        "名,姓,会社 FAX,携帯電話,電子メール アドレス",
        "名字,姓氏,商務傳真,行動電話,電子郵件地址",
        "Имя,Фамилия,Рабочий факс,Телефон переносной,Адрес эл. почты",
    ],
)
def test_outlook_translates_its_columns(header):
    [person], _ = table(f"{header}\nAda,Quill,9,+1 2,a@x.example")
    assert (person.name, person.phones, person.emails) == ("Ada Quill", ("+1 2",), ("a@x.example",))
