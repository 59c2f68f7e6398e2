"""Whether the complaints of real exports name their issues, and whether a complaint's reviews are about it."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from lifesent import SentimentClassifier
from lifesent.report.document import Report
from stages.params import read_yaml
from tools.topic_quality import fetched

EXPORTS = {
    "app": "wide/threads/threads_reviews.csv",
    "fast_food": "wide/mcdonalds/McDonald_s_Reviews.csv.zip",
    "insurer": "wide/insurance/petsbest_reviews.csv",
    "clothing": "wide/clothing/Womens Clothing E-Commerce Reviews.csv.zip",
    "games": "wide/steam/steam_reviews.csv",
    "local": "wide/yelp/yelp.csv.zip",
}
UNSEEN = ("games", "local")
"""Settings were chosen on the other four."""
JUDGED = ("insurer", "clothing", *UNSEEN)
KINDS = {"base": False, "encoder": True}
NAMED, CHECKED, DRAWN = 20, 10, 20
FOLDER = Path(__file__).parent


def issues() -> dict[str, Any]:
    """The percentage of each export's issues that its largest complaints name."""
    wanted = read_yaml(FOLDER / "issues.yaml")
    figures: dict[str, Any] = {kind: {} for kind in KINDS}
    for kind, own in figures.items():
        for export in EXPORTS:
            names = largest_complaints(export, kind)[:NAMED]
            missed = [
                issue for issue, pattern in wanted[export].items() if not any(map(re.compile(pattern).search, names))
            ]
            percent = round(100 - 100 * len(missed) / len(wanted[export]))
            own[export] = {"percent": percent, "names": ", ".join(names), "missed": ", ".join(missed)}
    return figures


def relevance() -> dict[str, Any]:
    """The percentage of drawn reviews that relevance.yaml says are about their topic. One that it lacks is not."""
    verdicts = read_yaml(FOLDER / "relevance.yaml")
    figures: dict[str, Any] = {kind: {} for kind in KINDS}
    for kind, own in figures.items():
        for export in JUDGED:
            judged = verdicts[kind][export]
            drawn = [(judged.get(topic, {}), row) for topic, rows in drawn_rows(export, kind).items() for row in rows]
            about, other = (sum(row in one.get(verdict, ()) for one, row in drawn) for verdict in ("about", "other"))
            own[export] = {"percent": round(100 * about / len(drawn)), "unjudged": len(drawn) - about - other}
    return figures


def largest_complaints(export: str, kind: str) -> list[str]:
    return [topic["topic"] for topic in report_of(export, kind).to_json()["topics"] if topic["kind"] == "complaint"]


def drawn_rows(export: str, kind: str) -> dict[str, list[int]]:
    """The same order of all rows serves every topic, so a small change to a topic draws few others."""
    rows = report_of(export, kind).rows
    rows = rows.iloc[np.random.default_rng(0).permutation(len(rows))]
    has_topic = rows["complaints"].str.get_dummies("; ") > 0
    return {
        topic: rows["row"][has_topic[topic]][:DRAWN].tolist() for topic in largest_complaints(export, kind)[:CHECKED]
    }


@cache
def report_of(export: str, kind: str) -> Report:
    # The games' only date reads either way.
    options: dict[str, Any] = {"day_first": True} if export == "games" else {}
    return SentimentClassifier.load().report(fetched(EXPORTS[export]), accurate=KINDS[kind], **options)
