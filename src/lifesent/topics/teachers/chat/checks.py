"""Clauses with known answers, to hide among the real ones. A weak model gives valid JSON, and fails only these."""

from collections.abc import Mapping, Sequence

from lifesent.errors import LifesentError

# They are model-written. A topic's own clauses share no word with its name, and the near misses do.
OWN_CLAUSES = {
    "piano is out of tune": ("half the keys play flat notes", "middle C on our new upright is off pitch"),
    "telescope lens fogs up": ("mist forms on the glass when I stargaze", "dew clouds the eyepiece and hides Saturn"),
    "bees leave the hive": ("my whole colony flew off within a week", "a queen and her swarm abandoned their box"),
}
NEAR_MISSES = ("my aunt teaches piano on Tuesdays", "my uncle also owns a telescope", "I painted the hive green")
CLAUSES = (*(clause for own in OWN_CLAUSES.values() for clause in own), *NEAR_MISSES)
_LEAST_F1 = 0.7


def check(labelled: Mapping[str, Sequence[str]]) -> None:
    """Stop unless the texts that a model has put under each of these topics are about the right ones."""
    given = {topic: set(labelled.get(topic, ())) for topic in OWN_CLAUSES}
    known = len(CLAUSES) - len(NEAR_MISSES)
    right = sum(len(given[topic].intersection(own)) for topic, own in OWN_CLAUSES.items())
    misplaced = sum(len(texts.intersection(CLAUSES)) for texts in given.values()) - right
    # A business may really sell pianos, so one topic can have any number of real clauses.
    wrong = misplaced + sum(sorted(len(texts.difference(CLAUSES)) for texts in given.values())[:-1])
    if 2 * right / (known + right + wrong) < _LEAST_F1:
        raise LifesentError(
            f"The model fails the test clauses, whose answers are known: it found {right} of {known}, "
            f"and gave their topics {wrong} that do not belong. Its labels would make the counts wrong.",
            code="weak_model",
        )
