"""What 0.1.0 saved still predicts the same, and what it documented still runs."""

import doctest
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

from lifesent import SentimentClassifier
from lifesent.cli.main import main
from lifesent.methods.table import METHODS
from support import contract
from support.command import ROOT, starter_rows, write_csv
from support.releases import Release

RELEASE = Release("0.1")
EXPECTED = RELEASE.expected
ROWS = [*starter_rows("cameras")[:30], *starter_rows("cookware")[:30]]


def run_script(page, folder, **names):
    (folder / "example.py").write_text(*RELEASE.blocks(page))
    return runpy.run_path(str(folder / "example.py"), names)


@pytest.fixture
def workplace(tmp_path, monkeypatch):
    """A folder with the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    write_csv(
        Path("reviews.csv"), [(text, f"product {row % 2}") for row, (text, _) in enumerate(ROWS)], ("text", "product")
    )
    write_csv(Path("labels.csv"), ROWS)
    write_csv(Path("avis.csv"), [("Très bon produit", "positive"), ("Tombé en panne", "negative")])
    write_csv(Path("export.csv"), [("Good enough", 9), ("Awful stuff", 1)], ("text", "stars"))
    shutil.copytree(ROOT / "tests/fixtures/format-1/methods/blan", "data/build/starter/runs/blan-pooled/models/pooled")


@pytest.mark.parametrize("domain", EXPECTED["p_positive"])
def test_a_taught_model_predicts_the_same_to_six_decimals(domain):
    model = SentimentClassifier.load(RELEASE.folder / "model")
    assert model.threshold_ == 0.6
    assert model.predict_proba(EXPECTED["texts"], domain)[:, 1] == pytest.approx(
        EXPECTED["p_positive"][domain], abs=1e-7
    )


def test_a_domain_that_python_saved_with_stray_spaces_can_be_forgotten():
    assert SentimentClassifier.load(RELEASE.folder / "model").forget(" pots  and pans") == 12


@pytest.mark.parametrize("page", ["README", "command"])
def test_the_commands_run(workplace, page):
    lines = RELEASE.commands(page)
    assert len(lines) >= 4
    for line in lines:
        if "learn to-label.csv" in line:
            truth, asked = dict(ROWS), Path("to-label.csv").read_text(encoding="utf-8")
            write_csv(Path("to-label.csv"), [row for row in truth.items() if row[0] in asked])
        assert main(shlex.split(line, comments=True)[1:]) == 0, line


def test_the_python_session_gives_what_it_showed(workplace):
    names = {"texts": [text for text, _ in ROWS], "labels": [label for _, label in ROWS]}
    session = doctest.DocTestParser().get_doctest("\n".join(RELEASE.blocks("python")), names, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(session)
    assert attempted and not failed


def test_the_scripts_run(workplace, tmp_path, capsys):
    names = run_script("models", tmp_path)
    assert len(names["model"].attention(names["reviews"][0]).sentences) == 1
    names = run_script("lifelong-linear", tmp_path)
    assert names["model"].domains() == []
    run_script("formats", tmp_path)
    assert capsys.readouterr().out == "2 positive Good enough\n3 negative Awful stuff\n"


def test_the_method_of_the_guide_keeps_the_contract(tmp_path, monkeypatch):
    (tmp_path / "word_vote.py").write_text(*RELEASE.blocks("extending"))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(METHODS, "word-vote", "word_vote:WordVote")
    contract.learns_a_toy_domain("word-vote", tmp_path / "model")
    contract.reloads_whole("word-vote", tmp_path / "model")


@pytest.mark.slow
def test_the_corpus_example_prints_every_review(mirror, tmp_path):
    printed = []
    run_script("corpora", tmp_path, print=lambda *review: printed.append(review))
    assert len(printed) == 20_000
