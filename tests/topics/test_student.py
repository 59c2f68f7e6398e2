"""What the student makes of lessons. The clauses are model-written."""

from itertools import product

import numpy as np
import pytest

from lifesent.topics.student import Student, most_doubtful
from lifesent.topics.topic import Lesson, Piece, Sample, Topic

SAID = {
    "late": ("The parcel came late", "Delivery took three weeks", "It arrived days after the promised date"),
    "rude": ("The courier was rude", "Their staff are so impolite", "He shouted at me"),
    "broken": ("The lid was cracked", "It came in pieces", "The glass was shattered"),
    "parking": ("The parking is dreadful", "There is nowhere to park", "The car park is always full"),
    "lambat": ("Pengirimannya lambat sekali", "Pengiriman sangat lama", "Lama banget kirimnya"),
}
ENDINGS = ("", " again", " this time", " as usual", " last week", " once more")
TEXTS = [f"{clause}{ending}" for clauses in SAID.values() for clause, ending in product(clauses, ENDINGS)]
SAMPLE = Sample([Piece(text, 0, len(text)) for text in TEXTS])


def taught(name, **details):
    first = 18 * list(SAID).index(name)
    return Lesson(Topic(name, details.pop("words", ()), **details), SAMPLE, range(first, first + 18))


def counts(lesson, *clauses):
    return Student([lesson]).counts(clauses)[:, 0].tolist()


def test_it_counts_clauses_that_it_has_not_seen():
    assert counts(taught("rude"), "A rude and unfriendly driver", "It came late", "The zip is blue") == [1, 0, 0]


def test_it_needs_no_knowledge_of_the_language():
    assert counts(taught("lambat"), "pengirimanya lambat bgt", "barangnya pecah") == [1, 0]


def test_a_topic_counts_the_same_whichever_others_there_are():
    others = [
        taught("rude", words=("late",), examples=("A zebra was delayed",)),
        taught("late")._replace(marks={"The zebra came late": False}),
        Lesson(Topic("other", ("parcel",)), Sample(SAMPLE.pieces[:9])),
    ]
    clauses = [*TEXTS, "The zebra came late"]
    alone, among = (Student([taught("late"), *some]).log_odds(clauses)[:, 0] for some in ([], others))
    np.testing.assert_allclose(alone, among, atol=1e-3)


def test_a_clause_counts_the_same_whichever_others_are_read_with_it():
    student = Student([taught("late")])
    np.testing.assert_allclose(student.log_odds(TEXTS)[:5], student.log_odds(TEXTS[:5]), atol=1e-4)


def test_a_listed_word_always_counts_and_an_exception_never():
    lesson = taught("late", words=("zebra",), exclusions=("my fault",))
    assert counts(lesson, "Zebras are striped", "The parcel came late", "It came late, by my own fault") == [1, 1, 0]


def test_phrases_in_brackets_count_only_themselves():
    lesson = Lesson(Topic("late", ("[came late]",)), SAMPLE)
    assert counts(lesson, "It came late", "The parcel came very late") == [1, 0]


def test_one_issue_is_found_in_a_run_on_clause():
    run_on = "I ordered a lamp for the spare room in the autumn sale and paid for it by card on the same day"
    assert counts(taught("rude"), run_on, f"{run_on}, and the courier was rude to my neighbour") == [0, 1]


@pytest.mark.parametrize(("name", "belongs"), [("late", True), ("parking", False)])
def test_marks_move_others_like_them(name, belongs):
    marks = {f"The parking is dreadful{ending}": belongs for ending in ENDINGS[:5]}
    others = ("The parking is dreadful once more", "Dreadful parking")
    assert counts(taught(name), *others) == [not belongs] * 2
    assert counts(taught(name)._replace(marks=marks), *others) == [belongs] * 2


def test_a_marked_review_teaches_only_its_likeliest_clause():
    lesson = taught("late")._replace(marks={"It was slow to come. The lid was cracked.": True})
    assert counts(lesson, "It was slow to come", "The lid was cracked") == [1, 0]


def test_nothing_to_learn_or_to_read_is_no_fault():
    assert Student([]).counts(["late"]).shape == (1, 0)
    assert Student([taught("late")]).counts([]).shape == (0, 1)
    assert counts(Lesson(Topic("late", ("late",)), Sample([])), "It was late", "It was blue", "…") == [1, 0, 0]


def test_the_most_doubtful_are_nearest_to_counting():
    assert most_doubtful(np.array([0.99, 0.45, 0.1, 0.6]), 2) == [1, 3]
