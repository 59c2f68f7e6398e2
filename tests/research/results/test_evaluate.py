import csv
import json
import shutil

import numpy as np
import pyarrow.parquet as pq
import pytest
from sklearn.metrics import f1_score

from lifesent.config import parse
from lifesent.errors import LifesentError
from lifesent.research.results import sheets
from lifesent.research.results.evaluate import evaluate, write_manifest
from lifesent.research.results.pairs import EvaluationSettings, choose_pairs
from support.made_runs import make_corpus, make_run, write_transfer
from tools.check import compare

SETTINGS = EvaluationSettings(resamples=200)


@pytest.fixture(scope="module")
def experiment(tmp_path_factory):
    root = tmp_path_factory.mktemp("experiment")
    corpus = make_corpus(root / "corpus", size=400)
    quick = {"folds": (0, 1, 2), "seeds": (0, 1)}
    runs = [
        make_run(
            root / "lnb-alone", corpus, "lnb", "alone", 0.5, budgets={"labels=100": 0.3, "labels=20": 0.1}, **quick
        ),
        make_run(root / "lnb", corpus, "lnb", "knowledge", 1.5, budgets={"labels=20": 1.4}, orders=2, **quick),
        make_run(root / "blan", corpus, "blan", "knowledge", 1.5, settings={"network": {"hidden": 8}}, extra_text=True),
    ]
    runs = {folder.name: folder for folder in runs}
    evaluate(runs, corpus, SETTINGS, root / "metrics")
    return runs, corpus, root / "metrics"


def one(sheet, metrics, **wanted):
    (row,) = (row for row in sheet.read(metrics) if wanted.items() <= row.items())
    return row


def plain_f1(folder, domains, folds=(0, 1, 2), seeds=(0, 1), part="test", budget="all"):
    table = pq.read_table(folder / "predictions.parquet").to_pandas()
    kept = table[(table.part == part) & (table.budget == budget) & table.domain.isin(domains)]
    groups = kept[kept.fold.isin(folds) & kept.seed.isin(seeds)].groupby(["domain", "fold", "seed"])
    return 100 * np.mean([f1_score(rows.label, rows.predicted, pos_label=0) for _, rows in groups])


def close(value):
    return pytest.approx(value, abs=0.006)


def test_results_are_means_over_seeds_folds_and_domains(experiment):
    runs, corpus, metrics = experiment
    mean = one(sheets.RESULTS, metrics, run="lnb", domain=None)
    assert mean["f1_negative"] == close(plain_f1(runs["lnb"], corpus.domains))
    assert mean["validation_f1_negative"] == close(plain_f1(runs["lnb"], corpus.domains, part="validation"))
    assert mean["shared_f1_negative"] == close(plain_f1(runs["lnb"], corpus.domains, folds=[0]))
    assert (mean["n_test"], mean["folds"], mean["seeds"], mean["extra_text"]) == (360, 3, 2, "no")
    assert one(sheets.RESULTS, metrics, run="lnb", domain="tent")["f1_negative"] == close(
        plain_f1(runs["lnb"], ["tent"])
    )
    single = one(sheets.SCORES, metrics, run="lnb", domain="tent", fold=2, seed=1)
    assert single["f1_negative"] == close(plain_f1(runs["lnb"], ["tent"], [2], [1]))
    assert json.loads((metrics / "summary.json").read_text())["lnb"]["f1_negative"] == mean["f1_negative"]
    assert one(sheets.RESULTS, metrics, run="blan", domain=None, hidden_size=8)["extra_text"] == "yes"


def test_runs_are_compared_on_the_folds_that_they_share(experiment):
    runs, corpus, metrics = experiment
    rivals = one(sheets.COMPARISONS, metrics, run="blan", baseline="lnb", metric="f1_negative")
    assert (rivals["n_test"], rivals["folds"], rivals["verdict"]) == (120, 1, "cannot tell")
    assert rivals["baseline_score"] == close(plain_f1(runs["lnb"], corpus.domains, folds=[0]))
    gain = one(sheets.COMPARISONS, metrics, run="lnb", baseline="lnb-alone", metric="f1_negative")
    assert gain["verdict"] == "better"
    assert 0 < gain["low"] < gain["difference"] < gain["high"]
    assert gain["p_holm"] == pytest.approx(2 * gain["p_value"], rel=0.01, abs=0)
    in_tent = one(sheets.GAINS, metrics, run="lnb", baseline="lnb-alone", domain="tent")
    assert in_tent["f1_negative"] == close(plain_f1(runs["lnb"], ["tent"]) - plain_f1(runs["lnb-alone"], ["tent"]))


def test_curves_rise_by_budget_with_the_spread_over_replicates(experiment):
    runs, corpus, metrics = experiment
    points = [row for row in sheets.CURVES.read(metrics) if (row["run"], row["domain"]) == ("lnb-alone", None)]
    assert [row["budget"] for row in points] == ["labels=20", "labels=100", "all"]
    each = [plain_f1(runs["lnb-alone"], corpus.domains, [f], [s], budget="labels=100") for f, s in np.ndindex(3, 2)]
    assert [points[1]["f1_negative"], points[1]["f1_negative_sd"]] == close([np.mean(each), np.std(each, ddof=1)])
    assert one(sheets.CURVE_COMPARISONS, metrics, metric="f1_negative", verdict="better")["budget"] == "labels=20"


def test_calibration_is_over_all_test_predictions_at_the_full_budget(experiment):
    runs, _, metrics = experiment
    table = pq.read_table(runs["lnb"] / "predictions.parquet").to_pandas().query("part == 'test' and budget == 'all'")
    gaps = (table.p_positive - table.label).groupby(np.ceil(table.p_positive * 15)).sum()
    error = one(sheets.RESULTS, metrics, run="lnb", domain=None)["ece"]
    assert error == pytest.approx(gaps.abs().sum() / len(table), abs=1e-4)
    assert sum(row["predictions"] for row in sheets.RELIABILITY.read(metrics) if row["run"] == "lnb") == len(table)


def test_splits_count_each_part(experiment):
    assert list(one(sheets.SPLITS, experiment[2], domain="tent", fold=1).values())[2:] == [
        400,
        1,
        0,
        25,
        320,
        40,
        40,
        10,
    ]


def test_the_manifest_adds_up_the_splits_and_dvc_gets_a_file_for_each_run(tmp_path):
    corpus = make_corpus(tmp_path / "corpus")
    runs = {name: make_run(tmp_path / name, corpus, name, "alone") for name in ("nb", "lnb")}
    evaluate(runs, corpus, EvaluationSettings(), tmp_path)
    write_manifest(runs, corpus, {"folds": [0]}, tmp_path)
    manifest, summary = (json.loads((tmp_path / name).read_bytes()) for name in ("manifest.json", "summary.json"))
    assert manifest["split_sizes"] == {"fold-0": {"train": 480, "validation": 60, "test": 60}}
    assert {file.stem: json.loads(file.read_bytes()) for file in (tmp_path / "by-run").iterdir()} == summary


def test_the_order_of_prediction_rows_changes_no_byte(experiment, tmp_path):
    runs, corpus, metrics = experiment
    shuffled = {name: shutil.copytree(folder, tmp_path / name) for name, folder in runs.items()}
    for folder in shuffled.values():
        table = pq.read_table(folder / "predictions.parquet")
        order = np.random.default_rng(0).permutation(len(table))
        pq.write_table(table.take(order), folder / "predictions.parquet", row_group_size=500)
    evaluate(shuffled, corpus, SETTINGS, tmp_path / "again")
    written = set(sheets.OUTPUT_FILES) - {sheets.STORAGE.name}
    assert all((tmp_path / "again" / name).read_bytes() == (metrics / name).read_bytes() for name in written)


def test_a_table_without_rows_is_not_written_and_an_earlier_one_goes(tmp_path):
    corpus = make_corpus(tmp_path / "corpus", ["tent"], size=5)
    run = make_run(tmp_path / "lnb", corpus, "lnb", "knowledge", folds=(0, 7), orders=1)
    sheets.COMPARISONS.write(out := tmp_path / "out", [{"run": "gone"}])
    evaluate({"lnb": run}, corpus, SETTINGS, out)
    left_out = set(sheets.OUTPUT_FILES) - {file.name for file in out.iterdir()}
    assert {"comparisons.csv", "gains.csv", "curve_comparisons.csv"} <= left_out <= sheets.OPTIONAL.keys()
    assert sheets.COMPARISONS.read(out) == []
    assert (out / "transfer.csv").read_text().endswith(",n/a,n/a,n/a,n/a,needs two domains with test reviews\n")


def test_transfer_is_averaged_over_orders(tmp_path):
    corpus = make_corpus(tmp_path / "corpus", ["a", "b"])
    run = make_run(tmp_path / "lnb", corpus, "lnb", "knowledge")
    write_transfer(run, [[[50, 60], [50, 30], [46, 70]], [[60, 50], [60, 40], [62, 54]]])
    evaluate({"lnb": run}, corpus, SETTINGS, tmp_path / "out")
    mean = one(sheets.TRANSFER, tmp_path / "out", metric="f1_negative", order=None)
    assert list(mean.values())[3:] == [58, 35, 7, -1, 1, None]
    assert one(sheets.TRANSFER_MATRIX, tmp_path / "out", step=0, position=1)["f1_negative"] == 35


def test_runs_without_a_shared_fold_say_so(tmp_path):
    corpus = make_corpus(tmp_path / "corpus")
    runs = {s: make_run(tmp_path / s, corpus, "nb", s, folds=[fold]) for fold, s in enumerate(["alone", "pooled"])}
    evaluate(runs, corpus, SETTINGS, tmp_path / "out")
    assert one(sheets.COMPARISONS, tmp_path / "out", metric="accuracy")["verdict"] == "no shared fold"


def test_domain_names_stay_text_and_apart_from_the_mean_row(tmp_path):
    risky = ["mean", "=1+1", "-2", "@x", "007", "1-2", "TRUE", "SEPT2", "'mean", "\t=a"]
    plain = ["酒店", 'a,"b"\nc', "a\r=b", "marker-2", "n/a"]
    corpus = make_corpus(tmp_path / "corpus", risky + plain, size=40)
    evaluate({"nb": make_run(tmp_path / "nb", corpus, "nb", "alone")}, corpus, SETTINGS, tmp_path / "out")
    with (tmp_path / "out/results.csv").open(encoding="utf-8", newline="") as file:
        assert {row["domain"] for row in csv.DictReader(file)} == {"mean", *plain, *(f"'{name}" for name in risky)}
    assert [row["domain"] for row in sheets.RESULTS.read(tmp_path / "out")] == [*corpus.domains, None]


def test_a_repeated_prediction_is_refused(experiment, tmp_path):
    runs, corpus, _ = experiment
    folder = shutil.copytree(runs["blan"], tmp_path / "blan")
    table = pq.read_table(folder / "predictions.parquet")
    pq.write_table(table.take([0, *range(len(table))]), folder / "predictions.parquet")
    with pytest.raises(LifesentError, match="domain 'camera', fold 0: not every seed predicts every review once"):
        evaluate({"blan": folder}, corpus, SETTINGS, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_run_on_another_split_is_refused(experiment, tmp_path):
    with pytest.raises(LifesentError, match="blan has other validation reviews of 'camera' in fold 0"):
        evaluate({"blan": experiment[0]["blan"]}, make_corpus(tmp_path / "corpus"), SETTINGS, tmp_path / "out")


def test_three_classes_are_scored_as_scikit_learn_does_and_a_run_with_two_says_so(tmp_path):
    corpus = make_corpus(tmp_path / "corpus", neutral=True)
    runs = {
        "two": make_run(tmp_path / "two", corpus, "lnb", "alone", seeds=(0, 1)),
        "three": make_run(tmp_path / "three", corpus, "lnb", "knowledge", seeds=(0, 1), neutral=True),
    }
    evaluate(runs, corpus, SETTINGS, tmp_path)
    expected = {}
    for name, note in (("two", "never answers neutral"), ("three", None)):
        tested = pq.read_table(runs[name] / "predictions.parquet").to_pandas().query("part == 'test'")
        each = [f1_score(own.label, own.predicted, average="macro") for _, own in tested.groupby(["domain", "seed"])]
        expected[name] = 100 * np.mean(each)
        mean = one(sheets.RESULTS, tmp_path, run=name, domain=None)
        assert (mean["macro_f1"], mean["n_test"], mean["note"]) == (close(expected[name]), 60, note)
    gap = one(sheets.COMPARISONS, tmp_path, metric="macro_f1")["difference"]
    assert gap == close(expected["three"] - expected["two"])
    assert sum(row["predictions"] for row in sheets.RELIABILITY.read(tmp_path)) == 4 * 56
    assert one(sheets.SPLITS, tmp_path, domain="camera", neutral=40)["test"] == 20


def test_default_pairs():
    kinds = {"ablated": ("blan", "knowledge"), "svm": ("tfidf-svm", "pooled")}
    for name in ("blan-alone", "blan-knowledge", "nblan-pooled", "tsn-alone", "rnn-alone"):
        kinds[name] = tuple(name.split("-"))
    expected = {("blan-knowledge", "blan-alone"), ("blan-knowledge", "nblan-pooled"), ("tsn-alone", "rnn-alone")}
    expected.add(("ablated", "blan-knowledge"))
    assert set(choose_pairs(kinds, SETTINGS)) == expected
    with_reference = choose_pairs(kinds, EvaluationSettings(reference="svm"))
    assert set(with_reference) == expected | {(name, "svm") for name in kinds if name != "svm"}
    assert choose_pairs(kinds, EvaluationSettings(comparisons=[["svm", "ablated"]])) == [("svm", "ablated")]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"comparisons": [["blan", "blan"]]}, "with itself"),
        ({"comparisons": [["blan", "lnb"], ["lnb", "blan"]]}, "twice"),
        ({"external": {"blan": {"path": "x.csv", "setting": "alone"}}}, "name of a run"),
    ],
)
def test_bad_settings_are_named(values, message):
    with pytest.raises(LifesentError, match=message):
        parse(EvaluationSettings, values, "evaluate").to_borrow(["blan", "lnb"])


def altered(metrics, folder, sheet, change):
    rows = sheet.read(shutil.copytree(metrics, folder))
    change(rows)
    sheet.write(folder, rows)
    return folder


def test_reproduction_allows_the_tolerance_and_no_more(experiment, tmp_path):
    metrics = experiment[2]
    fresh = altered(
        metrics, tmp_path / "a", sheets.SCORES, lambda rows: rows[0].update(accuracy=rows[0]["accuracy"] + 1)
    )
    assert compare(metrics, metrics, 0) == compare(metrics, fresh, 1) == compare(metrics, fresh, 0, ["blan"]) == []
    (difference,) = compare(metrics, fresh, 0.99)
    assert difference.startswith("scores.csv: run 'lnb-alone', domain 'camera', fold 0, seed 0: accuracy was")
    for column, value in {"n_test": 121, "accuracy": np.nan, "setting": "pooled"}.items():
        fresh = altered(metrics, tmp_path / column, sheets.RESULTS, lambda rows, c={column: value}: rows[0].update(c))
        assert len(compare(metrics, fresh, 50)) == 1


def test_reproduction_notices_missing_and_extra_rows(experiment, tmp_path):
    metrics = experiment[2]
    fresh = altered(metrics, tmp_path / "fresh", sheets.RESULTS, list.pop)
    assert compare(metrics, fresh, 1) == [
        "results.csv: run 'blan', mean over domains is missing from the fresh results"
    ]
    assert "only in the fresh" in compare(fresh, metrics, 1)[0]
    assert "'typo' is in neither folder" in compare(metrics, metrics, 1, ["typo"])[0]
    with pytest.raises(LifesentError, match=r"results\.csv is missing"):
        compare(metrics, tmp_path, 1)


def test_one_fold_can_be_reproduced_alone(experiment, tmp_path):
    metrics = experiment[2]
    fresh = altered(metrics, tmp_path / "fresh", sheets.SCORES, lambda rows: rows[0].update(accuracy=0.0))
    assert [len(compare(metrics, fresh, 1, fold=fold)) for fold in (0, 1)] == [1, 0]
    assert compare(metrics, fresh, 1, fold=9) == ["scores.csv: there is no row to compare"]


def test_some_runs_can_be_reproduced_without_the_others(experiment, tmp_path):
    runs, corpus, metrics = experiment
    evaluate({"lnb": runs["lnb"]}, corpus, SETTINGS, tmp_path)
    assert compare(metrics, tmp_path, 0, ["lnb"]) == []
    assert compare(metrics, tmp_path, 0) != []
