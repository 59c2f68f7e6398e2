"""What 200 labels gain on a kind that the model has not met: those of `--to-label`, beside random ones."""

from collections.abc import Sequence
from copy import deepcopy
from random import Random
from typing import Any

from lifesent.analysis.additions import LINEAR
from lifesent.analysis.scoring import Scorer, batched
from lifesent.analysis.shortlist import shortlist
from lifesent.corpus.review import Review, by_domain, labels_of
from lifesent.methods.table import load
from lifesent.reading import Record
from lifesent.storage.atomic import write_json
from recipes import BUILD, LABEL_SCORES
from recipes.reviews import parts
from recipes.samples import polar, reported
from recipes.score import measure, p_positive

KINDS = ("apps", "businesses", "food", "clothing", "insurers", "games")
"""Those whose stars are about the whole text."""
LABELS, DRAWS, FILE_ROWS = 200, 3, 3000


def shortlisted(model: Any, reviews: Sequence[Review]) -> list[Review]:
    scorer = Scorer(model)
    records = (Record._make((row, one.text, None, "unrated", None, {})) for row, one in enumerate(reviews))
    return [reviews[answer.record.row] for answer in shortlist(map(scorer.score, batched(records)), scorer, LABELS)]


def gains(kind: str, reviews: Sequence[Review]) -> dict[str, Any]:
    """In macro F1, for each draw of a user's file. The test is the reported rows that the file lacks."""
    model: Any = load(BUILD / kind / LINEAR)
    found: dict[str, list[float]] = {"random": [], "shortlist": []}

    def macro_f1(pupil: Any, test: Sequence[Review]) -> float:
        return measure(test, p_positive(pupil, test, kind) >= pupil.threshold_)["macro_f1"]

    for draw in range(DRAWS):
        # At most half, so that draws differ.
        file = Random(draw).sample(reviews, min(FILE_ROWS, len(reviews) // 2))
        in_file = {one.text for one in file}
        test = [one for one in reported(reviews) if one.text not in in_file]
        before = macro_f1(model, test)
        for name, lesson in (("random", file[:LABELS]), ("shortlist", shortlisted(model, file))):
            pupil = deepcopy(model)
            pupil.learn([one.text for one in lesson], labels_of(lesson), kind)
            found[name].append(round(macro_f1(pupil, test) - before, 2))
    return found


def main() -> None:
    kinds = by_domain(polar(parts("wide").train))
    write_json(LABEL_SCORES, {kind: gains(kind, kinds[kind]) for kind in KINDS})


if __name__ == "__main__":
    main()
