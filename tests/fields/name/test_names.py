import json

import pytest


def markup(**properties):
    return f"<script type=application/ld+json>{json.dumps({'@type': 'Organization', **properties})}</script>"


@pytest.mark.parametrize(
    "html",
    [
        "<title>Home | Harbor Tire</title>",
        "<title>Welcome to Harbor Tire!</title>",
        "<title>Harbor Tire®: cheap tires in Midway City</title>",
        "<title>Harbor Tire is the best place for new and used tires</title>",
        "<title>tires, wheels, brakes, cheap tires</title><p>At Harbor Tire we fit them all.</p>",
        "<title>Home</title><p>Copyright © 2009-2024 Harbor Tire. All rights reserved.</p>",
        "<title>Untitled Document</title><p>Harbor Tire © 2024 | Privacy</p>",
        "<title>Home</title><a href=/><img src=a.png alt='Harbor Tire logo'></a>",
        "<title>harbortire.example</title><h1>Harbor Tire</h1>",
        "<title>Tires - Harbor Tire</title><p>© 2024 Pixel Forge Ltd</p>",
        "<meta property=og:site_name content='Rolling you home since 1982'><title>Harbor Tire</title>",
    ],
)
def test_the_name_among_titles_slogans_and_credits(found, html):
    assert found("name", html) == ["Harbor Tire"]


@pytest.mark.parametrize("name", ['O\'Brien \\ "Sons"). halt. %', "24 Hour Tire & Co.", "Ærø Dæk <A/S>", "海港轮胎"])
def test_a_name_in_markup_comes_through_unchanged(found, name):
    html = f"{markup(name=name)}<title>Home</title><p>O'Brien has the tires.</p>"
    assert found("name", html, site="obrien.example") == [name]


@pytest.mark.parametrize(
    "name", ["247 Auto Center", "Studio 2000", "Home Harbor", "Contact Energy Works", "The Tire Shop"]
)
def test_names_that_look_like_something_else(found, name):
    site = name.lower().replace(" ", "") + ".example"
    assert found("name", f"<title>{name} | Welcome</title><p>© 2024 {name}</p>", site=site) == [name]


def test_the_part_of_the_title_that_recurs_is_the_name(found):
    pages = {name: f"<title>{name} | Blue Heron</title>" for name in ("Kayaks", "Paddles")}
    assert found("name", "<title>Great Boats | Blue Heron</title>", site="bh1.example", **pages) == ["Blue Heron"]


def test_the_most_frequent_name_with_a_legal_form_wins(found):
    html = "<p>We sell for Gripwell Corp. and others.</p>"
    html += "".join(f"<p>{verb} Dockside Wheels, Inc. today.</p>" for verb in ("Ask", "Try", "Ring"))
    assert found("name", html, site="x1.example") == ["Dockside Wheels, Inc."]


def test_a_site_that_gives_no_name_has_none(found):
    assert found("name", "<title>Home</title><p>Nothing here yet.</p>") == []


def test_the_agency_in_markup_is_not_the_company(found):
    html = markup(name="Pixel Forge") + "<title>Dockside Wheels</title><p>Site by Pixel Forge</p>"
    assert found("name", html, site="x1.example") == ["Dockside Wheels"]


def test_an_author_in_markup_is_not_the_company(found):
    page = markup(**{"@type": "WebSite", "creator": {"@type": "Organization", "name": "Pixel Forge Ltd"}})
    assert found("name", page + "<title>Dockside Wheels</title>", site="x1.example") == ["Dockside Wheels"]


def test_the_legal_name_stands_beside_the_brand(found):
    html = "<title>Pneu Bom</title><p>Lima & Prado Comércio de Peças Ltda - CNPJ 45.723.174/0001-10</p>"
    assert found("name", html, "BR", "pneubom.example") == ["Pneu Bom"]
    assert found("legal_name", html, "BR", "pneubom.example") == ["Lima & Prado Comércio de Peças Ltda"]


@pytest.mark.parametrize(
    "name",
    ["Harbor Tire, Inc.", "Harbor Tire GmbH & Co. KG", "Harbor Tire S.r.l.", "Harbor Tire Pty Ltd", "SARL Harbor Tire"],
)
def test_legal_forms(found, name):
    assert found("legal_name", f"<title>Harbor Tire</title><p>© 2024 {name}</p>") == [name]


def test_clients_are_neither_name_nor_legal_name(found):
    html = "<title>Pneu Bom</title><h2>Clientes</h2><ul><li>Viação Serra Azul Ltda<li>Frigorífico Vale Ltda</ul>"
    assert found("name", html, "BR", "pneubom.example") == ["Pneu Bom"]
    assert found("legal_name", html, "BR", "pneubom.example") == []


def test_the_host_in_an_imprint_is_not_the_legal_name(found):
    legal = "<h2>Hébergeur</h2><p>Nuage Rapide SAS<br>RCS Lille, au capital de 10 000 €</p>"
    assert found("legal_name", "<title>Harbor Tire</title>", "FR", mentions_legales=legal) == []


def test_a_name_in_markup_keeps_its_legal_form(found):
    html = markup(name="Harbor Tire Ltd") + "<p>Harbor Tire fits tires.</p>"
    assert found("name", html) == found("legal_name", html) == ["Harbor Tire Ltd"]
