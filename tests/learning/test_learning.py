import csv

import pytest

from minerador.classify.labelled_table import Entry
from minerador.classify.training import train
from minerador.errors import MineradorError
from minerador.learning.choosing import choose_labels, list_choices
from minerador.learning.installing import install_model, restore_model
from minerador.learning.relabelling import LabelChange
from minerador.learning.retraining import retrain
from minerador.learning.suggesting import suggest_sites
from minerador.learning.tables import dataset_from
from minerador.record.company import Company
from minerador.store.correcting import correct, undo_corrections

HOSTILE = 'O\'Brien \\ "Sons"). halt. % <b>'


def entries_for(sites):
    return [Entry(1, site, "", site, site, tuple(labels)) for site, labels in sites.items()]


def model_of(store, bakery, garage):
    return train(dataset_from(entries_for({"crumb.example": [bakery], "torque.example": [garage]}), store, print))


def test_texts_from_table_to_labels_needs_no_knowledge_base(run, tmp_path):
    rows = [
        f"{word} {other},{label}"
        for label, words in (("a", "bread cake bun"), ("b", "brake tyre oil"))
        for word in words.split()
        for other in words.split()
    ]
    (tmp_path / "train.csv").write_text("\n".join(["text,label", *rows]))
    (tmp_path / "new.csv").write_text("id,text\n01,fresh buns\n02,zebra\n")
    assert "2 labels, 18 texts" in run("train", "train.csv", "--out", "m").stderr
    first, second = run("classify", "new.csv", "--model", "m", "--format", "jsonl")
    assert (first["id"], first["label"], first["words"], second["label"]) == ("01", "a", "buns", None)
    assert run("classify", "new.csv", "--format", "jsonl")[0]["label"] == "food"
    scores = run("evaluate", "train.csv", "--report", "r.html", "--format", "jsonl")
    assert [row["accuracy"] or row["label"] for row in (scores[0], *scores[4:])] == [1, "a", "b"]
    assert (tmp_path / "r.html").read_text().count("<svg") == 3
    assert not (tmp_path / "kb").exists()
    with pytest.raises(MineradorError, match="the table itself"):
        run("train", "train.csv", "--out", "train.csv")


def test_a_new_category_reaches_json_xml_prolog_and_rdf(store, run, tmp_path, write_site):
    table = "site\tlabel\nhttps://www.crumb.example/\tBaker\ntorque.example\tMechanic\nabsent.example\tBaker\n"
    (tmp_path / "t.tsv").write_text(table)
    assert "no pages of the site: line 4" in run("train", "t.tsv", "--out", "m").stderr
    changes = run("install", "m", "--as", "segment", "--format", "jsonl")
    assert {"site": "loaf.example", "category": "segment", "before": [], "after": ["Baker"]} in changes
    records = {row["site"]: row for row in run("export", "--format", "jsonl")}
    assert (records["piston.example"]["segment"], records["piston.example"]["industry"]) == (["Mechanic"], "automotive")
    assert "<segment>Baker</segment>" in run("export", "--format", "xml").stdout
    assert run("query", "segment('loaf.example', S)", "--format", "jsonl") == [{"S": "Baker"}]
    assert '"Mechanic"' in run("export", "--format", "turtle").stdout
    run("mine", str(write_site("bun.example", "The bread and cakes of our bakery are for you.")), "--workers", "1")
    assert store.company("bun.example").extra == {"segment": ("Baker",)}


def test_any_label_stays_text(store):
    install_model(store, model_of(store, HOSTILE, "b"), "segment")
    assert store.company("loaf.example").extra == {"segment": (HOSTILE,)}


def test_a_shipped_model_is_replaced_and_restored(store):
    before = list(store.companies())
    result = install_model(store, model_of(store, "Saúde", "Legal"), "industry")
    assert LabelChange("loaf.example", "industry", ("food",), ("health",)) in result.changes
    restore_model(store, "industry")
    assert list(store.companies()) == before


@pytest.mark.parametrize(
    ("name", "cause"),
    [("phones", "already"), ("../x", "cannot name"), ("phone", "^the name phone is in use")],
)
def test_a_refused_model_changes_nothing(store, name, cause):
    with pytest.raises(MineradorError, match=cause):
        install_model(store, model_of(store, "a", "b"), name)
    assert not store.extensions()
    assert not list(store.folder.glob("models/*"))


def test_a_model_with_labels_of_its_own_replaces_a_shipped_one(store, run):
    install_model(store, model_of(store, HOSTILE, "Automóvel"), "industry")
    assert [store.company(site).industry for site in ("loaf.example", "piston.example")] == [HOSTILE, "automotive"]
    assert run("query", "industry('loaf.example', I)", "--format", "jsonl") == [{"I": HOSTILE}]
    assert run("query", "site(_E, 'loaf.example'), ramo(_E, R)", "--format", "jsonl") == [{"R": HOSTILE}]
    assert "loaf.example" in [row["site"] for row in run("find", "--industry", HOSTILE.upper(), "--format", "jsonl")]
    assert correct(store, "piston.example", "industry", add=HOSTILE.lower()).industry == HOSTILE
    assert "O%27Brien" in run("export", "--format", "turtle").stdout
    assert choose_labels(store, "scoby.example", "industry", [HOSTILE.lower()]).industry == HOSTILE
    with pytest.raises(MineradorError, match="not one of"):
        choose_labels(store, "scoby.example", "industry", ["unheard of"])


def test_a_correction_replaces_a_single_label_and_adds_to_several(store):
    install_model(store, model_of(store, "Baker", "Mechanic"), "segment")
    assert correct(store, "loaf.example", "segment", add="Mechanic").extra == {"segment": ("Mechanic",)}
    several = entries_for({"crumb.example": ["Baker", "Shop"], "torque.example": ["Mechanic"]})
    install_model(store, train(dataset_from(several, store, print)), "segment")
    assert len(correct(store, "piston.example", "segment", add="Fleet").extra["segment"]) > 1


def test_a_category_may_take_the_name_of_a_field_that_the_first_release_lacked(store):
    install_model(store, model_of(store, "Baker", "Mechanic"), "naics")
    assert store.company("loaf.example").values_of("naics") == ("Baker",)


def test_a_label_typed_in_another_case_teaches_the_model_s_own(store):
    install_model(store, model_of(store, "Pão", "Mechanic"), "segment")
    correct(store, "scoby.example", "segment", add="pao")
    retrain(store, "segment")
    assert store.company("jun.example").extra == {"segment": ("Pão",)}


def test_retraining_on_nothing_leaves_the_shipped_model_in_use(store):
    retrain(store)
    assert not list(store.folder.glob("models/*"))


def test_corrections_and_imported_records_outlive_a_new_model(store):
    correct(store, "loaf.example", "industry", add="energy")
    store.save_record(Company("paper.example", industry="finance"))
    result = install_model(store, model_of(store, "health", "legal"), "industry")
    assert [store.company(site).industry for site in ("loaf.example", "paper.example")] == ["energy", "finance"]
    assert "loaf.example" not in {change.site for change in result.changes}
    assert undo_corrections(store, "loaf.example", "industry").industry == "health"


def test_a_correction_teaches_similar_sites_once_and_can_be_undone(store):
    correct(store, "scoby.example", "industry", add="food")
    result = retrain(store)
    assert result.relabelling.changes == (LabelChange("jun.example", "industry", ("hospitality_travel",), ("food",)),)
    first = (store.folder / "models" / "industry.model").read_bytes()
    assert retrain(store).relabelling.changes == ()
    assert (store.folder / "models" / "industry.model").read_bytes() == first
    undo_corrections(store, "scoby.example", "industry")
    retrain(store)
    assert store.company("jun.example").industry == "hospitality_travel"


def test_activities_learn_from_corrections(store):
    correct(store, "scoby.example", "activities", add="wholesaler", remove="")
    retrain(store, "activities")
    assert "wholesaler" in store.company("jun.example").activities
    assert store.company("torque.example").activities == ("services",)


def test_an_own_category_learns_a_new_label_and_is_restored(store):
    install_model(store, model_of(store, "Baker", "Mechanic"), "segment")
    correct(store, "scoby.example", "segment", add="Brewer")
    for _ in range(2):
        assert retrain(store, "segment").corrections == 1
    assert store.company("jun.example").extra == {"segment": ("Brewer",)}
    restore_model(store, "segment")
    assert store.company("jun.example").extra == {}


def test_confident_sites_are_added_only_on_request(store, run):
    store.save_record(Company("paper.example"))
    correct(store, "paper.example", "industry", add="finance")
    assert (retrain(store).confident, retrain(store).unusable) == (0, ("paper.example",))
    sure = sum(company.guesses[0].confidence >= 0.9 for company in store.companies() if company.guesses)
    assert 0 < sure < 6
    assert f"0 corrected, {sure} confident" in run("retrain", "--confident", "0.9").stderr


def test_the_most_doubtful_unchecked_site_comes_first(store, run, write_site):
    run("mine", str(write_site("torn.example", "We have the cakes and the brakes for you: bread, tyres, lawyers.")))
    assert run("suggest", "--limit", "1", "--format", "jsonl")[0]["site"] == "torn.example"
    correct(store, "torn.example", "industry", add="food")
    assert "torn.example" not in {one.site for one in suggest_sites(store)}
    with pytest.raises(MineradorError, match="no classifier fills phones"):
        suggest_sites(store, "phones")


def test_the_run_that_finishes_a_stopped_retraining_reports_its_changes_too(store):
    def stop_at_the_end(done, total):
        if done == total:
            raise KeyboardInterrupt

    before = store.company("jun.example").industry
    choose_labels(store, "scoby.example", "industry", ["food"])
    with pytest.raises(KeyboardInterrupt):
        retrain(store, progress=stop_at_the_end)
    assert retrain(store).relabelling.changes == (LabelChange("jun.example", "industry", (before,), ("food",)),)
    assert retrain(store).relabelling.changes == ()


def test_each_answer_is_listed_and_undone_alone(store):
    mined = store.company("crumb.example").activities
    choose_labels(store, "crumb.example", "activities", ["wholesaler", "services"])
    choose_labels(store, "crumb.example", "industry", ["legal"])
    latest, first = list_choices(store)
    assert (latest.labels, first.labels) == (("legal",), ("wholesaler", "services"))
    store.drop_corrections(first.numbers)
    assert (store.company("crumb.example").activities, store.company("crumb.example").industry) == (mined, "legal")
    assert (list_choices(store), list_choices(store, "activities")) == ([latest], [])


def test_codes_follow_the_correct_command_and_its_undoing(store, run):
    mined = store.company("crumb.example").naics
    run("correct", "crumb.example", "activities", "wholesaler")
    for activity in set(store.company("crumb.example").activities) - {"wholesaler"}:
        run("correct", "crumb.example", "activities", activity, "--remove")
    assert store.company("crumb.example").naics[0].startswith("4244")
    run("correct", "crumb.example", "industry", "legal")
    assert store.company("crumb.example").naics == ()
    store.drop_corrections([fix.number for fix in store.corrections()])
    assert store.company("crumb.example").naics == mined == ("311811", *mined[1:])


def test_a_user_s_code_is_checked_and_ousts_the_guesses(store, run):
    best, second, third = store.company("crumb.example").naics
    run("correct", "crumb.example", "naics", second, "--remove")
    assert store.company("crumb.example").naics == (best, third)
    run("correct", "crumb.example", "naics", third)
    run("correct", "crumb.example", "cnae", "1091-1/02")
    assert (store.company("crumb.example").naics, store.company("crumb.example").cnae) == ((third,), ("1091102",))
    with pytest.raises(MineradorError, match="6 digits"):
        correct(store, "crumb.example", "naics", add="banana")


def test_codes_come_with_their_titles(store, run):
    assert "311811 Retail Bakeries" in run("show", "crumb.example").stdout
    rows = csv.DictReader(run("export", "--format", "csv").stdout.lstrip("\ufeff").splitlines())
    assert {row["site"]: row["naics_title"] for row in rows}["crumb.example"] == "Retail Bakeries"


def test_mining_only_codes_mines_the_labels_that_they_need(write_site, run):
    run(
        "mine",
        str(write_site("crumb.example", "We bake the bread and cakes for you in our bakery.")),
        "--only",
        "naics",
    )
    (record,) = run("export", "--format", "jsonl")
    assert (record["industry"], record["naics"][0]) == ("food", "311811")
