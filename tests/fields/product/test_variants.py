"""Sizes, terms and kinds of customer: in matrices, in rows, and under headings."""

import pytest


def table(*rows, head=True):
    tags = ["th" if head else "td"] + ["td"] * len(rows)
    cells = ("".join(f"<{tag}>{cell}" for cell in row.split("|")) for tag, row in zip(tags, rows, strict=False))
    return f"<table><tr>{'<tr>'.join(cells)}</table>"


CASES = {
    "sizes across": (
        table("Pizza|26 cm|32 cm", "Funghi|7,50 €|9,50 €", "Diavola|8,00 €|"),
        "[Funghi] 26 cm=7.50; [Funghi] 32 cm=9.50; [Diavola] 26 cm=8.00",
    ),
    "sizes across with no sign": (
        "<h2>Preise</h2>" + table("Pizza|klein|groß", "Funghi|7,50|9,50", "Diavola|8,00|10,00"),
        "[Funghi] klein=7.50; [Funghi] groß=9.50; [Diavola] klein=8.00; [Diavola] groß=10.00",
    ),
    "sizes down": (
        table("|Topsoil|Compost", "25 kg|$4|$6", "50 kg|$7|$11"),
        "[Topsoil] 25 kg=4; [Compost] 25 kg=6; [Topsoil] 50 kg=7; [Compost] 50 kg=11",
    ),
    "heads on two levels": (
        "<table><tr><th rowspan=2>Room<th colspan=2>Summer<th>Winter<tr><th>Weekday<th>Weekend<th>Weekday"
        "<tr><td>Loft<td>$80<td>$95<td>$60</table>",
        "[Loft] Summer Weekday=80; [Loft] Summer Weekend=95; [Loft] Winter Weekday=60",
    ),
    "a name that spans rows": (
        "<table><tr><th>Species<th>Length<th>Price<tr><td rowspan=2>Oak<td>8 ft<td>$31<tr><td>10 ft<td>$38"
        "<tr><td>Elm<td colspan=2>Ask us</table>",
        "[Oak] 8 ft=31; [Oak] 10 ft=38",
    ),
    "a name written once": (
        table("Timber|Length|Price", "Oak|8 ft|$31", "|10 ft|$38", "Ash|8 ft|$26", "|10 ft|$33"),
        "[Oak] 8 ft=31; [Oak] 10 ft=38; [Ash] 8 ft=26; [Ash] 10 ft=33",
    ),
    "rows across the table": (
        "<table><tr><th>Ticket<th>Price<tr><td colspan=2>Day pass<tr><td>Adult<td>$9<tr><td>Child<td>$5"
        "<tr><td colspan=2>Monthly pass<tr><td>Adult<td>$40<tr><td>Child<td>$22</table>",
        "[Day pass] Adult=9; [Day pass] Child=5; [Monthly pass] Adult=40; [Monthly pass] Child=22",
    ),
    "a caption": (
        "<table><caption>Monthly pass</caption><tr><th>Who<th>Price<tr><td>Adult<td>$40<tr><td>Child<td>$22</table>",
        "[Monthly pass] Adult=40; [Monthly pass] Child=22",
    ),
    "headings over tables": (
        "<h3>Tageskarte</h3>"
        + table("Erwachsene|9 €", "Kinder|5 €", head=False)
        + "<h3>Monatskarte</h3>"
        + table("Erwachsene|40 €", "Kinder|22 €", head=False),
        "[Tageskarte] Erwachsene=9; [Tageskarte] Kinder=5; [Monatskarte] Erwachsene=40; [Monatskarte] Kinder=22",
    ),
    "one name under two headings": (
        "<h3>Ladies</h3><ul><li>Cut $30<li>Perm $60<li>Tint $45</ul><h3>Gents</h3><ul><li>Cut $18<li>Shave $15</ul>",
        "Ladies Cut=30; Perm=60; Tint=45; Gents Cut=18; Shave=15",
    ),
    "former, member's and unit prices are no variants": (
        table("Item|RRP|Price|Member price|Price per kg", "Oats|$5.00|$4.00|$3.50|$2.00"),
        "Oats=4.00",
    ),
    "columns for tax": (table("Item|Price ex VAT|Price inc VAT", "Gate|£10.00|£12.00"), "Gate=12.00"),
    "columns for tax with no sign": (table("Article|Prix HT|Prix TTC", "Portail|10,00|12,00"), "Portail=12.00"),
    "prices by the day and week": (
        table("Machine|Price per day|Price per week", "Digger|$200|$700"),
        "[Digger] Price per day=200; [Digger] Price per week=700",
    ),
    "a matrix of blocks": (
        "".join(
            f"<div class=row>{''.join(f'<div>{cell}</div>' for cell in row.split('|'))}</div>"
            for row in ("Wine|Glass|Bottle", "Rioja|$7|$26", "Soave|$6|$22")
        ),
        "[Rioja] Glass=7; [Rioja] Bottle=26; [Soave] Glass=6; [Soave] Bottle=22",
    ),
    "the first size ends the name": (
        "<p>Latte Small $3 Large $4</p><p>Mocha Small $4 Large $5</p>",
        "[Latte] Small=3; [Latte] Large=4; [Mocha] Small=4; [Mocha] Large=5",
    ),
    "sizes after their prices": (
        "<li>Leek Soup $4 cup, $6 bowl<li>Pea Soup $3 cup, $5 bowl",
        "[Leek Soup] cup=4; [Leek Soup] bowl=6; [Pea Soup] cup=3; [Pea Soup] bowl=5",
    ),
    "sizes over their prices": (
        "<h3>Reiki</h3><p>30 min</p><p>$40</p><p>60 min</p><p>$70</p>",
        "[Reiki] 30 min=40; [Reiki] 60 min=70",
    ),
    "portions with no names": (
        "<li>Lomo 8,00 € / 15,00 €<li>Cecina 9,00 € / 16,00 €",
        "[Lomo]=8.00; [Lomo]=15.00; [Cecina]=9.00; [Cecina]=16.00",
    ),
    "members and visitors": (
        "<h3>Court hire</h3><p>Members $8</p><p>Non-members $12</p>",
        "[Court hire] Members=8; [Court hire] Non-members=12",
    ),
    "drinks with two measures": (
        table("Pils|0,3 l|3,20 €", "|0,5 l|4,50 €", "Radler|0,3 l|3,00 €", "|0,5 l|4,20 €", head=False),
        "[Pils] 0,3 l=3.20; [Pils] 0,5 l=4.50; [Radler] 0,3 l=3.00; [Radler] 0,5 l=4.20",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_variants(mine, case):
    html, expected = CASES[case]
    found = (each for each in mine(html, country="DE" if "€" in html or ",00" in html else "US") if each.price)
    names = ((each.name.replace(each.group, f"[{each.group}]") if each.group else each.name, each) for each in found)
    assert "; ".join(f"{name}={each.price}" for name, each in names) == expected
