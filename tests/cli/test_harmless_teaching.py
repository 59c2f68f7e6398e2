"""No file of labels makes a model worse at other reviews, and true labels are not turned away."""

import random
import zlib
from copy import deepcopy
from pathlib import Path

import pytest
from sklearn.metrics import f1_score

from lifesent import SentimentClassifier
from lifesent.analysis import examples
from lifesent.methods.lifelong_linear import posterior
from lifesent.methods.lifelong_linear.balance import SPARE_REVIEWS
from lifesent.reading.reviews import ReadOptions, open_reviews
from support.command import contents, starter_rows, write_csv

OPPOSITE = {"positive": "negative", "negative": "positive"}
REAL_FILES = {
    "app": ("threads/threads_reviews.csv", "review_description", "rating"),
    "businesses": ("yelp/yelp.csv.zip", "text", "stars"),
    "clothing": ("clothing/Womens Clothing E-Commerce Reviews.csv.zip", "Review Text", "Rating"),
    "insurer": ("insurance/petsbest_reviews.csv", "text", "rating"),
}
TEST_ROWS = 1500
STARTER = [row for name in ("cameras", "cookware", "novels") for row in starter_rows(name)]

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def some(rows, negative, positive):
    return [row for row in rows if row[1] == "negative"][:negative] + [r for r in rows if r[1] == "positive"][:positive]


def swapped(rows):
    return [(text, OPPOSITE[label]) for text, label in rows]


def as_dicts(rows):
    return [{"text": text, "label": label} for text, label in rows]


def macro_f1(model, rows, domain=None):
    texts, labels = zip(*rows, strict=True)
    return 100 * f1_score(labels, model.predict(texts, domain), average="macro")


@pytest.fixture(scope="module")
def packaged():
    return SentimentClassifier.load()


@pytest.fixture(scope="module")
def real(mirror):
    """Distinct reviews of four kinds, shuffled. The balance's constants were chosen on those with an even checksum."""
    kinds = {}
    for kind, (name, text, rating) in REAL_FILES.items():
        with open_reviews(mirror / "wide" / name, ReadOptions(text_column=text, rating_column=rating)) as file:
            rows = {one.text: one.status for one in file if one.text and one.label is not None}
        kinds[kind] = sorted(row for row in rows.items() if zlib.crc32(row[0].encode()) % 2)
        random.Random(0).shuffle(kinds[kind])
    return kinds


@pytest.fixture(scope="module")
def before(packaged, real):
    return {kind: macro_f1(packaged, rows[:TEST_ROWS]) for kind, rows in real.items()}


@pytest.mark.slow
@pytest.mark.parametrize("domain", [None, "app"])
@pytest.mark.parametrize(("negative", "positive"), [(400, 0), (0, 400), (390, 10)])
def test_a_lopsided_file_costs_under_a_point(cli, real, before, negative, positive, domain):
    file = write_csv(Path("in.csv"), some(real["app"][TEST_ROWS:], negative, positive))
    assert cli("learn", file, "--model", "model", "--json", *(["--domain", domain] if domain else [])).json["updated"]
    model = SentimentClassifier.load("model")
    costs = {
        kind: before[kind] - macro_f1(model, rows[:TEST_ROWS], domain if kind == "app" else None)
        for kind, rows in real.items()
    }
    assert max(costs.values()) < 1, costs


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("--domain", "app")])
@pytest.mark.parametrize(("negative", "positive"), [(300, 4), (4, 300)])
def test_real_swapped_labels_are_refused_with_four_of_a_class(cli, real, negative, positive, flags):
    file = write_csv(Path("in.csv"), swapped(some(real["app"], negative, positive)))
    assert "swapped" in cli("learn", file, "--model", "model", *flags, status=3).out
    assert not contents(Path("model"))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["app", "clothing"])
def test_an_ordinary_file_still_gains(real, kind):
    # The packaged model was trained on these very reviews, so it has nothing to gain from them.
    model = SentimentClassifier()
    model.learn(as_dicts(real["businesses"]))
    before = macro_f1(model, real[kind][:TEST_ROWS])
    assert model.learn(as_dicts(real[kind][TEST_ROWS:][:1000]))["set_aside"] == 0
    assert macro_f1(model, real[kind][:TEST_ROWS]) - before > 1


@pytest.mark.slow
@pytest.mark.parametrize("size", [20, 50, 100])
def test_true_labels_of_a_shortlist_are_accepted(packaged, real, size):
    accepted = 0
    for draw in range(20):
        pool = random.Random(draw).sample(real["clothing" if draw % 2 else "app"], 1000)
        truth, model = dict(pool), deepcopy(packaged)
        asked = model.label(list(truth), to_label=size)
        accepted += model.learn([row | {"label": truth[row["text"]]} for row in asked])["updated"]
    assert accepted >= 19


@pytest.mark.parametrize(("negative", "positive"), [(70, 0), (0, 200), (70, 2)])
def test_a_lopsided_lesson_hardly_moves_other_answers(packaged, negative, positive):
    others = [text for text, _ in starter_rows("speakers")]
    model = deepcopy(packaged).partial_fit(*zip(*some(STARTER, negative, positive), strict=True))
    assert abs(model.predict_proba(others) - packaged.predict_proba(others)).mean() < 0.01


def test_reviews_that_were_set_aside_count_once_the_other_class_comes(cli):
    complaints = write_csv(Path("complaints.csv"), some(STARTER, 40, 0))
    first = cli("learn", complaints, "--model", "model", "--json")
    # How many it keeps depends on the packaged model's own mix of classes.
    assert first.json["new"] == 40 and 40 - SPARE_REVIEWS <= first.json["set_aside"] < 40
    assert f"{first.json['set_aside']} reviews set aside" in first.err
    assert not cli("learn", complaints, "--model", "model", "--json").json["updated"]

    both = cli("learn", write_csv(Path("both.csv"), some(STARTER, 40, 60)), "--model", "model", "--json").json
    assert (both["new"], both["repeated"], both["set_aside"]) == (60, 40, 0)
    assert cli("domains", "--model", "model", "--json").json["domains"][-1]["negative"] == 40


def test_a_review_that_was_set_aside_can_be_corrected_and_forgotten(packaged):
    texts, labels = map(list, zip(*some(STARTER, 40, 0), strict=True))
    model = deepcopy(packaged).partial_fit(texts, labels, domain="inbox")
    before = model.predict_proba(texts, "inbox")[:, 1]
    model.partial_fit(texts[:3], ["positive"] * 3, domain="inbox")
    assert model.domains()[-1] == {"name": "inbox", "negative": 37, "positive": 3, "removable": 40}
    rises = model.predict_proba(texts, "inbox")[:, 1] - before
    assert rises[:3].min() > max(0.3, rises[3:].max())
    assert model.forget("inbox") == 40
    assert (model.predict_proba(texts) == packaged.predict_proba(texts)).all()


@pytest.mark.parametrize(("negative", "positive"), [(60, 4), (1, 60), (0, 15)])
def test_swapped_labels_are_refused_however_few_one_class_has(cli, negative, positive):
    file = write_csv(Path("in.csv"), swapped(some(STARTER, negative, positive)))
    assert "swapped" in cli("learn", file, "--model", "model", status=3).out


def test_a_few_labels_may_contradict_the_model(cli):
    assert cli("learn", write_csv(Path("in.csv"), swapped(some(STARTER, 0, 4))), "--model", "m", "--json").json[
        "updated"
    ]


def test_a_sorted_file_of_several_domains_is_learned_as_a_shuffled_one(cli, monkeypatch):
    monkeypatch.setattr(examples, "LESSON_ROWS", 15)
    rows = [(*row, name) for name in ("novels", "cameras") for row in starter_rows(name)[:40]]
    for name, ordered in (("shuffled", rows), ("sorted", sorted(rows, key=lambda row: row[1:]))):
        cli("learn", write_csv(Path("in.csv"), ordered, ("text", "label", "domain")), "--model", name, "--from-scratch")
    assert contents(Path("sorted")) == contents(Path("shuffled"))


def test_many_domains_share_one_fit_and_can_each_be_forgotten(packaged, monkeypatch):
    fits, study = [], posterior.study
    monkeypatch.setattr(posterior, "study", lambda *arguments: fits.append(1) or study(*arguments))
    texts, labels = zip(*STARTER[:120], strict=True)
    model = deepcopy(packaged).partial_fit(texts, labels, domain=[f"product {row // 2}" for row in range(120)])
    assert len(fits) == 1
    assert (model.predict_proba(texts) != packaged.predict_proba(texts)).all()
    assert [model.forget(f"product {number}") for number in range(60)] == [2] * 60
    assert (model.predict_proba(texts) == packaged.predict_proba(texts)).all()


@pytest.mark.parametrize("verb", [("inspect",), ("evaluate",), ("learn", "--model", "model", "--from-scratch")])
def test_the_command_says_how_many_rows_took_the_label_and_how_many_the_stars(cli, verb):
    rows = [("Lovely pan", 5, ""), ("Oh great, it broke", 5, "negative"), ("Awful pan", 1, "")]
    result = cli(verb[0], write_csv(Path("in.csv"), rows, ("text", "stars", "label")), *verb[1:], "--json")
    assert result.json["labelled_by"] == {"stars": 2, "label": 1}
    assert "1 row took the label in 'label', and 2 the rating in 'stars'" in result.err
