import pytest

MAIN, SECOND = "+17145550142", "+17145550177"


@pytest.mark.parametrize(
    ("country", "text", "expected"),
    [
        ("US", "(714) 555-0142", [MAIN]),
        ("US", "Call 714.555.0142 ext. 12", [MAIN]),
        ("US", "714-555-0142x12", [MAIN]),
        ("US", "Phone: 7145550142", [MAIN]),
        ("US", "Tel.714-555-0142", [MAIN]),
        ("US", "TEL-714-555-0142", [MAIN]),
        ("US", "Midway City, CA 92655 714-555-0142", [MAIN]),
        ("US", "Midway City, CA 92655-1204 (714) 555-0142", [MAIN]),
        ("US", "714-555-0142 714-555-0177", [MAIN, SECOND]),
        ("US", "714-555-0142,714-555-0177", [MAIN, SECOND]),
        ("US", "Sales/714-555-0142", [MAIN]),
        ("US", "Call 714-555-0142 24/7", [MAIN]),
        ("US", "Call 714-555-0142 - 100% free", [MAIN]),
        ("US", "Call 714 - 555 - 0142", [MAIN]),
        ("US", "<b>(714)</b> <span>555</span>-<i>0142</i>", [MAIN]),
        ("US", "Call (714)<br>555-0142", [MAIN]),
        ("US", "Call (714) 555-0142 or 555-0177", [MAIN, SECOND]),
        ("US", "Registration desk: (714) 555-0142", [MAIN]),
        ("US", "1-800-468-TIRE", ["+18004688473"]),
        ("US", "Call 1-800-NEW-TIRES today", ["+18006398473"]),
        ("US", "London: +44 (0)20 7946 0123", ["+442079460123"]),
        ("US", "Tel: 44 20 7946 0123", ["+442079460123"]),
        ("US", "Tel: 011 44 20 7946 0123", ["+442079460123"]),
        (None, "(714) 555-0142", [MAIN]),
        (None, "Phone: 714 555 0142", [MAIN]),
        ("GB", "Tel: 01632 960123", ["+441632960123"]),
        ("GB", "0207 946 0123", ["+442079460123"]),
        ("GB", "Tel 0044 20 7946 0123", ["+442079460123"]),
        ("BR", "Fone: (62) 3226.7704 / 2879", ["+556232267704", "+556232262879"]),
        ("BR", "(62) 3226-7704 / 99612-4455", ["+556232267704", "+5562996124455"]),
        ("BR", "(62) 3226-7704 - 3226-2879", ["+556232267704", "+556232262879"]),
        ("BR", "Tel: (0xx62) 3226-7704", ["+556232267704"]),
        ("BR", "+55 (062) 3226-7704", ["+556232267704"]),
        ("BR", "62 9 9612-4455", ["+5562996124455"]),
        ("BR", "(62) 9612-4455", ["+556296124455"]),
        ("BR", "SAC 0800 701 4455", ["+558007014455"]),
        ("BR", "Ligue (11) 3333-0000", ["+551133330000"]),
        ("PT", "Tel. 256 781 445 (chamada para a rede fixa nacional)", ["+351256781445"]),
        ("DE", "Telefon: 07121 / 94 55 61-0", ["+4971219455610"]),
        ("DE", "Tel. +49 (0) 7121 / 945561", ["+497121945561"]),
        ("DE", "Tel. 030 - 23125 441", ["+493023125441"]),
        ("DE", "Tel. 07121-945561 / 0171-3920044", ["+497121945561", "+491713920044"]),
        ("FR", "01.99.00.44.55", ["+33199004455"]),
        ("FR", "04 65 71 20 19", ["+33465712019"]),
        ("ES", "985 74 41 55", ["+34985744155"]),
        ("IT", "Tel. 0171.445566", ["+390171445566"]),
        ("IN", "Mob: +91-98220 44556 / 98220 44557", ["+919822044556", "+919822044557"]),
        ("AU", "Call 1300 975 707 or (02) 5550 4455", ["+611300975707", "+61255504455"]),
    ],
)
def test_numbers_as_sites_write_them(found, country, text, expected):
    assert sorted(found("phones", f"<p>{text}</p>", country)) == sorted(expected)


@pytest.mark.parametrize(
    ("country", "text"),
    [
        ("US", "SKU 714-555-0142"),
        ("US", "7145550142"),
        ("US", "Call us: 555-555-5555"),
        ("US", "Phone: (123) 456-7890"),
        ("US", "Phone: +1 234 567 8900"),
        ("US", "Serving 92655 92683 92647"),
        ("US", "Sizes 205 225 2450 mm and up"),
        ("US", "Our 401-K PLAN and the 800-HP MOTOR"),
        ("US", "<!-- 714-555-0142 --><template>714-555-0177</template>"),
        ("BR", "Fone: (11) 99999-9999"),
        ("BR", "CNPJ 45.723.174/0001-10"),
        ("BR", "Fone: +1 558 155 4885"),
        ("BR", "CEP 74543-020"),
        ("BR", "Contato em 11.03.2024 14"),
        ("BR", "R$ 11 3226 7704"),
        ("PT", "NIF 256 781 445"),
        ("ES", "Facturamos 985.744.155 euros"),
        ("IT", "P.IVA 01714455660"),
        ("IT", "Lun-Ven 08-12 / 14-18"),
        ("DE", "Kontakt seit 01.02.2019"),
        ("DE", "© 2009-2024"),
        ("DE", "Telefonisch 08.00 - 17.30"),
        ("DE", "IBAN DE44 5001 0517 5407 3249 31"),
        ("FR", "SIRET 732 829 320 00074"),
    ],
)
def test_other_numbers_and_placeholders_are_no_phones(found, country, text):
    assert found("phones", f"<p>{text}</p>", country) == []


@pytest.mark.parametrize(
    "html",
    [
        "Phone: 714-555-0142 Fax: 714-555-0177",
        "Phone 714-555-0142 Fax 714-555-0177",
        "714-555-0142 Fax 714-555-0177",
        "P: 714-555-0142 | F: 714-555-0177",
        "714-555-0142 phone 714-555-0177 fax",
        "714-555-0142 (p) 714-555-0177 (f)",
        "714-555-0142 | 714-555-0177 fax",
        "714-555-0142<br>714-555-0177 Fax",
        "714-555-0177 (fax)<br>714-555-0142",
        "Fax: 714-555-0177<br>714-555-0142",
        "Call 714-555-0142 or send a fax to 714-555-0177",
        "Call 714-555-0142. Sales fax: 714-555-0177",
        "Tel: (714) 555-0142<br>Fax: 555-0177",
        "<img src=a.png alt=Phone> 714-555-0142 <img src=b.png alt=Fax> 714-555-0177",
        "<ul><li><i class='fa fa-phone'></i> 714-555-0142<li><i class='fa fa-fax'></i><span>714-555-0177</span></ul>",
        "<dl><dt>Phone<dd>714-555-0142<dt>Fax<dd>714-555-0177</dl>",
        "<div>Phone:<br>Fax:</div><div>714-555-0142<br>714-555-0177</div>",
        "<table><tr><th>Office<th>Phone<th>Fax<tr><td>Dock<td>714-555-0142<td>714-555-0177</table>",
        "714-555-0142<br>Fax: <a href='tel:7145550177'>714-555-0177</a>",
    ],
)
def test_a_fax_is_told_from_a_phone(found, html):
    assert (found("phones", html), found("faxes", html)) == ([MAIN], [SECOND])


@pytest.mark.parametrize("label", ["Fone/Fax:", "Tel. e Fax", "Fonefax"])
def test_one_number_can_be_phone_and_fax(found, label):
    html = f"<p>{label} (62) 3226-7704</p>"
    assert found("phones", html, "BR") == found("faxes", html, "BR") == ["+556232267704"]


def test_a_german_telefax_is_only_a_fax(found):
    html = "<p>Telefon: 07121 945561<br>Telefax: 07121 945562</p>"
    assert (found("phones", html, "DE"), found("faxes", html, "DE")) == (["+497121945561"], ["+497121945562"])


def test_the_text_wins_over_its_link(found):
    assert found("phones", "<a href='tel:+17145550143'>(714) 555-0142</a>") == [MAIN]


def test_a_button_with_a_mistyped_number_gives_way_to_the_text(found):
    assert found("phones", "<p>(714) 555-0142</p><a href='tel:+1714555142'>Call now</a>") == [MAIN]


@pytest.mark.parametrize(
    ("dialled", "number"),
    [("+6232267704", "+556232267704"), ("556232267704", "+556232267704"), ("+442079460123", "+442079460123")],
)
def test_a_link_with_a_plus_too_many_or_too_few(found, dialled, number):
    assert found("phones", f"<a href='tel:{dialled}'>Ligue</a>", "BR") == [number]


@pytest.mark.parametrize(
    "href",
    [
        "https://wa.me/5562996124455?text=Oi",
        "https://api.whatsapp.com/send?1=pt_BR&phone=%2B5562996124455",
        "https://wa.me/62996124455",
    ],
)
def test_whatsapp_only_in_a_link_is_a_phone_too(found, href):
    html = f"<p>Desenvolvido por Pixel</p><a href='{href}'><img src=w.png></a>"
    assert found("whatsapp", html, "BR") == found("phones", html, "BR") == ["+5562996124455"]


def test_whatsapp_opened_by_a_script(found):
    html = """<!-- wa.me/5562996120001 --><button onclick="open('https://wa.me/5562996124455')">Pedir</button>"""
    assert found("whatsapp", html, "BR") == ["+5562996124455"]


def test_a_whatsapp_link_without_the_ninth_digit_is_the_number_shown(found):
    html = "<p>(62) 99612-4455</p><a href='https://wa.me/556296124455'>Conversar</a>"
    assert found("whatsapp", html, "BR") == found("phones", html, "BR") == ["+5562996124455"]


def test_markup_gives_phones_and_faxes(found):
    html = """<script type=application/ld+json>{"@type": "AutoRepair", "faxNumber": "714-555-0177",
        "contactPoint": {"@type": "ContactPoint", "telephone": "+1-714-555-0142"}}</script>"""
    assert (found("phones", html), found("faxes", html)) == ([MAIN], [SECOND])
