"""Runs with `scored: final`, from a prepared corpus to their metrics."""

import pandas as pd
import pytest

from lifesent.compute.parallel import ComputeSettings
from lifesent.methods.table import create, load
from lifesent.research.build_layout import BuildLayout
from lifesent.research.jobs.train_run import train_run
from lifesent.research.results.evaluate import evaluate
from lifesent.research.results.pairs import EvaluationSettings
from lifesent.research.results.sheets import COMPARISONS, RESULTS, STORAGE, TRANSFER
from lifesent.research.runs import Run
from lifesent.text.tokenizer import Tokenizer
from support.made_runs import make_corpus
from support.toy import tiny

FINAL = {"setting": "knowledge", "scored": "final", "folds": [0], "seeds": [0, 1]}
RUNS = {
    "few": Run(method="lnb", **FINAL, orders=2, labels_per_domain=5),
    "llv": Run(method="llv", **FINAL, orders=1),
    "replay": Run(method="encoder", **FINAL | {"setting": "replay"}, replay_reviews=4),
}


@pytest.fixture(scope="module")
def layout(tmp_path_factory):
    layout = BuildLayout(tmp_path_factory.mktemp("build"))
    make_corpus(layout.prepared.path, size=80)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LIFESENT_CACHE", str(layout.root / "cache"))
        for name, run in RUNS.items():
            model = tiny("encoder", carry_weights=True, epochs=1) if name == "replay" else create(run.method)
            train_run(layout, name, run, model.settings, Tokenizer(), ComputeSettings(workers=1))
    evaluate(
        {name: layout.run(name) for name in RUNS}, layout.prepared, EvaluationSettings(reference="llv"), layout.root
    )
    return layout


def test_the_results_are_those_of_each_orders_last_model(layout):
    (mean,) = (row for row in RESULTS.read(layout.root) if (row["run"], row["domain"]) == ("few", None))
    steps = {
        row["order"]: row for row in TRANSFER.read(layout.root) if (row["run"], row["metric"]) == ("few", "accuracy")
    }
    assert list(steps) == [0, 1, None]
    assert steps[None]["final"] == mean["accuracy"]
    assert steps[None]["note"] is None
    assert (mean["seeds"], mean["validation_accuracy"]) == (2, None)
    assert {row["run"] for row in COMPARISONS.read(layout.root)} == {"few", "replay"}


def test_each_seed_has_its_own_order_and_the_lone_models_follow_it(layout):
    places = pd.read_parquet(layout.run("few") / "transfer.parquet")[["order", "position", "domain"]].drop_duplicates()
    first, second = (own.sort_values("position")["domain"].tolist() for _, own in places.groupby("order"))
    assert sorted(first) == sorted(second) == layout.prepared.domains
    assert first != second


def test_the_saved_model_has_learned_every_domain_from_its_few_labels(layout):
    learned = load(layout.run("few") / "models/final").memory_.domains
    assert {name: table.documents.sum() for name, (_, table) in learned.items()} == {
        "camera": 5,
        "kettle": 5,
        "tent": 5,
    }


def test_each_run_says_what_it_stores_and_whether_it_reads_the_domains_name(layout):
    rows = {row["run"]: row for row in STORAGE.read(layout.root)}
    assert {name: (row["reviews"], row["reads_domain"]) for name, row in rows.items()} == {
        "few": (0, "yes"),
        "llv": (0, "no"),
        "replay": (4, "no"),
    }
    replay, files = rows["replay"], (layout.run("replay") / "models/final").iterdir()
    assert 4 * len("review 2 .") <= replay["review_bytes"] <= 4 * len("review 22 .")
    assert replay["total_bytes"] == replay["review_bytes"] + sum(file.stat().st_size for file in files)
