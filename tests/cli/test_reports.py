"""inspect, evaluate, explain and the help."""

import csv
import math
import re
import shlex
import sys
from pathlib import Path

import pytest
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score

from lifesent.cli.main import VERBS
from lifesent.reading.options import ReadOptions
from support.command import ROOT, write_csv


@pytest.mark.parametrize("verb", VERBS)
def test_help_has_examples_whose_flags_exist(cli, verb):
    usage, _, examples = cli(verb, "--help").out.partition("\nexample")
    assert f"lifesent {verb}" in examples
    assert all(word in usage for word in shlex.split(examples) if word.startswith("--"))


def test_every_reader_option_is_a_flag(cli):
    assert all(f"--{name.replace('_', '-')}" in cli("inspect", "--help").out for name in ReadOptions.model_fields)
    Path("in.csv").write_text("text,stars\nGood enough,9\nAwful stuff,1\n")
    assert "--scale 1-10" in cli("inspect", "in.csv", status=1).err
    assert "1-10. Check `--scale WORST-BEST`" in cli("inspect", "in.csv", "--scale", "5", status=1).err
    assert cli("inspect", "in.csv", "--scale", "1-10", "--json").json["positive"] == 1
    assert len(cli("predict", "in.csv", "--no-header", "--text-column", 1).rows) == 3


@pytest.mark.parametrize(
    "arguments",
    [(), ("guess",), ("learn", "x"), ("predict", "x", "--threshold", "nan"), ("predict", "x", "--to-label", "0")],
)
def test_wrong_usage_exits_with_2(cli, arguments):
    assert "usage:" in cli(*arguments, status=2).err


def test_inspect_counts(cli, tmp_path):
    rows = [("Good stuff", 5), ("Good stuff", 4), ("", 3), ("Bad stuff", 1), ("No idea", "")]
    file = write_csv(tmp_path / "in.csv", rows, ("review", "stars"), delimiter=";")
    expected = {"records": 5, "positive": 2, "negative": 1, "neutral": 1, "unrated": 1, "empty": 1, "repeated": 1}
    assert cli("inspect", file, "--json").json.items() >= (expected | {"scale": "1-5", "text_column": "review"}).items()
    assert re.search(r"separator +';'\n(?s:.*)records +5\n", cli("inspect", file).out)


def test_real_files_give_their_counts_and_a_row_for_each_record(cli, shared):
    flags = {
        "fasttext_amazon_polarity.ft.txt": ["--positive-label", 2],
        "shopify_judgeme_10point.csv": ["--scale", "1-10"],
    }
    folder = shared / "review-files"
    for entry in csv.DictReader((folder / "INDEX.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        found = cli("inspect", folder / entry["file"], "--json", *flags.get(entry["file"], [])).json
        for name in ("records", "positive", "negative", "neutral", "unrated", "empty_text", "repeated_text"):
            assert found[name.removesuffix("_text")] == int(entry[name]), (entry["file"], name)
        assert len(cli("predict", folder / entry["file"]).rows) == int(entry["records"])


def test_evaluate_agrees_with_predict_and_scikit_learn(cli):
    arguments = (ROOT / "data/starter/reviews.csv", "--threshold", 0.8)
    rows, scores = cli("predict", *arguments).rows, cli("evaluate", *arguments, "--json").json
    for domain, found in {None: scores, **scores["domains"]}.items():
        pair = [[row[key] for row in rows if domain in (None, row["domain"])] for key in ("label", "sentiment")]
        expected = (accuracy_score(*pair), f1_score(*pair, pos_label="negative"), f1_score(*pair, average="macro"))
        shares = [found[name] / 100 for name in ("accuracy", "f1_negative", "macro_f1")]
        assert shares == pytest.approx(expected, abs=1e-4)
        assert [list(row.values()) for row in found["confusion"].values()] == confusion_matrix(*pair).tolist()
    assert re.search(rf"overall +600 +{scores['accuracy']:.1f}", cli("evaluate", *arguments).out)


def test_evaluate_warns_of_flattering_labels(cli, cameras, taught, tmp_path):
    assert "has learned 100 reviews" in cli("evaluate", cameras, "--model", taught).err
    cli("predict", write_csv(tmp_path / "in.csv", [("Love it", 1), ("Awful junk", 2)], ("text", "n")), "-o", "out.csv")
    assert "a model's own" in cli("evaluate", "out.csv").err


@pytest.mark.parametrize(
    ("text", "sentiment", "phrase"),
    [
        ("No problems, no complaints.", "positive", "no complaints"),
        ("Not good.", "negative", "Not good"),
        ("Not bad at all.", "positive", "Not bad at all"),
    ],
)
def test_the_packaged_model_reads_and_shows_negated_phrases(cli, text, sentiment, phrase):
    (review,) = cli("explain", text, "--json").json["reviews"]
    pushes = {span["text"]: span["contribution"] for span in review["spans"]}
    assert review["sentiment"] == sentiment == ("positive" if pushes[phrase] > 0 else "negative")
    log_odds = review["base"] + sum(span["contribution"] for span in review["spans"])
    assert 1 / (1 + math.exp(-log_odds)) == pytest.approx(review["p_positive"], abs=1e-5)
    assert f'"{phrase}"' in cli("explain", text).out


def test_each_domain_has_its_own_complaints(cli, tmp_path):
    faults = {"kettles": "It stopped working", "novels": "It is boring"}
    rows = [(f"{fault}{end}", name) for name, fault in faults.items() for end in (".", ", sadly.", ". Sent back.")]
    file = write_csv(tmp_path / "in.csv", [*rows, ("I love it.", "novels")], ("text", "category"))
    found = cli("explain", file, "--limit", 2, "--json").json
    kettles, novels = found["complaints"]
    assert "stopped" in kettles["phrases"][0]["phrase"] and "boring" in novels["phrases"][0]["phrase"]
    assert (novels["negative"], novels["reviews"], len(found["reviews"])) == (3, 4, 2)


def test_text_is_neither_markup_nor_a_terminal_escape(cli, tmp_path, monkeypatch):
    text = "Awful <script>alert(1)</script> \x1b]0;title\x07 \x9b2J \u202e junk"
    file = write_csv(tmp_path / "in.csv", [(text, "<svg onload=x>\x1b[2J")], ("text", "domain"))
    cli("explain", file, "-o", "why.html")
    page = Path("why.html").read_text(encoding="utf-8")
    assert "<script" not in page and "<svg on" not in page and ">Awful</mark>" in page
    for stream in (sys.stdout, sys.stdout.buffer):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    shown = "".join(cli(verb, file).out for verb in ("explain", "predict")) + cli("predict", file, "--by", "domain").out
    plain, colours = re.subn(r"\x1b\[[\d;]+m", "", shown)
    assert colours and not re.search("[\x1b\x07\x9b\u202e]", plain)


def test_a_mistyped_file_name_is_not_taken_for_a_review_nor_a_long_review_for_a_name(cli):
    assert "reviews.csv" in cli("explain", "reviews.csv", status=1).err
    assert cli("explain", "Great value. " * 500).out.startswith("positive")
