"""How often a complaint that is planted in a month of real reviews is shown as new."""

import re
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from lifesent import SentimentClassifier
from lifesent.analysis.sources import Source
from tools.topic_quality import fetched
from tools.topic_quality.exports import FILES

TRIALS, MONTH, PLANTED = 20, 2000, 60
COMPLAINTS = {
    "payroll": ("Payroll ran late again.", "The payroll figures are off.", "I can't export payroll."),
    "voucher": ("My voucher was refused.", "The voucher code does nothing.", "They would not take vouchers."),
    "subtitle": ("Subtitles are out of step.", "No subtitles any more.", "The subtitles keep vanishing."),
    "fingerprint": ("It rejects my fingerprint.", "Fingerprint unlock is gone.", "The fingerprint check hangs."),
    "wheelchair": ("No way in for a wheelchair.", "The wheelchair ramp is blocked.", "Nobody helps with wheelchairs."),
}
"""Model-written. Each is added to a real unhappy review, so the review has other complaints too."""


def planted() -> dict[str, Any]:
    """In a workspace that holds the month before, and with the list that was saved from that month."""
    model, found = SentimentClassifier.load(), {"workspace": 0, "saved_list": 0}
    exports = [_reviews(name) for name in ("app", "fast_food")]
    for trial in range(TRIALS):
        random, reviews = np.random.default_rng(trial), exports[trial % len(exports)]
        word = list(COMPLAINTS)[trial % len(COMPLAINTS)]
        drawn = [dict(reviews[place]) for place in random.choice(len(reviews), 2 * MONTH, replace=False)]
        may = [row | {"date": "2024-05-15"} for row in drawn[:MONTH]]
        june: list[dict[str, Any]] = [row | {"date": "2024-06-15"} for row in drawn[MONTH:]]
        for row in [row for row in june if row["stars"] <= 2][:PLANTED]:
            row["text"] = f"{random.choice(COMPLAINTS[word])} {row['text']}"
        with tempfile.TemporaryDirectory() as scratch:
            workspace, saved = Path(scratch, "workspace"), Path(scratch, "topics.txt")
            model.add(may, to=workspace)
            model.report(workspace, save_topics=saved)
            model.add(june, to=workspace)
            reports = {"workspace": model.report(workspace), "saved_list": model.report(june, topics=saved)}
        for way, report in reports.items():
            found[way] += any(one["is_new"] and re.search(word, one["topic"]) for one in report.to_json()["topics"])
    return found | {"trials": TRIALS}


def _reviews(export: str) -> list[dict[str, Any]]:
    with Source(fetched(FILES[export][0])).open("optional", titles=False) as file:
        return [{"text": record.text, "stars": record.rating} for record in file if record.text and record.rating]
