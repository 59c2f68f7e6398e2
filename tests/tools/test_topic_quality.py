"""The measures of topics, on a case small enough to work out on paper."""

from tools.topic_quality.scoring import FIRST, LARGEST, Issue, measures, totals

ISSUES = [
    Issue("the lid leaks", ["leak"], {5, 6}),
    Issue("slow delivery", ["deliver & slow|late", "delay"], {1, 2, 3, 4}),
    Issue("high prices", ["price"], {7}),
]
LABELLED = set(range(1, 11))


def test_a_worked_case():
    complaints = {"Late delivery": {1, 2, 99}, "delays": {2, 3, 8}, "delivery": {4}, "bad lid": {5, 6, 9}}
    assert measures(ISSUES, LABELLED, complaints, names=True) == {
        "named": 33.3,
        # Rows 1, 2, 3 and 8 are found, and three are right, of 7 true pairs. Row 99 has no label.
        "f1": round(200 * 3 / (7 + 4), 1),
        # "Late delivery" has 2 of 2 right, and "bad lid" 2 of 3. No complaint stands for the prices.
        "blind_f1": round(200 * 4 / (7 + 5), 1),
        "largest_first": True,
        "names": "Late delivery; delays; delivery; bad lid",
        "missed": "the lid leaks; high prices",
    }


def test_a_complaint_that_comes_too_late_does_not_count():
    def after(others):
        return measures(ISSUES, LABELLED, {f"other {n}": set() for n in range(others)} | {"delay": {1, 2, 3, 4}})

    assert after(FIRST - 1)["largest_first"]
    assert after(FIRST) == after(LARGEST - 1) == {"named": 33.3, "f1": 72.7, "blind_f1": 72.7, "largest_first": False}
    assert after(LARGEST) == {"named": 0, "f1": 0, "blind_f1": 0, "largest_first": False}
    assert totals([after(0), after(LARGEST)]) == {"named": 16.6, "f1": 36.4, "blind_f1": 36.4, "largest_first": 1}
