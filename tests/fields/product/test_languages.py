"""Price lists as firms write them in each language. `|` parts names from prices in what is expected."""

import pytest

LISTS = {
    "de: menu with numbers and allergens": (
        "DE",
        """<h2>Suppen</h2><p><b>12. Tomatensuppe</b><sup>a,g</sup><br>mit Sahne und Croutons<br>4,90 €</p>
        <p><b>13. Gulaschsuppe</b><sup>a</sup><br>mit Brot<br>5,90 €</p><p><b>14. Leberknödelsuppe</b><br>5,50 €</p>""",
        "Tomatensuppe|4.90; Gulaschsuppe|5.90; Leberknödelsuppe|5.50",
    ),
    "de: shop with unit prices": (
        "DE",
        "".join(
            f"""<div class=box><a href=/{n} class=t>{name}</a><div>Inhalt: 0.5 Kilogramm ({unit} €* / 1 Kilogramm)</div>
            <div>{price} €*</div><div>Preise inkl. MwSt. zzgl. Versandkosten</div><a href=/{n}>Details</a></div>"""
            for n, (name, unit, price) in enumerate([("Waldhonig", "17,80", "8,90"), ("Rapshonig", "13,00", "6,50")])
        ),
        "Waldhonig|8.90; Rapshonig|6.50",
    ),
    "de: whole francs and a dash": (
        "CH",
        "<h2>Tarife</h2><p>Haarschnitt Fr. 45.–<br>Bartpflege Fr. 25.–<br>Färben ab Fr. 70.–</p>",
        "Haarschnitt|45; Bartpflege|25; Färben|70",
    ),
    "de: rooms": (
        "AT",
        "<ul><li>Einzelzimmer: € 58,- pro Nacht<li>Doppelzimmer: € 92,- pro Nacht<li>Kurtaxe: € 2,50 pro Person</ul>",
        "Einzelzimmer|58; Doppelzimmer|92",
    ),
    "fr: set menus": (
        "FR",
        """<h2>Nos formules</h2><h3>Menu du marché à 24 €</h3><p>Entrée, plat et dessert</p>
        <h3>Menu dégustation à 48 €</h3><p>En six services</p>""",
        "Menu du marché|24; Menu dégustation|48",
    ),
    "fr: euro sign for the comma": (
        "FR",
        "<p>Crêpe au sucre ...... 3€50</p><p>Galette complète ...... 8€90</p><p>Bolée de cidre ...... 4€</p>",
        "Crêpe au sucre|3.50; Galette complète|8.90; Bolée de cidre|4",
    ),
    "fr: treatments with a duration": (
        "FR",
        "<p>Soin éclat – 45 min – 55 euros</p><p>Soin hydratant – 1h – 70 euros</p>",
        "Soin éclat – 45 min|55; Soin hydratant – 1h|70",
    ),
    "es: shop with a discount": (
        "ES",
        "".join(
            f"""<article><ul><li>-10%<li>¡En oferta!</ul><h2><a href=/{n}>{name}</a></h2><div>
            <span class=sr-only>Precio base</span><span class=regular-price>{old} €</span>
            <span class=sr-only>Precio</span><span class=price>{new} €</span></div><a>Vista rápida</a></article>"""
            for n, (name, old, new) in enumerate(
                [("Queso curado", "20,00", "18,00"), ("Miel de romero", "10,00", "9,00")]
            )
        ),
        "Queso curado|18.00; Miel de romero|9.00",
    ),
    "es: plans": (
        "ES",
        "".join(
            f"""<div class=plan><div>{name}</div><div><span>{price}</span><span>€</span></div><div>al mes</div>
            <ul><li>Acceso a sala<li>Matrícula: 20 €</ul><a href=/alta>Apúntate</a></div>"""
            for name, price in [("Mañanas", 25), ("Libre", 35), ("Total Plus", 45)]
        ),
        "Mañanas|25; Libre|35; Total Plus|45",
    ),
    "it: pizzas with their toppings": (
        "IT",
        """<p>MARGHERITA pomodoro, mozzarella, basilico € 6,00</p>
        <p>DIAVOLA pomodoro, mozzarella, salame piccante € 7,50</p>
        <p>QUATTRO FORMAGGI mozzarella, gorgonzola, fontina, grana € 8,50</p><p>Coperto € 2,00</p>""",
        "MARGHERITA|6.00; DIAVOLA|7.50; QUATTRO FORMAGGI|8.50",
    ),
    "it: seasons": (
        "IT",
        """<table><tr><td></td><td>Bassa stagione</td><td>Alta stagione</td><tr><td>Camera doppia<td>€ 70<td>€ 95
        <tr><td>Camera tripla<td>€ 90<td>€ 120</table>""",
        "Camera doppia Bassa stagione|70; Camera doppia Alta stagione|95; "
        "Camera tripla Bassa stagione|90; Camera tripla Alta stagione|120",
    ),
    "nl: from and for": (
        "NL",
        "<li><h3>Stadsfiets Merel</h3><p>van € 599,- voor € 499,-</p><li><h3>Bakfiets Reiger</h3><p>€ 1.899,-</p>",
        "Stadsfiets Merel|499; Bakfiets Reiger|1899",
    ),
    "nl: a menu with no sign": (
        "NL",
        """<h2>Lunchkaart</h2><p><b>Tosti</b> 5,5<br>ham en kaas</p><p><b>Uitsmijter</b> 9,5<br>drie eieren</p>
        <p><b>Kroketten</b> 11<br>op brood</p><p><b>Clubsandwich</b> 13,5<br>met kip</p>""",
        "Tosti|5.5; Uitsmijter|9.5; Kroketten|11; Clubsandwich|13.5",
    ),
    "pt: shop with instalments and a cash price": (
        "BR",
        "".join(
            f"""<div class=item><div>Frete grátis</div><a href=/{n}><div>{name}</div><div><span>R${price}</span></div>
            <div>R${cash} com Pix</div><div>3 x de R${part} sem juros</div></a><button>Comprar</button></div>"""
            for n, (name, price, cash, part) in enumerate(
                [("Rede de algodão", "150,00", "142,50", "50,00"), ("Manta de tear", "90,00", "85,50", "30,00")]
            )
        ),
        "Rede de algodão|150.00; Manta de tear|90.00",
    ),
    "pt: sizes by letter": (
        "BR",
        """<h4>Calabresa</h4><p>Molho, calabresa e cebola</p><p>P R$ 30,00 | G R$ 45,00</p>
        <h4>Portuguesa</h4><p>Presunto, ovo e ervilha</p><p>P R$ 34,00 | G R$ 49,00</p>""",
        "Calabresa P|30.00; Calabresa G|45.00; Portuguesa P|34.00; Portuguesa G|49.00",
    ),
    "en: classes with their terms": (
        "GB",
        """<h3>Puppy Class</h3><p>Six weekly lessons for dogs under five months old.</p><p>£85 for the course</p>
        <h3>Home Visit</h3><p>We come to you, and leave a written plan.</p><p>£60 per hour plus mileage</p>""",
        "Puppy Class|85; Home Visit|60",
    ),
    "en: a tariff in one paragraph": (
        "GB",
        "<p>Our prices: MOT £45, Interim Service £110, Full Service £190.</p>",
        "MOT|45; Interim Service|110; Full Service|190",
    ),
    "en: a nursery": (
        "US",
        "<h2>Tuition</h2><div><h3>Infants</h3><p>Full-time</p><p>$310/week</p></div>"
        "<div><h3>Preschool</h3><p>Full-time</p><p>$255/week</p></div>",
        "Infants|310; Preschool|255",
    ),
    "en: plans by the month and year": (
        "US",
        "".join(
            f"<div class=p><h3>{name}</h3><p>For {who}</p><p>${price}/mo</p>"
            f"<p>${year} billed annually</p><a>Sign up</a></div>"
            for name, who, price, year in [("Solo", "one", 9, 108), ("Studio", "teams", 29, 348)]
        ),
        "Solo|9; Studio|29",
    ),
    "en: a wine list": (
        "GB",
        """<h3>White</h3><p><b>Picpoul de Pinet, France 2021</b></p><p>Crisp and saline</p>
        <p>175ml £6.50 250ml £8.50 Bottle £25</p>
        <p><b>Gavi, Italy 2022</b></p><p>Pear and almond</p><p>Bottle £32</p>""",
        "Picpoul de Pinet, France 2021 175ml|6.50; Picpoul de Pinet, France 2021 250ml|8.50; "
        "Picpoul de Pinet, France 2021 Bottle|25; Gavi, Italy 2022 Bottle|32",
    ),
    "en: several for a price": (
        "US",
        "<ul><li>Tacos – 3 for $10<li>Wings – 12 for $15<li>Cookies $2 each or 6 for $10</ul>",
        "Tacos – 3|10; Wings – 12|15; Cookies|2",
    ),
    "en: a salon": (
        "US",
        "<h3>Hair</h3>"
        "<p>Women's Cut | $55+<br>Men's Cut | $30+<br>Color | $85 & up<br>Extensions | By consultation</p>",
        "Women's Cut|55; Men's Cut|30; Color|85",
    ),
    "en: lessons in blocks": (
        "GB",
        """<h2>Driving lessons</h2><div><h4>1 Hour</h4><p>£35</p></div><div><h4>5 Hours</h4>
        <p>£170</p><p>Save £5</p></div>
        <div><h4>10 Hours</h4><p>£330</p><p>Save £20</p></div>""",
        "Driving lessons 1 Hour|35; Driving lessons 5 Hours|170; Driving lessons 10 Hours|330",
    ),
    "en: a table of labelled facts for each lot": (
        "US",
        "".join(
            f"<h3>{name}</h3><table><tr><td>Length<td>{feet} ft<tr><td>Engine<td>Diesel<tr>"
            f"<td>Price<td>${price}</table>"
            for name, feet, price in [("Tern Sloop", 28, "14,900"), ("Heron Ketch", 36, "32,500")]
        ),
        "Tern Sloop|14900; Heron Ketch|32500",
    ),
    "en: a note that is no entry": (
        "US",
        "<ul><li>Lawn Mowing $40<li>Hedge Trimming $60</ul><p>*A $25 trip charge applies outside town</p>"
        "<p>Late pickup fee: $15</p>",
        "Lawn Mowing|40; Hedge Trimming|60",
    ),
    "en: names that are questions or hold numbers": (
        "US",
        "<li><h4>What's Up Doc?</h4><p>Carrot, ginger</p><p>$7</p><li><h4>No. 5</h4><p>Beet, apple</p><p>$8</p>"
        "<li><h4>Green Day</h4><p>Kale, pear</p><p>$9</p>",
        "What's Up Doc?|7; No. 5|8; Green Day|9",
    ),
    "en: an entry with no price between two with": (
        "US",
        "<h4>Crab Cakes</h4><p>With slaw</p><p>$14</p><h4>Oysters</h4><p>Market price</p><h4>Clam Roll</h4><p>$12</p>",
        "Crab Cakes|14; Clam Roll|12",
    ),
    "en: buttons that hold the price": (
        "US",
        "".join(
            f"<div><h3>{name}</h3><p>Runs on Mondays</p><a href=/{price}>Enroll now for ${price}</a></div>"
            for name, price in [("Wheel Basics", 120), ("Glaze Lab", 90)]
        ),
        "Wheel Basics|120; Glaze Lab|90",
    ),
    "en: a level over each package": (
        "US",
        "".join(
            f"<div><h5>Package {n}</h5><h2>{name}</h2><h3>Starting at ${price}</h3><ul><li>Hand wash<li>Wax</ul></div>"
            for n, (name, price) in enumerate([("Express Wash", 49), ("Full Detail", 199)], 1)
        ),
        "Express Wash|49; Full Detail|199",
    ),
    "de: a price and its note in one cell": (
        "DE",
        """<table><tr><th>Leistung<th>Dauer<th>Preis<tr><td>Rückenmassage<td>30 Min.<td>nur 32,00 €
        <tr><td>Hot Stone<td>60 Min.<td>statt 70,00 € jetzt 59,00 €<tr>
        <td>Fußpflege<td>45 Min.<td>auf Anfrage</table>""",
        "Rückenmassage|32.00; Hot Stone|59.00",
    ),
    "de: drinks with measures in the line": (
        "DE",
        "<p>Apfelschorle 0,3l 3,20 € 0,5l 4,40 €</p><p>Mineralwasser 0,3l 2,60 € 0,5l 3,80 €</p>",
        "Apfelschorle 0,3l|3.20; Apfelschorle 0,5l|4.40; Mineralwasser 0,3l|2.60; Mineralwasser 0,5l|3.80",
    ),
    "fr: a cottage by season": (
        "FR",
        "<h2>Gîte des Aulnes</h2><ul><li>Basse saison : 420 € la semaine<li>Haute saison : 690 € la semaine"
        "<li>Caution : 300 €<li>Taxe de séjour : 0,80 € par nuit</ul>",
        "Gîte des Aulnes Basse saison|420; Gîte des Aulnes Haute saison|690",
    ),
    "es: a menu with an apostrophe for the comma": (
        "ES",
        "<p>Tortilla de patatas 6'50 €</p><p>Pimientos de Padrón 7'00 €</p><p>Pulpo a feira 16'50€</p>",
        "Tortilla de patatas|6.50; Pimientos de Padrón|7.00; Pulpo a feira|16.50",
    ),
    "it: the currency as a word before": (
        "IT",
        "<p>Pulizia viso: euro 40,00</p><p>Manicure: Euro 18,00</p><p>Pedicure: €. 25,00</p>",
        "Pulizia viso|40.00; Manicure|18.00; Pedicure|25.00",
    ),
    "pt: the sign with a colon, or a word": (
        "BR",
        "<p>Corte masculino R$: 35,00</p><p>Sobrancelha 15 reais</p>",
        "Corte masculino|35.00; Sobrancelha|15",
    ),
    "pt: plans with the cents apart": (
        "BR",
        "".join(
            f"<div><h3>{name} Mega</h3><p>por apenas</p><div><div>R$</div><div>{whole}</div>"
            f"<div>,90</div><div>/mês</div></div></div>"
            for name, whole in [(300, 79), (600, 99)]
        ),
        "300 Mega|79.90; 600 Mega|99.90",
    ),
    "nl: per person": (
        "NL",
        "<h3>High tea</h3><p>Twee uur genieten</p><p>€ 27,50 p.p.</p><h3>Borrelplank</h3>"
        "<p>Vanaf 4 personen</p><p>€ 12,50 p.p.</p>",
        "High tea|27.50; Borrelplank|12.50",
    ),
}


@pytest.mark.parametrize("case", LISTS)
def test_a_list(offers, case):
    country, html, expected = LISTS[case]
    assert "; ".join(f"{name}|{price}" for name, price in offers(html, country=country)) == expected
