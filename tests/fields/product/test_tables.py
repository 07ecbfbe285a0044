from decimal import Decimal


def table(*rows):
    return "<table>" + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row.split("|")) for row in rows) + "</table>"


def test_heads_name_the_columns(mine):
    html = table("Code|Product|Brand|Notes|List price|Price", "H-12|Hex Key|Torvik|Chrome|$9.00|$7.50")
    [key] = mine(html)
    assert (key.name, key.sku, key.brand, key.features) == ("Hex Key", "H-12", "Torvik", "Chrome")
    assert (key.price, key.old_price) == (Decimal("7.50"), 9)


def test_a_matrix_gives_a_product_for_each_cell(offers):
    html = table("|Day|Week", "Mini Digger|$200|$700", "Plate Tamper|$60|")
    assert offers(html) == [("Mini Digger Day", "200"), ("Mini Digger Week", "700"), ("Plate Tamper Day", "60")]


def test_a_name_that_spans_rows(offers):
    html = """<table><tr><th>Item<th>Size<th>Price<tr><td rowspan=2>Tarp<td>2 m<td>$8<tr><td>4 m<td>$15</table>"""
    assert offers(html) == [("Tarp 2 m", "8"), ("Tarp 4 m", "15")]


def test_plans_side_by_side(offers):
    html = table("|Solo|Team", "Seats|one|ten", "Price|$9|$49")
    assert offers(html) == [("Solo", "9"), ("Team", "49")]


def test_a_row_of_names_above_a_row_of_prices(offers):
    html = table("Red Kite|Box Kite", "$12.00|$18.00", "Stunt Kite|Delta Kite", "$30.00|$22.00")
    assert offers(html) == [
        ("Red Kite", "12.00"),
        ("Box Kite", "18.00"),
        ("Stunt Kite", "30.00"),
        ("Delta Kite", "22.00"),
    ]


def test_two_products_in_a_row(offers):
    html = table("Rye Loaf|$5.00|Seed Roll|$1.20", "Oat Loaf|$5.00|Milk Bun|$1.40")
    assert offers(html) == [("Rye Loaf", "5.00"), ("Seed Roll", "1.20"), ("Oat Loaf", "5.00"), ("Milk Bun", "1.40")]


def test_the_head_gives_plain_numbers_their_currency(mine):
    [lime] = mine(table("Produto|Peso|Preço (R$)", "Cal Hidratada|20|1.250,00"), country="BR")
    assert (lime.name, lime.price, lime.currency) == ("Cal Hidratada", 1250, "BRL")


def test_a_table_of_wages_holds_no_products(offers):
    assert offers(table("Role|Salary", "Welder|$52,000", "Clerk|$38,000")) == []


def test_names_in_one_cell_and_prices_in_the_next(offers):
    html = table("Rye Loaf<br>Oat Loaf<br>Milk Bun|$5.00<br>$4.00<br>$1.40")
    assert offers(html) == [("Rye Loaf", "5.00"), ("Oat Loaf", "4.00"), ("Milk Bun", "1.40")]


def test_prices_in_small_tables_of_their_own(offers):
    html = table("Red Kite|Box Kite", f"{table('Our Price: $12.00')}|{table('Our Price: $9.00')}")
    assert offers(html) == [("Red Kite", "12.00"), ("Box Kite", "9.00")]
