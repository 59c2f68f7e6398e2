"""A workspace's topics from month to month, and a person's changes to them."""

import re
from pathlib import Path

import pandas as pd
import pytest

from lifesent import LifesentError, SentimentClassifier
from lifesent.analysis.listener import SILENT
from lifesent.analysis.model_choice import ModelChoice
from lifesent.topics.topic import Topic
from lifesent.workspace import choosing, topic_edits
from lifesent.workspace.database import changing_workspace, reading_workspace
from lifesent.workspace.mentions import recount
from lifesent.workspace.stored_topics import topic_rows

FAULTS = {"refund": "The refund is terrible", "login": "The login is awful", "fees": "The fees are horrible"}
PAYROLL = "The payroll is terrible"

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def model():
    return SentimentClassifier.load()


@pytest.fixture
def folder(model, tmp_path):
    model.add(month(1), tmp_path / "kept")
    return tmp_path / "kept"


def month(number, *more):
    """Ten reviews of each fault, and thirty happy ones."""
    rated = [(fault, 1) for fault in (*FAULTS.values(), *more)] + [("Excellent, I love it", 5)] * 3
    rows = [(f"2025-0{number}-{10 + n}", stars, f"{text}, {number}{n}.") for text, stars in rated for n in range(10)]
    return pd.DataFrame(rows, columns=["date", "stars", "text"])


def first_word(name):
    """Of a topic that was found, such as "refund is terrible"."""
    return re.sub(" (is|are) .*", "", name)


def ids(folder):
    with reading_workspace(folder) as workspace:
        return {first_word(row.topic.name): row.id for row in topic_rows(workspace)}


def complaints(model, source, column="reviews", **options):
    topics = model.report(source, **options).to_json()["topics"]
    return {first_word(topic["topic"]): topic[column] for topic in topics if topic["kind"] == "complaint"}


@pytest.fixture(params=[10, 1000], ids=["settled", "found again"])
def _at_any_size(request, monkeypatch):
    monkeypatch.setattr(choosing, "SETTLED_FROM", request.param)


@pytest.mark.usefixtures("_at_any_size")
def test_topics_keep_their_ids_and_one_that_comes_up_is_new_for_a_month(model, folder):
    first = ids(folder)
    model.add(month(2, PAYROLL), folder)
    assert first.items() < ids(folder).items()
    assert complaints(model, folder, "is_new") == dict.fromkeys(FAULTS, False) | {"payroll": True}
    assert "New: “payroll is terrible” (10 reviews)." in str(model.report(folder))
    model.add(month(3), folder)
    assert complaints(model, folder, "is_new")["payroll"] is False
    model.remove(2, folder)
    assert ids(folder) == first


@pytest.mark.usefixtures("_at_any_size")
def test_changes_show_at_once_and_hold_for_next_month(model, folder):
    number = ids(folder)
    with changing_workspace(folder) as workspace:
        topic_edits.change_topic(workspace, number["refund"], name="money")
        topic_edits.merge_topics(workspace, number["fees"], into=number["refund"])
        topic_edits.change_topic(workspace, number["login"], hidden=True)
        topic_edits.add_topic(workspace, Topic("horrible fees", ()))
        recount(workspace, ModelChoice().scorer(None, SILENT))
    assert complaints(model, folder) == {"money": 20, "horrible fees": 10}
    model.add(month(2), folder)
    assert complaints(model, folder) == {"money": 40, "horrible fees": 20}
    with changing_workspace(folder) as workspace:
        topic_edits.change_topic(workspace, number["login"], hidden=False)
    assert complaints(model, folder)["login"] == 20


def test_a_mark_overrules_the_words_even_when_all_is_counted_again(model, folder):
    number = ids(folder)
    with changing_workspace(folder) as workspace:
        topic_edits.mark_review(workspace, 1, number["refund"], None)
        topic_edits.mark_review(workspace, 1, number["fees"], "complaint")
    assert complaints(model, folder) == {"refund": 9, "login": 10, "fees": 11}
    model.add(month(2, PAYROLL), folder)
    rows = model.report(folder).rows
    assert rows["complaints"][0] == "fees are horrible"
    assert complaints(model, folder)["login"] == 20


def test_a_faulty_change_is_refused(folder):
    refund = ids(folder)["refund"]
    faults = {
        "is a topic 'Login is awful' already": lambda workspace: topic_edits.change_topic(
            workspace, refund, name="Login is awful"
        ),
        "cannot name a topic": lambda workspace: topic_edits.change_topic(workspace, refund, name="a: b"),
        "into itself": lambda workspace: topic_edits.merge_topics(workspace, refund, refund),
        "no topic 99": lambda workspace: topic_edits.change_topic(workspace, 99),
        "no review 999": lambda workspace: topic_edits.mark_review(workspace, 999, refund, None),
    }
    for message, change in faults.items():
        with pytest.raises(LifesentError, match=message), changing_workspace(folder) as workspace:
            change(workspace)


def test_what_fits_nothing_in_a_saved_list_is_shown_as_new(model, tmp_path):
    saved = Path(tmp_path, "topics.txt")
    model.report(month(1), save_topics=saved)
    june = month(6, PAYROLL)
    assert complaints(model, june, "is_new", topics=saved) == dict.fromkeys(FAULTS, False) | {"payroll": True}
    rows = model.report(june, topics=saved).rows
    assert set(map(first_word, rows["complaints"].dropna())) == set(FAULTS)
    assert set(rows["new_complaints"].dropna()) == {"payroll is terrible"}
    assert complaints(model, june, topics="login") == {"login": 10}
