import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lifesent.errors import LifesentError
from lifesent.research.results import committed, sheets
from lifesent.research.results.evaluate import evaluate
from lifesent.research.results.pairs import EvaluationSettings
from support.experiment_page import page_without_plots
from support.made_runs import make_corpus, make_run

SETTINGS = EvaluationSettings(resamples=100, comparisons=[["lnb", "blan-carried"]])


@pytest.fixture(scope="module")
def lender(tmp_path_factory):
    root = tmp_path_factory.mktemp("lender")
    corpus = make_corpus(root / "corpus", ["=tent", "酒店"], size=330, text="secret {}", neutral=True)
    design = {"folds": (0, 1), "seeds": (0, 3), "budgets": {"labels=20": 0.3}}
    runs = {
        "lnb": make_run(root / "lnb", corpus, "lnb", "knowledge", **design),
        "blan-carried": make_run(
            root / "blan", corpus, "blan", "knowledge", neutral=True, settings={"hidden": 8}, **design
        ),
    }
    evaluate(runs, corpus, SETTINGS, root / "published")
    return runs, corpus, root / "published"


def borrow(lender, out, corpus=None, run=None):
    runs, own_corpus, metrics = lender
    borrowed = {"blan-carried": committed.file_of(metrics, "blan-carried")}
    evaluate({"lnb": run or runs["lnb"]}, corpus or own_corpus, SETTINGS, out, borrowed)
    return borrowed


def test_a_borrowed_run_has_the_figures_of_the_original_and_is_marked(lender, tmp_path):
    runs, corpus, metrics = lender
    borrowed = borrow(lender, tmp_path / "mine")
    for sheet in (sheets.COMPARISONS, sheets.CURVE_COMPARISONS, sheets.GAINS, sheets.CURVES, sheets.REPLICATES):
        assert sheet.read(tmp_path / "mine") == sheet.read(metrics) != []
    expected = [row | {"borrowed_from": "published"} for row in sheets.RESULTS.read(metrics)[3:]]
    assert sheets.RESULTS.read(tmp_path / "mine")[3:] == expected
    (own,) = (tmp_path / "mine/predictions").iterdir()
    assert own.read_bytes() == committed.file_of(metrics, "lnb").read_bytes()
    page = page_without_plots("amazon20", tmp_path / "mine", {"lnb": runs["lnb"]}, corpus, borrowed=borrowed)
    assert "blan-carried (from published)" in page.text
    assert [row[0] for row in page.rows("blan-table-3")] == ["LNB", "BLAN, carried weights"]


def test_the_file_is_small_and_has_no_text(lender):
    text = committed.file_of(lender[2], "blan-carried").read_text()
    assert len(text) < 3000 and "secret" not in text


@pytest.mark.parametrize(("column", "what"), [("text", "corpus"), ("label", "corpus"), ("tenth", "split")])
def test_another_corpus_or_split_is_refused(lender, tmp_path, column, what):
    corpus = make_corpus(tmp_path / "corpus", lender[1].domains, size=330, text="secret {}", neutral=True)
    table = pq.read_table(corpus.file("酒店"))
    reviews = table.to_pylist()
    reviews[0][column] = reviews[11][column]
    pq.write_table(pa.Table.from_pylist(reviews, table.schema), corpus.file("酒店"))
    with pytest.raises(LifesentError, match=rf"blan-carried\.json holds predictions for another {what}"):
        borrow(lender, tmp_path / "mine", corpus, make_run(tmp_path / "lnb", corpus, "lnb", "alone"))


@pytest.mark.parametrize("damage", [lambda text: text[:-9], lambda text: text.replace('[\n        "', '["AAAA')])
def test_a_damaged_file_is_named(lender, tmp_path, damage):
    (file := tmp_path / "run.json").write_text(damage(committed.file_of(lender[2], "lnb").read_text()))
    with pytest.raises(LifesentError, match=r"run\.json is not a whole file"):
        committed.read(file, committed.HeldOut(lender[1]))


def test_a_name_is_looked_up_in_the_published_folder_first_and_never_in_ones_own(tmp_path):
    for whole in ("published/a", "big/a", "big/b", "small/b", "small/c", "mine/c", "mine/gone"):
        folder, run = whole.split("/")
        (tmp_path / folder / "predictions").mkdir(parents=True, exist_ok=True)
        committed.file_of(tmp_path / folder, run).touch()

    def folder_of(name):
        return committed.find(name, tmp_path, tmp_path / "mine", ["own"]).parents[1].name

    assert list(map(folder_of, ["a", "big/a", "small/b", "c"])) == ["published", "big", "small", "small"]
    faults = {"b": "Write big/b or small/b", "gone": "not a run", "owl": "mean own", "smal/c": "mean small/c"}
    for name, message in faults.items():
        with pytest.raises(LifesentError, match=message):
            folder_of(name)
