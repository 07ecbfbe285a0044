import json
import random
import zipfile
from pathlib import Path

import numpy as np
import pytest
from lxml import html
from sklearn.pipeline import make_pipeline

from minerador.classify.ami import AMISelector
from minerador.classify.calibration import fit_calibration
from minerador.classify.document import Document
from minerador.classify.evaluation import evaluate
from minerador.classify.model_file import load_model, save_model
from minerador.classify.report import report_html
from minerador.classify.sums import softmax
from minerador.classify.training import split, train
from minerador.classify.updating import add_lessons, lesson_from
from minerador.classify.witten_bell import WittenBellNB
from minerador.errors import MineradorError

FORMAT_1 = Path(__file__).with_name("format_1.model")


def labels_of(model, text):
    verdict = model.judge(Document.from_text(text))
    return verdict and sorted(label for label, _ in model.kept(verdict.ranking()))


def noise(count):
    chance = random.Random(2)
    return [" ".join(f"w{chance.randrange(3000)}" for _ in range(30)) for _ in range(count)]


def test_a_trained_model_labels_and_explains(dataset, rows):
    verdict = train(dataset(rows)).judge(Document.from_text("Friendly team: new Clutches and Brakes"))
    assert verdict.ranking()[0][0] == "garage"
    assert set(verdict.deciding_words("garage")[:2]) == {"clutches", "brakes"}
    assert sum(confidence for _, confidence in verdict.ranking()) == pytest.approx(1)


def test_the_model_scores_as_the_estimators_do(dataset, rows):
    data = dataset(rows)
    model = train(data, cut_off=15)
    pipeline = make_pipeline(
        AMISelector(15), WittenBellNB(model.settings.backoff, model.settings.focus, model.settings.max_unseen)
    )
    expected = pipeline.fit(data.matrix, [label for _, label in rows]).predict_proba(data.matrix[[0]])[0]
    verdict = model.judge(Document.from_text(rows[0][0]))
    assert softmax(verdict.amounts @ verdict.counts.weights[verdict.columns] + verdict.counts.priors) == pytest.approx(
        expected
    )


def test_no_verdict_without_a_known_word_or_in_another_language(dataset, rows):
    model = train(dataset(rows))
    assert labels_of(model, "zebra") is None
    assert labels_of(model, "Nous vendons le croissant et la baguette") is None


def test_keywords_without_stop_words_serve_any_language(dataset):
    model = train(dataset([("pão bolo", "padaria"), ("bolo torta", "padaria"), ("freio pneu", "oficina")]))
    assert labels_of(model, "Aqui você encontra o melhor bolo da cidade") == ["padaria"]


def test_several_labels_also_in_a_combination_never_seen(dataset, rows, write_text):
    model = train(dataset(rows + [(write_text("bakery", "garage"), "bakery;garage") for _ in range(12)]))
    assert labels_of(model, write_text("bakery", "dentist")) == ["bakery", "dentist"]
    assert labels_of(model, write_text("garage")) == ["garage"]


def test_the_cut_off_drops_noise_when_that_pays(dataset):
    texts = [(f"{'alpha' if n % 2 else 'omega'} {f'{text} ' * 6}", "ab"[n % 2]) for n, text in enumerate(noise(200))]
    data = dataset(texts)
    assert train(data).provenance["cut_off"] < len(data.terms) / 4


def test_calibration_recovers_the_true_scale():
    chance = np.random.RandomState(0)
    scores, lengths = chance.normal(size=(4000, 3)) * 8, chance.uniform(1, 200, 4000)
    truth = np.array([chance.multinomial(1, row) for row in softmax(2 * scores / (1 + lengths[:, None]) ** 0.7)]) > 0
    fitted = fit_calibration(scores, lengths, truth, several=False)
    assert (fitted.scale, fitted.length_power) == pytest.approx((2, 0.7), rel=0.2)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [([("bread", "a"), ("cake", "a")], "two different labels"), ([("12", "a"), ("the", "b")], "no words")],
)
def test_what_cannot_be_learnt_is_refused(dataset, rows, cause):
    with pytest.raises(MineradorError, match=cause):
        dataset(rows)


@pytest.mark.parametrize("rows", [[("bread", "a"), ("brake", "b")], [("bread", "a;b"), ("12", "a"), ("tooth", "a;c")]])
def test_the_smallest_tables_train_and_evaluate(dataset, rows):
    assert "a" in labels_of(train(dataset(rows)), "bread")
    assert "<svg" in report_html(evaluate(dataset(rows)), "tiny")


def test_a_company_is_never_on_both_sides(dataset, rows):
    data = dataset([(*row, str(number // 4)) for number, row in enumerate(rows)])
    folds = split(data)
    assert sorted(row for _, held in folds for row in held) == list(range(len(rows)))
    assert not any(set(data.companies[known]) & set(data.companies[held]) for known, held in folds)


def test_evaluation_of_random_labels_finds_nothing(dataset):
    # Selecting terms on all rows first, or splitting a company's twin texts, would make these look learnable.
    rows = [(f"{text} copy{copy}", "ab"[n % 2], str(n)) for n, text in enumerate(noise(120)) for copy in range(2)]
    result = evaluate(dataset(rows))
    assert max(score.accuracy for score in result.methods) < 0.65
    assert max(accuracy for _, accuracy in result.by_vocabulary) < 0.65


def test_evaluation_and_its_report(dataset, rows):
    hostile = "<script>alert(1)</script>"
    result = evaluate(dataset([(text, label.replace("garage", hostile)) for text, label in rows]))
    assert [score.accuracy for score in result.methods[:3]] == [1, 1, 1]
    assert result.methods[3].accuracy <= 1 / 3
    assert result.confusion == ((12, 0, 0), (0, 12, 0), (0, 0, 12))
    page = html.fromstring(report_html(result, hostile))
    assert len(page.findall(".//svg")) == 3
    assert not page.xpath("//script | //@src | //@href")
    assert hostile in page.text_content()


def test_the_same_data_gives_the_same_file(dataset, rows, tmp_path):
    for name, data in (("a", rows), ("b", rows), ("c", rows[1:])):
        save_model(train(dataset(data)), tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert load_model(tmp_path / "a").provenance["data_sha256"] != load_model(tmp_path / "c").provenance["data_sha256"]


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_of_each_released_format_still_opens(version):
    model = load_model(FORMAT_1.with_stem(f"format_{version}"))
    assert model.labels == ("bakery", "garage")
    assert labels_of(model, "fresh bread") == ["bakery"]


def test_a_changed_file_is_read_again(dataset, rows, tmp_path):
    save_model(load_model(FORMAT_1), tmp_path / "m")
    assert load_model(tmp_path / "m") is load_model(tmp_path / "m")
    save_model(train(dataset(rows)), tmp_path / "m")
    assert "dentist" in load_model(tmp_path / "m").labels


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"version": 3}, "upgrade"), ({"labels": ["one"]}, "damaged"), ({"format": "other"}, "not a Minerador model")],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, change, cause):
    with zipfile.ZipFile(FORMAT_1) as old, zipfile.ZipFile(tmp_path / "m", "w") as new:
        for name in old.namelist():
            new.writestr(
                name, json.dumps(json.loads(old.read(name)) | change) if name == "model.json" else old.read(name)
            )
    with pytest.raises(MineradorError, match=cause):
        load_model(tmp_path / "m")


@pytest.mark.parametrize("content", [b"", b"cos\nsystem\n(S'exit'\ntR.", FORMAT_1.read_bytes()[:200]])
def test_other_files_are_refused(tmp_path, content):
    (tmp_path / "m").write_bytes(content)
    with pytest.raises(MineradorError, match="not a Minerador model"):
        load_model(tmp_path / "m")


@pytest.mark.parametrize("several", [False, True])
def test_a_lesson_adds_a_label_and_its_words(dataset, rows, write_text, several, tmp_path):
    model = train(dataset(rows + [(write_text("bakery", "garage"), "bakery;garage")] * several))
    lesson = lesson_from(model, [Document.from_text("tulip rose bouquet " * 5)], ["florist"])
    save_model(add_lessons(model, [lesson]), tmp_path / "m")
    assert labels_of(load_model(tmp_path / "m"), "tulip bouquets, rose bouquets and tulips") == ["florist"]
    assert labels_of(load_model(tmp_path / "m"), write_text("garage")) == ["garage"]
    assert labels_of(model, "tulip") is None
