"""Score a model against the labels or ratings in FILE, overall and by domain. Scores are percentages.

examples:
  lifesent evaluate rated.csv
  lifesent evaluate rated.csv --model my-model --domain blenders --threshold 0.3 --json
"""

from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from typing import Any

import numpy as np

from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import counted, show, show_json, show_table, warn
from lifesent.cli.parts.examples import SKIPPED, labelled, skipped_in_words
from lifesent.cli.parts.scoring import Scorer
from lifesent.evaluation.confusion import describe

_COLUMNS = ("reviews", "accuracy", "f1_negative", "macro_f1", "precision_negative", "recall_negative")


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_file(parser)
    shared.add_scoring(parser)
    shared.add_json(parser)


def run(arguments: Namespace) -> None:
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(4, dtype=np.int64))
    skipped = Counter(dict.fromkeys(SKIPPED, 0))
    learned = 0
    with shared.open_file(arguments, "required") as file:
        scorer = Scorer.chosen(arguments, file)
        for records, verdicts in scorer.batches(labelled(file, skipped)):
            learned += int(scorer.already_learned(records).sum())
            for record, verdict in zip(records, verdicts, strict=True):
                counts[scorer.domain_of(record)][
                    2 * (record.status == "positive") + (verdict.sentiment == "positive")
                ] += 1
    if learned:
        warn(f"the model has learned {counted(learned, 'review')} of these, so new reviews will score lower.")
    overall = describe(np.sum(list(counts.values()), axis=0))
    domains = {name: describe(counts[name]) for name in sorted(counts)}
    if arguments.json:
        extra = {"threshold": scorer.threshold, "skipped": skipped, "already_learned": learned}
        show_json({**overall, **extra, "domains": domains})
        return
    rows = [*(domains.items() if len(domains) > 1 else ()), ("overall", overall)]
    show_table([("", *_COLUMNS), *((name, *_shown_scores(scores)) for name, scores in rows)])
    show()
    cells = [(name, truth, *row.values()) for name, scores in rows for truth, row in scores["confusion"].items()]
    show_table([("", "label", "called negative", "called positive"), *cells])
    if skipped.total():
        show(f"\nSkipped: {skipped_in_words(skipped)}.")


def _shown_scores(scores: dict[str, Any]) -> list[Any]:
    """Without negative reviews there is nothing to find, and a 0 would mislead."""
    if any(scores["confusion"]["negative"].values()):
        return [scores[name] for name in _COLUMNS]
    return [scores[name] if name in ("reviews", "accuracy") else None for name in _COLUMNS]
