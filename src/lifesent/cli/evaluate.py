"""Score a model against the labels or ratings in FILE, overall and by domain. Scores are percentages.

examples:
  lifesent evaluate rated.csv
  lifesent evaluate rated.csv --model my-model --domain blenders --threshold 0.3 --json
"""

from argparse import ArgumentParser, Namespace
from typing import Any

from lifesent.analysis.evaluating import evaluate_reviews
from lifesent.analysis.listener import counted, tallied
from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import show, show_json, show_table

_COLUMNS = ("reviews", "accuracy", "f1_negative", "macro_f1", "precision_negative", "recall_negative")


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_file(parser)
    shared.add_scoring(parser)
    shared.add_json(parser)


def run(arguments: Namespace) -> None:
    """Print the scores, and the confusion matrix."""
    overall = evaluate_reviews(shared.source(arguments), shared.scorer(arguments))
    if arguments.json:
        show_json(overall)
        return
    domains = overall["domains"].items() if len(overall["domains"]) > 1 else ()
    rows = [*domains, ("overall", overall)]
    if overall["unreadable"] and overall["readable"]["reviews"]:
        rows.append(("readable", overall["readable"]))
    show_table([("", *_COLUMNS), *((name, *_shown_scores(scores)) for name, scores in rows)])
    show()
    header = ("", "label", *(f"called {name}" for name in overall["confusion"]))
    cells = [(name, truth, *row.values()) for name, scores in rows for truth, row in scores["confusion"].items()]
    show_table([header, *cells])
    if overall["unreadable"]:
        show(f"\nThe model cannot read {counted(overall['unreadable'], 'review')}. Its guesses count in overall.")
    if skipped := tallied(overall["skipped"]):
        show(f"\nSkipped: {skipped}.")


def _shown_scores(scores: dict[str, Any]) -> list[Any]:
    """The scores to print. Without negative reviews, that class's score is left out, as a 0 would mislead."""
    if any(scores["confusion"]["negative"].values()):
        return [scores[name] for name in _COLUMNS]
    return [scores[name] if name in ("reviews", "accuracy") else None for name in _COLUMNS]
