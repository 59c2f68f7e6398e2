"""What a workspace keeps of its topics' lessons. The reviews are model-written."""

from itertools import product

import pytest

from lifesent import SentimentClassifier
from lifesent.analysis.listener import SILENT
from lifesent.analysis.model_choice import ModelChoice
from lifesent.topics.topic import Topic
from lifesent.workspace import mentions, topic_edits
from lifesent.workspace.database import changing_workspace, reading_workspace
from lifesent.workspace.stored_topics import topic_rows

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

LATE = ("The parcel came late", "Delivery was very late")
LEAKS = ("The samovar leaks badly", "My samovar leaks everywhere")
WHEN = ("on Monday", "this week", "once more", "as usual", "last time", "in May")


def unhappy(*clauses):
    return [{"text": f"{clause} {when}.", "stars": 1} for clause, when in product(clauses, WHEN)]


@pytest.fixture(scope="module")
def model():
    return SentimentClassifier.load()


def test_a_kept_topic_loses_the_words_that_only_a_removed_import_had(model, tmp_path):
    model.add(unhappy(*LATE), tmp_path)
    model.add(unhappy(*LEAKS), tmp_path)
    with changing_workspace(tmp_path) as workspace:
        (leaks,) = (row for row in topic_rows(workspace) if "samovar" in row.topic.name)
        topic_edits.change_topic(workspace, leaks.id, hidden=True)
    model.remove(2, tmp_path)
    assert not any(b"samovar" in file.read_bytes() for file in tmp_path.iterdir() if file.is_file())
    with reading_workspace(tmp_path) as workspace:
        assert [row.topic.name for row in topic_rows(workspace) if row.is_hidden] == [f"topic {leaks.id}"]


def test_only_a_topic_whose_lesson_changed_is_learned_again(model, tmp_path, monkeypatch):
    model.add(unhappy(*LATE, *LEAKS), tmp_path)
    learned, student = [], mentions.Student
    monkeypatch.setattr(mentions, "Student", lambda lessons: learned.extend(lessons) or student(lessons))
    with changing_workspace(tmp_path) as workspace:
        topic_edits.change_topic(workspace, topic_rows(workspace)[0].id, name="another name")
        topic_edits.add_topic(workspace, Topic("mondays", ("monday",)))
        mentions.recount(workspace, ModelChoice().scorer(None, SILENT))
    assert [lesson.topic.name for lesson in learned] == ["mondays"]


def test_another_student_counts_the_earlier_months_again(model, tmp_path, monkeypatch):
    model.add(unhappy(*LATE), tmp_path, topics="late")
    with changing_workspace(tmp_path) as workspace:
        workspace.execute("DELETE FROM mentions")
        monkeypatch.setattr(mentions, "student_version", lambda: 0)
        mentions.recount(workspace, ModelChoice().scorer(None, SILENT))
        assert workspace.value("SELECT count(*) FROM mentions") == 12


def test_many_batches_give_the_counts_of_one(model, monkeypatch):
    reviews = unhappy(*LATE, *LEAKS)
    whole = model.report(reviews).rows["complaints"].tolist()
    monkeypatch.setattr(mentions, "_BATCH_CHARACTERS", 200)
    assert model.report(reviews).rows["complaints"].tolist() == whole
    assert len(set(whole)) == 2
