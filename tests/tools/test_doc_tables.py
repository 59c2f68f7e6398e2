import pytest

from lifesent.cli.main import VERBS
from lifesent.errors import LifesentError
from support.made_runs import evaluated, make_corpus, make_run
from tools import doc_tables


def filled(tmp_path, marker):
    page = tmp_path / "page.md"
    page.write_text(f"Before.\n\n<!-- {marker} -->\n| stale |\n<!-- end -->\n\nAfter.\n", encoding="utf-8")
    text = doc_tables.refilled(page)
    assert text.startswith("Before.") and text.endswith("<!-- end -->\n\nAfter.\n") and "stale" not in text
    return text


def test_a_table_has_the_runs_that_match(tmp_path, monkeypatch):
    corpus = make_corpus(tmp_path / "corpus")
    evaluated(corpus, [make_run(tmp_path / name, corpus, name, "alone", skill=5) for name in ("nb", "lnb")])
    monkeypatch.setattr(doc_tables, "METRICS", tmp_path)
    table = "| Run | Accuracy | Replicates |\n| --- | --- | --- |\n| `lnb` | 100.0 | 1 |\n\n"
    assert table in filled(tmp_path, "scores metrics:l.* accuracy replicates")


def test_the_reference_has_every_verb_and_each_shared_option_once(tmp_path):
    text = filled(tmp_path, "commands")
    assert all(f"\n`lifesent {verb}" in text for verb in VERBS)
    own, shared = text.split("### Shared options")
    assert "- `--to-label N`" in own
    assert (own.count("- `--text-column"), shared.count("- `--text-column")) == (0, 1)


def test_a_misspelled_marker_is_named(tmp_path):
    with pytest.raises(LifesentError, match="asks for the table scorse"):
        filled(tmp_path, "scorse starter")
