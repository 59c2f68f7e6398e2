"""The parts of a clause whose opinion turns."""

import numpy as np

from lifesent.topics.polarity import Polarity


class ByKeyword:
    def leanings_of(self, texts, domains):
        return np.array([0.9 if "great" in text else 0.1 if "cold" in text else 0.5 for text in texts])


def parts_of(*clauses):
    parts = Polarity(ByKeyword()).opposed_parts(clauses, np.full(len(clauses), None))
    spans = zip(parts.owners, parts.starts, parts.stops, strict=True)
    assert [clauses[owner][start:stop] for owner, start, stop in spans] == parts.texts
    return list(zip(parts.owners.tolist(), parts.texts, parts.is_positive.tolist(), strict=True))


def test_a_stretch_without_an_opinion_joins_the_next_that_has_one_or_else_the_last():
    assert parts_of("so great, so cold", "fine", "great staff - the fries, the shake and a cold bun; oh well") == [
        (0, "so great", True),
        (0, "so cold", False),
        (2, "great staff", True),
        (2, "the fries, the shake and a cold bun; oh well", False),
    ]


def test_a_clause_of_one_mind_has_no_parts():
    assert parts_of("cold fries and a cold bun", "great staff, great view", "great staff, the cold") == []
    assert parts_of() == []
