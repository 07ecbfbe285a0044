import csv
import io
import json
import resource
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pytest
from openpyxl import load_workbook
from pyarrow import parquet

import minerador
from minerador import MineradorError
from minerador.cli.options import RowFormat
from minerador.cli.output import note, print_rows
from minerador.export import arrow
from minerador.tables.reading import read_table

RECORDS = """<empresas><empresa>
<site>harbor.example</site><nomeEmpresa>A_x0041_B</nomeEmpresa><anoFundacao>1962</anoFundacao>
<contato><endereco><zpt>02134</zpt><telefoneLocal>+16175550199</telefoneLocal></endereco>
  <comunicacao><telefone>+16175550199</telefone><email>jane@harbor.example</email><email>sales@harbor.example</email>
  <contatoPessoal>jane@harbor.example</contatoPessoal><contatoPessoal>+16175550199</contatoPessoal></comunicacao></contato>
<produto><titulo>Oil</titulo><preco>19.5</preco><moeda>USD</moeda><aPartirDe>true</aPartirDe><imposto>excluded</imposto>
  <quantidade>0.028349523125</quantidade></produto>
<entrega><taxaEntrega>6.95</taxaEntrega><moeda>USD</moeda></entrega>
<evidencia><campo>products</campo><valor>Oil, 19.5 USD</valor><trecho>Ask jane@harbor.example</trecho>
  <data>2026-12-01T09:30:00Z</data></evidencia>
</empresa><empresa><site>wren.example</site></empresa></empresas>"""


@pytest.fixture
def base(tmp_path):
    (tmp_path / "records.xml").write_text(RECORDS)
    with minerador.KnowledgeBase(tmp_path / "kb", create=True) as base:
        base.import_xml(tmp_path / "records.xml")
        yield base


def exported(base, file_format, **options):
    base.export(out := io.BytesIO(), file_format, **options)
    return out.getvalue().decode("utf-8-sig")


def test_a_parquet_folder_holds_four_typed_tables(base, tmp_path, monkeypatch):
    monkeypatch.setattr(arrow, "BATCH_ROWS", 1)
    base.export(tmp_path / "data", "parquet")
    tables = {path.stem: parquet.read_table(path).to_pylist() for path in (tmp_path / "data").iterdir()}
    assert tables == {name: base.table(name).to_pylist() for name in ("companies", "addresses", "offers", "history")}
    (harbor, wren), [offer] = tables["companies"], tables["offers"]
    assert (harbor["founded"], harbor["delivery_terms"][0]["fee"], wren["phones"]) == (1962, Decimal("6.95"), [])
    assert (offer["price"], offer["quantity"], offer["from_price"]) == (
        Decimal("19.5"),
        Decimal("0.028349523125"),
        True,
    )
    assert offer["fetched_at"] == datetime(2026, 12, 1, 9, 30, tzinfo=UTC)
    assert (tables["addresses"][0]["postcode"], tables["history"][0]["price"]) == ("02134", Decimal("19.5"))
    assert isinstance(tables["history"][0]["seen_at"], date)
    assert parquet.ParquetFile(tmp_path / "data" / "companies.parquet").num_row_groups == 2


def test_the_name_decides_the_format_or_is_refused(base, command, tmp_path):
    base.export(tmp_path / "x.PARQUET")
    assert parquet.read_table(tmp_path / "x.PARQUET").num_rows == 2
    assert "tells no format" in command("export", "--kb", "kb", "--out", "x.feather", exit_code=2).stderr
    assert not (tmp_path / "x.feather").exists()


def test_a_sheet_marks_lowest_prices_and_prices_before_tax(base):
    harbor, _ = csv.DictReader(io.StringIO(exported(base, "csv")))
    assert (harbor["products"], harbor["delivery_terms"]) == ("Oil, from 19.5 USD before tax", "6.95 USD")
    assert json.loads(exported(base, "jsonl", table="history"))["price"] == "19.5"


@pytest.mark.parametrize("file_format", ["jsonl", "csv", "xml", "turtle", "jsonld", "prolog"])
def test_no_personal_leaves_no_trace(base, file_format):
    base.correct("harbor.example", "emails", "jane@harbor.example")
    assert "jane@" in exported(base, file_format)
    text = exported(base, file_format, personal=False)
    assert ("jane@" in text, "5550199" in text, "sales@harbor.example" in text) == (False, False, True)


def test_what_looks_like_an_escape_stays_text_in_xlsx(base, tmp_path):
    base.export(tmp_path / "out.xlsx")
    assert load_workbook(tmp_path / "out.xlsx").active["B2"].value == "A_x0041_B"
    assert next(read_table(tmp_path / "out.xlsx", ["site"]).rows).cells[1] == "A_x0041_B"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("file_format", ["xlsx", "parquet", "csv"])
def test_a_full_disk_is_an_error(base, file_format):
    with pytest.raises(MineradorError, match="No space left"):
        base.export("/dev/full", file_format)


def test_no_room_for_a_workbooks_rows_is_an_error(base, command, tmp_path):
    sites = "".join(
        f"<empresa><site>s{n}.example</site><descricao>{'x' * 9999}</descricao></empresa>" for n in range(20)
    )
    (tmp_path / "many.xml").write_text(f"<empresas>{sites}</empresas>")
    base.import_xml(tmp_path / "many.xml")

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    done = command("export", "--kb", "kb", "--out", "out.xlsx", exit_code=1, preexec_fn=limit_files)
    assert done.stderr.startswith("error: cannot write")
    assert not list(tmp_path.glob("*out.xlsx*"))


def test_a_terminal_gets_no_control_character(capsys):
    print_rows([{"name": "a\x9b2J"}], RowFormat.TABLE)
    note("a\x9b2J \x1b[2J")
    assert not {"\x9b", "\x1b"} & set("".join(capsys.readouterr()))
    print_rows([{"name": "a\x9b2J"}], RowFormat.JSONL)
    assert capsys.readouterr().out == '{"name": "a\\u009b2J"}\n'


def test_money_shows_its_minor_units(capsys):
    rows = [("19.5", "USD"), ("500", "JPY"), ("0.125", "EUR")]
    print_rows(({"price": Decimal(price), "currency": code} for price, code in rows), RowFormat.CSV)
    assert capsys.readouterr().out.split()[1:] == ["19.50,USD", "500,JPY", "0.125,EUR"]


FIRST_COLUMNS = {
    "companies": "site name legal_name aliases description country industry activities street complement district city"
    " region postcode address_country other_addresses phones faxes emails whatsapp social_profiles tax_ids products"
    " catalogue_cut",
    "offers": "site company name kind specialization features price currency sku gtin brand availability url old_price"
    " from_price instalments instalment_price unit_price unit page fetched_at",
}


@pytest.mark.parametrize(("table", "taken", "mined"), [("companies", "founded", "1962"), ("offers", "tax", "excluded")])
def test_the_first_releases_columns_keep_their_places_and_the_users_their_names(base, tmp_path, table, taken, mined):
    own = "".join(f"<coluna><nomeColuna>{name}</nomeColuna><valor>mine</valor></coluna>" for name in ("name", taken))
    (tmp_path / "records.xml").write_text(RECORDS.replace("<evidencia>", f"{own}<evidencia>"))
    base.import_xml(tmp_path / "records.xml")
    row = next(csv.DictReader(io.StringIO(exported(base, "csv", table=table))))
    first = [*FIRST_COLUMNS[table].split(), "name (input)", taken]
    assert list(row)[: len(first)] == first
    assert (row[taken], row[f"{taken} (mined)"]) == ("mine", mined)


def test_a_users_column_stays_text_beside_a_typed_one_of_its_name(base, tmp_path):
    own = "<coluna><nomeColuna>quantity</nomeColuna><valor>a few</valor></coluna>"
    (tmp_path / "records.xml").write_text(RECORDS.replace("<evidencia>", f"{own}<evidencia>"))
    base.import_xml(tmp_path / "records.xml")
    (row,) = base.table("offers").to_pylist()
    assert (row["quantity"], row["quantity (mined)"]) == ("a few", Decimal("0.028349523125"))


def test_a_users_field_keeps_its_place_though_a_part_of_ours_has_its_name(base, tmp_path):
    (tmp_path / "own.ttl").write_text(
        '@prefix m: <https://minerador.example/ontology#> . <urn:x#area> a m:Field ; m:pattern "[0-9]+ acres" .'
    )
    base.extend(tmp_path / "own.ttl")
    first = [*FIRST_COLUMNS["companies"].split(), "area"]
    assert next(csv.reader(io.StringIO(exported(base, "csv"))))[: len(first)] == first
