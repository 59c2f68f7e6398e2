import csv

import pytest

from lifesent.errors import LifesentError
from lifesent.research.results import sheets
from lifesent.research.results.evaluate import evaluate
from lifesent.research.results.external import export_splits, read_external
from lifesent.research.results.held_out import HeldOut
from lifesent.research.results.pairs import EvaluationSettings, External
from support.made_runs import make_corpus, make_run


@pytest.fixture
def corpus(tmp_path):
    return make_corpus(tmp_path / "corpus", ["=tent", "mean", "酒店"], text='=review, "{}"\r\nend')


@pytest.fixture
def exported(corpus, tmp_path):
    export_splits(corpus, [0, 1], tmp_path / "splits.csv")
    with (tmp_path / "splits.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def answers(exported):
    tested = (row for row in exported if row["fold_1"] == "test")
    return [{"domain": row["domain"], "row": row["row"], "fold": 1, "p_positive": row["label"]} for row in tested]


def written(path, rows):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return External(path=str(path), setting="pooled")


def test_export_gives_each_labelled_review_its_part(exported):
    assert len(exported) == 600
    assert list(exported[1].values()) == ["'=tent", "1", '\'=review, "1"\r\nend', "0", "1", "validation", "test"]
    assert [row["fold_0"] for row in exported[:10]] == ["test", "validation", *["train"] * 8]


@pytest.mark.parametrize("column", ["p_positive", "predicted"])
def test_outside_predictions_become_a_row_with_intervals(corpus, answers, tmp_path, column):
    for row in answers:
        row[column] = row.pop("p_positive")
    settings = EvaluationSettings(external={"oracle": written(tmp_path / "oracle.csv", answers[::-1])})
    evaluate({"nb": make_run(tmp_path / "nb", corpus, "nb", "alone", 0.3, folds=(0, 1))}, corpus, settings, tmp_path)
    mean = sheets.RESULTS.read(tmp_path)[-1]
    assert (mean["run"], mean["method"], mean["n_test"], mean["f1_negative"]) == ("oracle", "external", 60, 100)
    assert mean["ece"] == (0 if column == "p_positive" else None)
    assert {(row["run"], row["baseline"], row["verdict"]) for row in sheets.COMPARISONS.read(tmp_path)} == {
        ("oracle", "nb", "ahead in one replicate")
    }
    assert mean["tuned_accuracy"] is None
    assert not any(row["metric"].startswith("tuned") for row in sheets.COMPARISONS.read(tmp_path))


def test_neutral_reviews_go_out_and_come_back_and_validation_reviews_tune_the_threshold(tmp_path):
    corpus = make_corpus(tmp_path / "corpus", neutral=True)
    export_splits(corpus, [0], tmp_path / "splits.csv")
    with (tmp_path / "splits.csv").open(encoding="utf-8", newline="") as file:
        held_out = [row for row in csv.DictReader(file) if row["fold_0"] != "train"]
    given = {"0": ("positive", 0.8), "1": ("positive", 0.9), "2": ("neutral", 0.5)}
    answers = [
        {"domain": row["domain"], "row": row["row"], "fold": 0}
        | dict(zip(("predicted", "p_positive"), given[row["label"]], strict=True))
        for row in held_out
    ]
    settings = EvaluationSettings(external={"shy": written(tmp_path / "shy.csv", answers)})
    evaluate({"nb": make_run(tmp_path / "nb", corpus, "nb", "alone")}, corpus, settings, tmp_path)
    mean = sheets.RESULTS.read(tmp_path)[-1]
    assert (mean["n_test"], mean["tuned_macro_f1"], mean["note"]) == (60, 100, "finds no negative review")


@pytest.mark.parametrize("separator", [", ", ";", "\t"])
def test_a_spreadsheet_s_way_of_writing_gives_the_same_predictions(corpus, answers, tmp_path, separator):
    rows = [["Domain ", "ROW", "fold", "P positive"], [""] * 4, *(map(str, row.values()) for row in answers), [" "]]
    (tmp_path / "saved.csv").write_text("\r\n".join(map(separator.join, rows)), encoding="utf-8")
    blocks = read_external(External(path=str(tmp_path / "saved.csv"), setting="pooled"), HeldOut(corpus), [1]).full
    assert len(blocks) == 3
    assert all(block.p_positive.tolist() == [block.labels.tolist()] for block in blocks.values())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows.pop(0), "row 1 of '=tent' is missing from fold 1"),
        (lambda rows: rows.append(rows[0]), "line 62: row 1 of '=tent' is repeated"),
        (lambda rows: rows[0].update(row=3), "line 2: row 3 of '=tent' is not held out in fold 1"),
        (lambda rows: rows.append(rows[0] | {"row": 2}), "row 12 of '=tent' is missing from fold 1"),
        (lambda rows: rows[0].update(row="1.5"), "line 2: row is '1.5'. Input should be a valid integer"),
        (lambda rows: rows[0].update(domain="tent"), "the domain 'tent' is unknown"),
        (lambda rows: rows[0].update(fold=4), "no run uses fold 4"),
        (lambda rows: rows[0].update(p_positive="nan"), "p_positive is 'nan'. Input should be (less|greater)"),
        (lambda rows: rows[0].update(p_positive=""), "p_positive is ''. Input should be a valid number"),
        (lambda rows: rows[0].update(predicted="-1"), "(?s)predicted is '-1'.*and 55 more"),
        (
            lambda rows: [row.update(seed=index % 2) for index, row in enumerate(rows)],
            "row 11 .* missing from fold 1, seed 0",
        ),
        (lambda rows: [row.pop("fold") for row in rows], "needs the columns domain, row and fold"),
    ],
)
def test_each_fault_is_named(corpus, answers, tmp_path, change, message):
    change(answers)
    with pytest.raises(LifesentError, match=message):
        read_external(written(tmp_path / "bad.csv", answers), HeldOut(corpus), [0, 1])


@pytest.mark.parametrize("content", [None, b"", b"domain,row,fold,predicted\n", b"\xff\xfed\0", b'domain,"row'])
def test_a_file_without_predictions_is_named(corpus, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.csv").write_bytes(content)
    with pytest.raises(LifesentError, match=r"bad\.csv"):
        read_external(External(path=str(tmp_path / "bad.csv"), setting="alone"), HeldOut(corpus), [0])
