"""Words, sides, merges, marks and deletions, and undoing each of them."""

import shutil
from functools import partial
from itertools import product

import pandas as pd
import pytest

from lifesent import LifesentError, SentimentClassifier
from lifesent.analysis.listener import SILENT
from lifesent.analysis.model_choice import ModelChoice
from lifesent.topics.topic import Topic
from lifesent.workspace import topic_edits
from lifesent.workspace.database import changing_workspace, reading_workspace
from lifesent.workspace.mentions import recount
from lifesent.workspace.queries.reviews import CURRENT, Reviews
from lifesent.workspace.stored_labels import label_review
from lifesent.workspace.stored_lessons import teach_workspace, undo_lesson
from lifesent.workspace.topic_checks import fair_sample, listed_marks
from lifesent.workspace.topic_history import list_edits, undo_edit
from support.example_export import write_example_export

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
LOGIN, FEES, REFUND = 1, 2, 3
FAULTS = ("The login is awful", "The fees are horrible", "The refund is terrible", "The parking is dreadful")
"""Ten reviews have each, so the editions 1 to 10 are about the login, and 31 to 40 about no listed topic."""


def month(number):
    rated = [*((fault, 1) for fault in FAULTS), ("Excellent, I love the refund", 5)]
    rows = [
        (f"2025-0{number}-{10 + n}", stars, f"{text} {number}{n}") for (text, stars), n in product(rated, range(10))
    ]
    return pd.DataFrame(rows, columns=["date", "stars", "text"])


@pytest.fixture(scope="module")
def model():
    return SentimentClassifier.load()


@pytest.fixture(scope="module")
def first_month(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("edits") / "kept"
    model.add(month(1), folder, topics=["login", "fees", "refund"])
    return folder


@pytest.fixture
def folder(first_month, tmp_path):
    return shutil.copytree(first_month, tmp_path / "kept")


def edit(folder, *changes):
    """Gives the complaints by topic's id, once all is counted again."""
    with changing_workspace(folder) as workspace:
        for change in changes:
            change(workspace)
        recount(workspace, ModelChoice().scorer(None, SILENT))
        counts = Reviews(workspace, among=CURRENT).count_topics()
        return {topic: count for (side, topic), count in counts.items() if side == "complaint"}


def mark(editions, topic, side):
    return [lambda workspace, one=one: topic_edits.mark_review(workspace, one, topic, side) for one in editions]


def undo(workspace):
    undo_edit(workspace, list_edits(workspace)[0].id)


def state(folder):
    with reading_workspace(folder) as workspace:
        tables = ("topics", "topic_marks", "clause_marks", "mentions")
        return [workspace.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


def test_every_edit_is_undone_exactly(folder):
    changes = [
        lambda workspace: topic_edits.change_topic(workspace, LOGIN, words=["login", "parking"], name="access"),
        lambda workspace: topic_edits.change_topic(workspace, REFUND, side="praise"),
        lambda workspace: topic_edits.mark_review(workspace, 11, FEES, None),
        lambda workspace: topic_edits.mark_review(workspace, 21, FEES, "complaint", (0, 10)),
        lambda workspace: topic_edits.merge_topics(workspace, FEES, LOGIN),
        lambda workspace: topic_edits.split_topic(workspace, LOGIN, FEES),
        lambda workspace: topic_edits.discard_marks(workspace, FEES, 11),
        lambda workspace: topic_edits.add_topic(workspace, Topic("parking", ())),
        lambda workspace: topic_edits.change_topic(workspace, LOGIN, hidden=True),
        lambda workspace: topic_edits.delete_topic(workspace, FEES),
    ]
    states = []
    for change in changes:
        states.append(state(folder))
        edit(folder, change)
        assert state(folder) != states[-1]
    with pytest.raises(LifesentError, match="later changes first"):
        edit(folder, lambda workspace: undo_edit(workspace, 1))
    for earlier in reversed(states):
        edit(folder, undo)
        assert state(folder) == earlier


@pytest.mark.parametrize(
    "change",
    [
        *mark([1], LOGIN, None),
        lambda workspace: topic_edits.merge_topics(workspace, FEES, LOGIN),
        lambda workspace: topic_edits.delete_topic(workspace, FEES),
    ],
)
def test_an_edit_that_took_effect_at_once_is_undone_before_any_recount(folder, change):
    before = state(folder)
    edit(folder, change, undo)
    assert state(folder) == before


def test_words_and_a_new_topic_change_no_other_count(folder):
    before = edit(folder)
    assert before.items() >= {LOGIN: 10, FEES: 10, REFUND: 10}.items()
    reword = partial(topic_edits.change_topic, topic_id=LOGIN, words=["parking", "fees"], examples=[])
    assert edit(folder, reword) == before | {LOGIN: 20}
    added = edit(folder, lambda workspace: topic_edits.add_topic(workspace, Topic("horrible fees", ("refund",))))
    assert added == before | {LOGIN: 20, max(added): 20} != before | {LOGIN: 20}


def test_marks_move_others_and_hold_through_a_merge_and_a_later_export(model, folder):
    assert edit(folder, *mark(range(31, 36), FEES, "complaint"), *mark([11], FEES, None))[FEES] == 19
    except_fees = partial(topic_edits.change_topic, topic_id=LOGIN, exclusions=["horrible"])
    assert edit(folder, except_fees, lambda workspace: topic_edits.merge_topics(workspace, FEES, LOGIN))[LOGIN] == 29
    model.add(month(2), folder)
    assert edit(folder)[LOGIN] == 59
    with reading_workspace(folder) as workspace:
        assert len(listed_marks(workspace, LOGIN)) == 6
    assert edit(folder, undo).items() >= {LOGIN: 20, FEES: 39, REFUND: 20}.items()


def test_a_review_that_is_marked_out_of_one_part_still_counts_for_the_other(folder):
    both = partial(topic_edits.change_topic, topic_id=FEES, words=["fees", "login"])
    assert edit(folder, both, *mark([1, 11], FEES, None)).items() >= {LOGIN: 10, FEES: 18}.items()
    assert edit(folder, lambda workspace: topic_edits.merge_topics(workspace, FEES, LOGIN))[LOGIN] == 19
    assert edit(folder, *mark([1], LOGIN, None))[LOGIN] == 18


def test_nothing_is_merged_into_a_hidden_topic(folder):
    edit(folder, lambda workspace: topic_edits.change_topic(workspace, LOGIN, hidden=True))
    with pytest.raises(LifesentError, match="is hidden"):
        edit(folder, lambda workspace: topic_edits.merge_topics(workspace, FEES, LOGIN))


def test_a_fair_sample_has_counted_and_uncounted_reviews_but_no_marked_one(folder):
    edit(folder, *mark([1, 2], LOGIN, "complaint"))
    with reading_workspace(folder) as workspace:
        clauses, among = fair_sample(Reviews(workspace, among=CURRENT), LOGIN)
    assert {one.review for one in clauses if one.kind} == set(range(3, 11))
    assert len({one.review for one in clauses if not one.kind} - set(range(1, 11))) == among == 8


def test_a_removal_leaves_no_word_that_was_kept_for_an_undo(model, folder):
    def has_it():
        return b"zanzibar" in b"".join(path.read_bytes() for path in folder.iterdir() if path.is_file())

    model.add(month(2), folder)
    for name in ("zanzibar", "login"):
        edit(folder, partial(topic_edits.change_topic, topic_id=LOGIN, name=name))
    assert has_it()
    model.remove(2, folder)
    assert not has_it()


@pytest.fixture
def found(model, tmp_path):
    """A workspace with topics of its own."""
    model.add(write_example_export(tmp_path / "year.csv", monthly=40), tmp_path / "found")
    return tmp_path / "found"


def test_a_deleted_topic_is_not_found_again_and_can_be_brought_back(model, found):
    before = edit(found)
    largest = max(before, key=before.get)
    edit(found, lambda workspace: topic_edits.delete_topic(workspace, largest))
    model.add(pd.DataFrame([("2026-01-05", 5, "Lovely.")], columns=["date", "stars", "review"]), found)
    assert edit(found).keys() == before.keys() - {largest}
    assert edit(found, undo)[largest] == before[largest]


def test_undoing_a_lesson_restores_the_topics(found):
    before = state(found)
    with changing_workspace(found) as workspace:
        for edition, rating in workspace.execute("SELECT id, rating FROM editions LIMIT 200").fetchall():
            label_review(workspace, edition, "negative" if rating > 3 else "positive")
    lesson = teach_workspace(found, SILENT, force=True)
    assert before[0] and lesson["changes"]["changed"]
    undo_lesson(found, lesson["lesson"], SILENT)
    assert state(found) == before
