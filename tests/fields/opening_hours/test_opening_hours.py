import json

import pytest

from minerador.fields.claim import Reading
from minerador.fields.opening_hours.value import read
from minerador.page.page import Page
from minerador.record.loading import load_ontology


def hours(html):
    page = Page("http://harbortire.example/", html.encode())
    return "; ".join(
        claim.value for claim in Reading("harbortire.example", (page,), load_ontology()).kept("opening_hours")
    )


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("Mon–Fri 8am–5:30pm, Sat 9 a.m. to noon, Sun closed", "Mo-Fr 08:00-17:30; Sa 09:00-12:00"),
        ("Hours<p>9:00 - 5:00 Monday through Friday<p>1-4pm Saturday", "Mo-Fr 09:00-17:00; Sa 13:00-16:00"),
        ("Open daily 11am - midnight. Closed Tuesdays", "Mo 11:00-24:00; We-Su 11:00-24:00"),
        ("Open<table><tr><td>Friday<td>18:00 - 02:00<tr><td>Saturday<td>Closed</table>", "Fr 18:00-02:00"),
        ("Open daily 9am-5pm except Sunday and Monday", "Tu-Sa 09:00-17:00"),
        ("Open daily 9am-5pm, except Sunday 10am-4pm", "Mo-Sa 09:00-17:00; Su 10:00-16:00"),
        ("Ouvert tous les jours sauf le dimanche de 8h à 19h", "Mo-Sa 08:00-19:00"),
        ("Mon-Fri 9am-5pm (closed for lunch 1-2), Sat 9am-4pm", "Mo-Fr 09:00-13:00,14:00-17:00; Sa 09:00-16:00"),
        (
            "Mo-Fr 8-17 Uhr<br>Sa 8-13 Uhr<br>Mittagspause von 12-13 Uhr",
            "Mo-Fr 08:00-12:00,13:00-17:00; Sa 08:00-13:00",
        ),
        ("Mo-Fr 8-12 Uhr, Mittagspause, 13-17 Uhr", "Mo-Fr 08:00-12:00,13:00-17:00"),
        ("Mon-Fri 9am-5pm, Sun closed Sat 10am-2pm", "Mo-Fr 09:00-17:00; Sa 10:00-14:00"),
        ("Open daily 11am-10pm, lunch 12-3pm", "Mo-Su 11:00-22:00"),
        ("We are open 24/7", "Mo-Su 00:00-24:00"),
        ("De segunda a sexta, das 8h às 12h e das 13h30 às 18h", "Mo-Fr 08:00-12:00,13:30-18:00"),
        (
            "Mo.-Fr. 9.00-12.00 Uhr<br>Mo., Do. 14-18 Uhr",
            "Mo 09:00-12:00,14:00-18:00; Tu-We 09:00-12:00; Th 09:00-12:00,14:00-18:00; Fr 09:00-12:00",
        ),
        ("Du mardi au samedi de 9h30 à 19h", "Tu-Sa 09:30-19:00"),
        ("Lunes a viernes de 9:00 a 14:00 y de 16:00 a 20:00", "Mo-Fr 09:00-14:00,16:00-20:00"),
        ("Dal lunedì al sabato dalle 8:30 alle 19:30", "Mo-Sa 08:30-19:30"),
        ("ma t/m vr 08.00 - 17.00 uur", "Mo-Fr 08:00-17:00"),
        ("Open day: Saturday 12 September, 10am-1pm", ""),
        ("Pottery class Tuesday 6pm-8pm", ""),
        ("We reply within 24 hours, Monday to Friday", ""),
    ],
)
def test_text(html, expected):
    assert hours(f"<p>{html}") == expected


def test_markup():
    week = [
        {"dayOfWeek": ["https://schema.org/Monday", "Tuesday"], "opens": "09:00:00", "closes": "23:59"},
        {"dayOfWeek": "Sunday", "opens": "00:00", "closes": "00:00"},
        {"dayOfWeek": "Friday", "opens": "09:00", "closes": "11:00", "validThrough": "2026-12-24"},
    ]
    shop = json.dumps({"@type": "TireShop", "openingHoursSpecification": week})
    assert hours(f'<script type="application/ld+json">{shop}</script>') == "Mo-Tu 09:00-24:00"


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("Mo-Fr 08:00-12:00,13:00-17:00",) * 2,
        ("Mo,We 00:00-24:00",) * 2,
        ("saturday 9-1", "Sa 09:00-13:00"),
        ("soon", None),
    ],
)
def test_a_typed_line(typed, line):
    assert read(typed, None) == line
