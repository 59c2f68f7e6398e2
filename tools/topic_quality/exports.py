"""Fifteen real exports, each a seeded sample of a public corpus, and the unhappy reviews of each that are labelled."""

import csv
import hashlib
import html
import re
from functools import cache
from pathlib import Path
from typing import IO
from zipfile import ZipFile

import pandas as pd

from tools.topic_quality import fetched

DEVELOPMENT = ("app", "fast_food", "insurer", "clothing", "indonesian")
HELD_OUT = ("games", "local", "phone_accessories", "beauty", "vietnamese")
"""For reporting only: choose no setting on these, and train no packaged part of the topics on their text."""
HALVES = {"development": DEVELOPMENT, "held_out": HELD_OUT}
GROUPS = HALVES | {"fresh": ("automotive", "baby")}
"""The fresh exports are held out too. They were labelled later, and have no `readings` or `replies`."""
MANY_PRODUCTS = ("home", "electronics", "pets")
"""For development too. Only `python -m tools.topic_quality` scores them, and only by name."""
NOT_ENGLISH = ("indonesian", "vietnamese")
MOST_REVIEWS, LABELLED = 5000, 150

FILES = {
    "app": ("wide/threads/threads_reviews.csv", "review_description", "rating"),
    "fast_food": ("wide/mcdonalds/McDonald_s_Reviews.csv.zip", "review", "rating"),
    "insurer": ("wide/insurance/petsbest_reviews.csv", "text", "rating"),
    "clothing": ("wide/clothing/Womens Clothing E-Commerce Reviews.csv.zip", "Review Text", "Rating"),
    "indonesian": ("languages/indonesian/PRDECT-ID Dataset.csv", "Customer Review", "Customer Rating"),
    "home": ("dsc24/Home_and_Kitchen_train.tsv", 0, 1),
    "electronics": ("dsc24/Electronics_train.tsv", 0, 1),
    "pets": ("dsc24/Pet_Supplies_train.tsv", 0, 1),
    "games": ("wide/steam/steam_reviews.csv", "ReviewText", "Review"),
    "local": ("wide/yelp/yelp.csv.zip", "text", "stars"),
    "phone_accessories": ("dsc24/Cell_Phones_and_Accessories_train.tsv", 0, 1),
    "beauty": ("dsc24/Beauty_train.tsv", 0, 1),
    "vietnamese": ("aspects/visfd/UIT-ViSFD.zip", "comment", "n_star"),
    "automotive": ("dsc24/Automotive_train.tsv", 0, 1),
    "baby": ("dsc24/Baby_train.tsv", 0, 1),
}
"""Each export's file in the mirror, and its columns of text and of rating."""


@cache
def whole(export: str) -> pd.DataFrame:
    """All of a corpus's reviews, as `text` and `stars`. One that is only for or against has five stars or one."""
    file, text, rating = FILES[export]
    if file.startswith("dsc24"):
        table = pd.read_csv(fetched(file), sep="\t", header=None, quoting=csv.QUOTE_NONE, dtype=str)
        table[text] = table[text].map(_untokenised)
        table[rating] = table[rating].map({"1": "5", "-1": "1"})
    else:
        table = pd.read_csv(_opened(file), encoding_errors="replace", dtype=str)
        table[rating] = table[rating].replace({"Recommended": "5", "Not Recommended": "1"})
    both = pd.DataFrame({"text": table[text].str.strip(), "stars": table[rating].str[0]})
    return both.replace("", None).dropna().astype({"stars": int})


@cache
def reviews(export: str) -> pd.DataFrame:
    """The export in a random order, with its rows numbered from 1."""
    shuffled = whole(export).drop_duplicates("text").sample(frac=1, random_state=0).head(MOST_REVIEWS)
    return shuffled.set_axis(range(1, len(shuffled) + 1))


def unhappy(export: str) -> pd.Series:
    """The texts with one or two stars, by row. The first LABELLED are a random sample, and are the labelled ones."""
    return reviews(export).query("stars <= 2")["text"]


def checksum(export: str) -> str:
    return hashlib.sha256(reviews(export).to_csv(lineterminator="\n").encode()).hexdigest()[:16]


def _opened(file: str) -> Path | IO[bytes]:
    if not file.endswith(".zip"):
        return fetched(file)
    archive = ZipFile(fetched(file))
    return archive.open("Train.csv" if "visfd" in file else Path(file).stem)


def _untokenised(text: str) -> str:
    """As it was typed: dsc24 has spaces around every mark."""
    text = html.unescape(re.sub(r"& (?:(#) )?(\w+) ;", r"&\1\2;", text))
    return re.sub(r" (?=[.,!?;:)%]|n't\b|'(?:s|m|d|re|ve|ll)\b)|(?<=[($]) ", "", text)
