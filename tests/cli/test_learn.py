import json
import random
from pathlib import Path

import numpy as np
import pytest

from lifesent.analysis import examples, label_check
from lifesent.analysis.additions import PACKAGED
from lifesent.analysis.scoring import Scorer
from lifesent.methods.lifelong_linear.linear_method import LifelongLinear
from lifesent.methods.table import create
from support.command import ROOT, contents, starter_rows, write_csv
from support.contract import leaked_reviews
from support.toy import review

OPPOSITE = {"positive": "negative", "negative": "positive"}


def domains(cli, model):
    listed = cli("domains", "--model", model, "--json").json["domains"]
    return {one["name"]: (one["negative"], one["positive"]) for one in listed if one["removable"]}


def test_the_same_rows_twice_change_nothing(cli, cameras, taught):
    before = contents(taught)
    again = cli("learn", cameras, "--model", taught, "--domain", "cameras", "--from-scratch", "--json").json
    assert (again["updated"], again["repeated"]) == (False, 100)
    assert contents(taught) == before


def test_a_text_with_both_labels_is_stable_across_batches(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(examples, "LEARNING_BATCH", 2000)
    rows = starter_rows("cameras")
    file = write_csv(tmp_path / "in.csv", [*rows, (rows[0][0], "negative")])
    assert "both labels" in cli("learn", file, "--model", "model", "--from-scratch").err
    assert domains(cli, "model") == {"default": (26, 74)}
    assert not cli("learn", file, "--model", "model", "--json").json["updated"]


def test_a_large_domain_is_learned_in_equal_lessons(cli, cameras, monkeypatch):
    sizes, learn = [], LifelongLinear.learn

    def counting(model, texts, labels, domain):
        sizes.append(len(texts))
        return learn(model, texts, labels, domain)

    monkeypatch.setattr(examples, "LESSON_ROWS", 30)
    monkeypatch.setattr(LifelongLinear, "learn", counting)
    cli("learn", cameras, "--model", "model", "--domain", "cameras", "--from-scratch")
    assert sizes[-4:] == [25] * 4
    assert domains(cli, "model") == {"cameras": (25, 75)}


def test_the_order_of_rows_does_not_matter(cli, tmp_path, taught):
    file = write_csv(tmp_path / "sorted.csv", sorted(starter_rows("cameras"), key=lambda row: row[1]))
    cli("learn", file, "--model", "other", "--domain", "cameras", "--from-scratch")
    assert contents(tmp_path / "other") == contents(taught)


def test_more_rows_add_and_a_corrected_label_replaces(cli, tmp_path, taught):
    text = starter_rows("cameras")[0][0]
    file = write_csv(
        tmp_path / "fix.csv", [(text, "negative"), ("Superb.", "positive"), ("Meh", "neutral"), ("So?", "")]
    )
    before = float(cli("predict", file, "--model", taught, "--domain", "cameras").rows[0]["p_positive"])
    result = cli("learn", file, "--model", taught, "--domain", "cameras", "--json").json
    assert (result["new"], result["corrected"], result["skipped"]) == (1, 1, {"neutral": 1, "unrated": 1, "empty": 0})
    assert result["verdict"] == "too few to tell"
    assert domains(cli, taught) == {"cameras": (26, 75)}
    assert float(cli("predict", file, "--model", taught, "--domain", "cameras").rows[0]["p_positive"]) < 0.5 < before


def test_a_domain_column_gives_many_domains_on_top_of_the_packaged_model(cli):
    packaged = contents(PACKAGED)
    cli("learn", ROOT / "data/starter/reviews.csv", "--model", "model")
    assert [sum(counts) for counts in domains(cli, "model").values()] == [100] * 6
    assert "Books" in cli("domains", "--model", "model").out
    assert contents(PACKAGED) == packaged


def test_twenty_labels_teach_new_words(cli, tmp_path):
    things = ["lid", "base", "jug", "motor", "blade", "dial", "cord", "seal", "handle", "switch"]
    rows = [(f"The {thing} is {word}", label) for thing in things for word, label in (("zorby", 1), ("glumpish", 0))]
    result = cli("learn", write_csv(tmp_path / "in.csv", rows), "--model", "model", "--domain", "blenders", "--json")
    assert result.json["verdict"] == "helped"
    new = write_csv(tmp_path / "new.csv", [("The beaker is zorby", ""), ("The beaker is glumpish", "")])
    predicted = cli("predict", new, "--model", "model", "--domain", "blenders").rows
    assert [row["sentiment"] for row in predicted] == ["positive", "negative"]


@pytest.mark.parametrize("fault", ["swapped", "random"])
def test_bad_labels_are_refused_unless_forced(cli, tmp_path, cameras, fault):
    cli("learn", cameras, "--model", "model")
    before, draw = contents(tmp_path / "model"), random.Random(0)
    rows = [row for name in ("novels", "cookware") for row in starter_rows(name)]
    rows = [(text, OPPOSITE[label] if fault == "swapped" else draw.choice(list(OPPOSITE))) for text, label in rows]
    file = write_csv(tmp_path / "bad.csv", rows)
    assert "--force" in cli("learn", file, "--model", "model", status=3).out
    assert contents(tmp_path / "model") == before
    forced = cli("learn", file, "--model", "model", "--force", "--json").json
    assert (forced["verdict"], forced["updated"]) == ("hurt", True)


def test_many_corrections_are_checked_as_if_the_old_labels_had_never_been_learned(cli, tmp_path, cameras):
    swapped = write_csv(tmp_path / "bad.csv", [(text, OPPOSITE[label]) for text, label in starter_rows("cameras")])
    cli("learn", cameras, "--model", "model")
    assert "swapped" in cli("learn", swapped, "--model", "model", status=3).out
    cli("learn", swapped, "--model", "model", "--force")
    assert cli("learn", cameras, "--model", "model", "--json").json["corrected"] == 100


@pytest.mark.parametrize(
    ("wrong_before", "wrong_after", "verdict"), [(20, 5, "helped"), (5, 20, "hurt"), (6, 5, "too few to tell")]
)
def test_the_verdict_needs_a_change_beyond_chance(wrong_before, wrong_after, verdict):
    labels = np.arange(100) % 2
    before, after = (np.where(np.arange(100) < wrong, 1 - labels, labels) for wrong in (wrong_before, wrong_after))
    before, after = (np.column_stack([1 - p_positive, p_positive]) for p_positive in (before, after))
    assert label_check.judge(Scorer(create("majority")), labels, before, after).verdict == verdict


def test_a_fall_only_among_reviews_near_the_threshold_is_not_harm():
    labels = np.arange(100) % 2
    before = np.column_stack([0.51 - 0.02 * labels, 0.49 + 0.02 * labels])
    found = label_check.judge(Scorer(create("majority")), labels, before, after=before[:, ::-1])
    assert (found.macro_f1_before, found.macro_f1_after, found.verdict) == (100, 0, "too few to tell")


def test_a_sample_that_hurts_is_overruled_by_the_whole_file(cli, monkeypatch):
    learned = []

    def pupil(scorer, examples, rows):
        learned.append(len(rows))
        return scorer if len(rows) > 100 else Scorer(create("majority"))

    monkeypatch.setattr(label_check, "MAX_ROWS", 100)
    monkeypatch.setattr(label_check, "_trained_copy", pupil)
    assert cli("learn", ROOT / "data/starter/reviews.csv", "--model", "model", "--json").json["updated"]
    assert learned == [80] * 5 + [500]


def test_forgetting_the_last_domain_restores_the_predictions(cli, cameras, novels):
    before = cli("predict", novels).out
    cli("learn", cameras, "--model", "model", "--domain", "Books")
    assert cli("predict", novels, "--model", "model").out != before
    assert cli("forget", "Books", "--model", "model", "--json").json["removed"] == 100
    assert cli("predict", novels, "--model", "model").out == before
    assert "permanent" in cli("forget", "Books", "--model", "model", status=1).err


def test_personal_columns_and_text_stay_out_of_the_model_and_a_domain_is_no_path(cli, tmp_path):
    rows = [(*row, "Zelda Quist", "zq@example.org") for row in starter_rows("cameras")]
    file = write_csv(tmp_path / "in.csv", rows, ("text", "label", "reviewer_name", "email"))
    cli("learn", file, "--model", "a/model", "--from-scratch", "--domain", "../../\x1b[2Jout")
    assert not leaked_reviews(tmp_path / "a/model", [review(text) for text, *_ in rows])
    stored = b"".join(contents(tmp_path / "a/model").values())
    assert not any(word in stored for word in (b"Zelda", b"example.org", b"workhorse"))
    assert {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.parent.name != "model"} == {
        "in.csv",
        "a",
        "a/model",
    }
    assert "\x1b" not in cli("domains", "--model", "a/model").out
    assert "Zelda" not in cli("explain", file, "-o", "-").out + cli("evaluate", file).out + cli("inspect", file).out
    assert "personal" in cli("learn", file, "--model", "b", "--domain-column", "email", status=1).err


def test_folders_that_are_not_the_users_model_are_left_alone(cli, cameras, tmp_path):
    assert "cannot be changed" in cli("learn", cameras, "--model", PACKAGED, status=1).err
    assert "not a model" in cli("learn", cameras, "--model", ".", status=1).err
    assert "not a saved model" in cli("forget", "x", "--model", "typo", status=1).err
    assert (
        "no review"
        in cli("learn", write_csv(tmp_path / "in.csv", [("So so", "neutral")]), "--model", "typo", status=1).err
    )
    assert not Path("typo").exists()
    cli("learn", cameras, "--model", "model")
    assert "new folder" in cli("learn", cameras, "--model", "model", "--from-scratch", status=1).err


@pytest.mark.parametrize("fault", ["damaged", "format version 99"])
def test_a_damaged_or_newer_model_is_refused_by_name_and_kept(cli, novels, taught, fault):
    if fault == "damaged":
        next(taught.glob("*.npz")).write_bytes(b"torn")
    else:
        index = taught / "model.json"
        index.write_text(json.dumps(json.loads(index.read_text()) | {"format_version": 99}))
    before = contents(taught)
    for verb in ("predict", "learn"):
        message = cli(verb, novels, "--model", taught, status=1).err
        assert fault in message and str(taught) in message
    assert contents(taught) == before
