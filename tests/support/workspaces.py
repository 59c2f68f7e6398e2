"""Rows for the workspace `kept`, and what it holds."""

from pathlib import Path

import pandas as pd

WITH_IDS, WITHOUT_IDS = ("review_id", "date", "stars", "text"), ("date", "stars", "text")
THINGS = ("kettle", "lamp", "toaster", "blanket", "speaker", "umbrella", "backpack")


def own_text(number, stars):
    """Too long to be a coincidence, and another for each number."""
    opinion = "is excellent and I love it" if stars > 3 else "is terrible and it broke"
    return f"The {THINGS[number % len(THINGS)]} {opinion}, as I found on day {number} of using it."


def summary(cli):
    found = cli("report", "kept", "--json").json["summary"]
    return found["reviews"], found["unhappy"]


def texts(cli):
    cli("report", "kept", "--save-tables", "tables")
    return sorted(pd.read_csv("tables/rows.csv", keep_default_na=False)["text"])


def stored_bytes():
    return b"".join(path.read_bytes() for path in sorted(Path("kept").rglob("*")) if path.is_file())
