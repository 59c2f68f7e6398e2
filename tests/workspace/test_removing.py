"""Removing an import leaves a workspace as if it had never come."""

from pathlib import Path

import pandas as pd
import pytest

from lifesent import SentimentClassifier
from lifesent.analysis.listener import SILENT
from lifesent.analysis.sources import EXAMPLE
from lifesent.workspace.database import changing_workspace, reading_workspace
from lifesent.workspace.stored_labels import label_review, tally_labels
from lifesent.workspace.stored_lessons import list_lessons, teach_workspace
from support.workspaces import WITH_IDS, WITHOUT_IDS, own_text, stored_bytes, summary, texts

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
MARKERS = (b"zanzibar", b"quuxville", b"xylocolumn", b"mistake.csv", b"plughcorp")


@pytest.mark.parametrize("is_first", [True, False])
def test_no_byte_of_it_stays_and_the_report_is_that_of_the_other_file(cli, add, is_first):
    model, ours = SentimentClassifier.load(), pd.read_csv(EXAMPLE)[::6]
    model.add(ours, "alone")
    rows = [(f"x{n}", "2024-06-01", 1, f"The zanzibar is terrible, {n} times.", "quuxville", 1) for n in range(1100)]
    flags = ("--tag", "company=plughcorp", "--domain", "quuxville")
    steps = [
        lambda: add("mistake.csv", rows, (*WITH_IDS, "brand", "xylocolumn"), *flags),
        lambda: model.add(ours, "kept"),
    ]
    for step in steps if is_first else reversed(steps):
        step()
    with changing_workspace(Path("kept")) as workspace:
        for (edition,) in workspace.execute("SELECT id FROM editions WHERE domain = 'quuxville' LIMIT 9").fetchall():
            label_review(workspace, edition, "negative")
    teach_workspace(Path("kept"), SILENT, force=True)
    assert all(marker in stored_bytes() for marker in MARKERS)

    assert "1,100 reviews that only it held" in cli("remove", "mistake.csv", "--from", "kept").out
    assert [marker for marker in MARKERS if marker in stored_bytes().lower()] == []
    after, alone = (cli("report", folder, "--json").json for folder in ("kept", "alone"))
    assert after | {"summary": None} == alone | {"summary": None}
    with reading_workspace(Path("kept")) as workspace:
        assert not list_lessons(workspace) and tally_labels(workspace)["total"] == 0


def test_the_labels_of_other_imports_are_learned_again(cli, add):
    for name, numbers in (("gone", range(10)), ("ours", range(10, 20))):
        rows = [("2024-01-05", 5 if n % 2 else 1, own_text(n, 5 if n % 2 else 1)) for n in numbers]
        add(f"{name}.csv", rows, WITHOUT_IDS, "--domain", name)
    with changing_workspace(Path("kept")) as workspace:
        for edition in range(1, 21):
            label_review(workspace, edition, "negative" if edition % 2 else "positive")
    teach_workspace(Path("kept"), SILENT, force=True)
    cli("remove", "gone.csv", "--from", "kept")
    taught = {domain["name"] for domain in SentimentClassifier.load("kept/model").domains()}
    assert "ours" in taught and "gone" not in taught and len(list(Path("kept/models").iterdir())) == 1


def test_what_a_later_row_borrowed_from_it_goes(cli, add):
    rows = [("2024-01-05", 1, own_text(n, 5)) for n in range(6)]
    add("full.csv", [(*row, "quuxville") for row in rows], (*WITHOUT_IDS, "brand"))
    add("bare.csv", [(day, text) for day, _, text in rows], ("date", "text"))
    assert summary(cli) == (6, 6)
    cli("remove", "full.csv", "--from", "kept")
    assert summary(cli) == (6, 0) and b"quuxville" not in stored_bytes()


def test_rows_that_only_it_linked_come_apart(cli, add):
    first, edited = own_text(1, 5), own_text(1, 1)
    add("plain.csv", [("2024-01-05", 5, first)], WITHOUT_IDS)
    add("link.csv", [("abc", "2024-01-05", 5, first)])
    assert add("edit.csv", [("abc", "2024-01-05", 1, edited)]) == [0, 1, 0, 0]
    cli("remove", "link.csv", "--from", "kept")
    assert texts(cli) == [first, edited]
