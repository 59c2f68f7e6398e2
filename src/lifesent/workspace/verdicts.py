"""What a row counts as, by its stars or by its text. Workspaces store these numbers, so they never change."""

from typing import Literal

from lifesent.analysis import scoring

Judge = Literal["stars", "text"]
UNHAPPY, NEUTRAL, HAPPY, NO_TEXT, UNREADABLE, UNRATED = range(6)
VERDICTS = ("unhappy", "neutral", "happy", scoring.EMPTY, scoring.UNREADABLE, "unrated")
CODES = {
    "negative": UNHAPPY,
    "neutral": NEUTRAL,
    "positive": HAPPY,
    None: NO_TEXT,
    scoring.UNREADABLE: UNREADABLE,
    "unrated": UNRATED,
}
"""By a record's status, or by the model's verdict."""
