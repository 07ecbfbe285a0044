from decimal import Decimal

import pytest

from minerador.measures import pieces_in, quantity_of

BOUGHT = {
    "Aceite de oliva 4 latas de 2,5 L": "10 l",
    "Farine 10 sacs de 1 kg": "10 kg",
    "Olive Oil case of 4 tins of 5L": "20 l",
    "Copper Pipe 15mm x 3m": "3 m",
    "Cable 2.5mm² x 100m": "100 m",
    "Shampoo Repair 250ml": "0.25 l",
    "Olive Oil 2 x 500ml": "1 l",
    "Ginger Ale 330ml x 24": "7.92 l",
    "Cola 2x12x330ml": "7.92 l",
    "Sparkling Water, 12 fl. oz., Pack of 8": "2.839056 l",
    "Deck Stain 1/2 gal": "1.892706 l",
    "Maple Syrup 1½ qt": "1.419529 l",
    "Coffee Beans 1 lb 4 oz": "0.56699 kg",
    "Semi Skimmed Milk 4 Pints (2.27L)": "2.27 l",
    "Protein Bar 20g Protein 60g": "0.06 kg",
    "Scones x4 260g": "0.26 kg",
    "Fishing Line 0.30mm 300m": "300 m",
    "3M Masking Tape 24mm x 50m": "50 m",
    "HDMI Cable 6 ft (2-Pack)": "3.6576 m",
    "Oak Laminate Flooring 2.22 m²": "2.22 m2",
    "Copy Paper A4 80g/m2 500 Sheets": "500 piece",
    "Wood Screws 4 x 40mm Box of 200": "200 piece",
    "Bin Bags 50L x20": "20 piece",
    "Nitrile Gloves, 1,000 ct": "1000 piece",
    "Half Tray Eggs, 2 dozen": "24 piece",
    "Cimento CP II 50 kg": "50 kg",
    "Farinha de trigo 1.000 g": "1 kg",
    "Cerveja Pilsen 350ml 12 unidades": "4.2 l",
    "Queijo prato kg": "1 kg",
    "Bananas, per lb": "0.45359237 kg",
    "Half Dozen Bagels": "6 piece",
    "Mineralwasser 12 × 0,7 l": "8.4 l",
    "Spülmaschinentabs 60er": "60 piece",
    "Wandfarbe weiß 2,5 Liter": "2.5 l",
    "Lot de 6 bouteilles de 75 cl": "4.5 l",
    "Fromage râpé 1,250 kg": "1.25 kg",
    "Aceite de oliva garrafa 5 litros": "5 l",
    "Passata di pomodoro 3 bottiglie da 700 g": "2.1 kg",
    "Caffè in cialde 150 pz": "150 piece",
    "Halfvolle melk 1,5 liter": "1.5 l",
    "Scharreleieren 10 stuks": "10 piece",
}
NOT_BOUGHT = [
    "Touring P205/55 R16 91V",
    "Water Tank 1000L",
    "Hiking Backpack 40 L",
    "Jug Kettle 1.7L",
    "Quickboil 1.7L 3000W",
    "Bottle Jack up to 2000 kg",
    "Tarpaulin 3 x 4 m",
    "Extension Ladder 6m",
    "Nova 12 5G 128GB",
    "ThinkPad X1 Laptop",
    "Jigsaw Puzzle 1000 Pieces",
    "Vitamin C 500mg",
    "Shelf 80 x 30 cm",
    "Fence Panel 6ft x 6ft",
    "Geladeira Frost Free 375 Litros",
    "Waschmaschine 8 kg",
    "Regentonne 210 l",
    "Lave-linge hublot 9 kg",
    "Olla a presión 6 l",
    "Lavatrice 7 kg",
    "Koelkast 250 liter",
    "Flour 0 kg",
    "Coffee Tin for 500g",
    "Kaffee-Dose für 500 g",
    "",
]


@pytest.mark.parametrize(("name", "quantity"), BOUGHT.items())
def test_a_name_gives_all_that_the_price_buys(name, quantity):
    assert str(quantity_of(name)) == quantity


@pytest.mark.parametrize("name", NOT_BOUGHT)
def test_sizes_capacities_and_models_are_no_quantity(name):
    assert quantity_of(name) is None


def test_a_stated_unit_price_serves_when_the_name_is_silent():
    assert str(quantity_of("Pesto", Decimal("2.49"), Decimal("1.31"), "100 g")) == "0.19 kg"
    assert str(quantity_of("Pesto 200g", Decimal("2.49"), Decimal("1.31"), "100 g")) == "0.2 kg"
    assert str(quantity_of("Brie", Decimal(18), Decimal(18), "kg")) == "1 kg"
    assert quantity_of("Hosting", Decimal(5), Decimal(5), "month") is None


def test_pieces_are_counted_whatever_they_hold():
    assert [pieces_in(name) for name in ("Cola 6x330ml", "Cola 330ml", "Cola - 12 pack, 12 fl oz")] == [6, 1, 12]
