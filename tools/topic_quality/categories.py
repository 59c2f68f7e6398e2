"""Topics against the categories and polarities that people gave to sentences and reviews."""

import csv
import io
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
from sklearn.metrics import f1_score, normalized_mutual_info_score

from lifesent.analysis.additions import with_encoder
from lifesent.analysis.models import open_model
from lifesent.analysis.scoring import Scorer
from lifesent.topics.assigning import ByWords
from lifesent.topics.clauses import clauses_of
from lifesent.topics.matching import Topic, can_match
from lifesent.topics.mentioning import mentions_in
from lifesent.topics.polarity import Polarity
from tools import ROOT
from tools.releases import LATEST, unpack_release
from tools.topic_quality import fetched

ASPECTS = {
    "semeval_train": "aspects/semeval16/ABSA16_Restaurants_Train_SB1_v2.xml",
    "semeval_test": "aspects/semeval16/EN_REST_SB1_TEST.xml.gold",
    "hotels": "aspects/oats/Hotels_review_level.xml",
    "courses": "aspects/oats/Coursera_review_level.xml",
}
VALIDATION, TEST, VIETNAMESE = "semeval_train", "semeval_test", "visfd_test"
BY_MEANING = (VALIDATION, TEST, VIETNAMESE)
NAMES = ("price", "food", "service", "ambience", "drinks", "location")
"""Each is part of the names of SemEval's categories. A category that has two is the first's."""


class Annotated(NamedTuple):
    """Texts, each with the categories that its annotators gave."""

    texts: list[str]
    categories: list[list[str]]

    def nmi(self, topics: Sequence[object]) -> float:
        """Texts without a topic are one more cluster."""
        pairs = [(one, str(topic)) for some, topic in zip(self.categories, topics, strict=True) for one in some]
        return round(float(normalized_mutual_info_score(*zip(*pairs, strict=True))), 3)


@cache
def annotated(name: str) -> Annotated:
    """SemEval's sentences that have one category, or reviews, which have one for each opinion."""
    if name == VIETNAMESE:
        content = ZipFile(fetched("aspects/visfd/UIT-ViSFD.zip")).read("Test.csv").decode()
        rows = list(csv.DictReader(io.StringIO(content, newline="")))
        return Annotated([row["comment"] for row in rows], [re.findall(r"\{([^#}]+)", row["label"]) for row in rows])
    root = ElementTree.parse(fetched(ASPECTS[name]))
    sentences = list(root.iter("sentence"))
    found = Annotated([], [])
    for unit in sentences or root.iter("Review"):
        categories = [opinion.attrib["category"] for opinion in unit.iter("Opinion")]
        if len(set(categories)) == 1 if sentences else categories:
            found.texts.append(unit.findtext("text", ""))
            found.categories.append(categories[:1] if sentences else categories)
    return found


def base() -> dict[str, Any]:
    return {name: annotated(name).nmi(_topics(name)) for name in ASPECTS}


def encoder() -> dict[str, Any]:
    return {name: annotated(name).nmi(_topics(name, "--accurate")) for name in BY_MEANING}


def by_name() -> dict[str, Any]:
    """Macro F1 of topics that are given by their names alone, with --accurate, beside the last release's."""
    with tempfile.TemporaryDirectory() as release:
        unpack_release(LATEST, Path(release))
        return {
            name: {"now": _macro_f1(name, ROOT), "release": _macro_f1(name, Path(release))}
            for name in (VALIDATION, TEST)
        }


def polarity() -> dict[str, Any]:
    """The percentage of SemEval's positive and negative opinions whose target's mention is on that side."""
    models = {"base": open_model().model, "encoder": with_encoder(open_model().model, True)}
    return {
        name: {kind: _agreement(name, Polarity(Scorer(model))) for kind, model in models.items()}
        for name in (VALIDATION, TEST)
    }


def _macro_f1(name: str, checkout: Path) -> float:
    truth = [next((one for one in NAMES if one in some[0].lower()), "") for some in annotated(name).categories]
    found = _topics(name, ", ".join(NAMES), "--accurate", checkout=checkout)
    return round(100 * float(f1_score(truth, found, labels=NAMES, average="macro")), 1)


def _agreement(name: str, judge: Polarity) -> float:
    agrees = []
    for sentence in ElementTree.parse(fetched(ASPECTS[name])).iter("sentence"):
        clauses = clauses_of(sentence.findtext("text", ""))
        for opinion in sentence.iter("Opinion"):
            target, side = opinion.attrib["target"], opinion.attrib["polarity"]
            if target != "NULL" and side != "neutral" and can_match(target):
                assigner = ByWords([Topic(target, (f"[{target}]",))])
                mentions = mentions_in(clauses, [None] * len(clauses), assigner, judge)
                at = int(opinion.attrib["from"])
                own = min(mentions, key=lambda one: not one.start <= at < one.stop, default=None)
                # A target that is not found, or cannot be read, is a miss.
                agrees.append(bool(own and own.polarity is not None and (own.polarity > 0.5) == (side == "positive")))
    return round(100 * float(np.mean(agrees)), 1)


def _topics(name: str, *flags: str, checkout: Path = ROOT) -> list[str]:
    """The `topic` column of a checkout's `lifesent predict`."""
    with tempfile.TemporaryDirectory() as scratch:
        given, labelled = Path(scratch, "texts.csv"), Path(scratch, "labelled.csv")
        with given.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "text"), *enumerate(annotated(name).texts)])
        command = [sys.executable, "-m", "lifesent", "predict", str(given), "-o", str(labelled), "--topics", *flags]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": str(checkout / "src")}, check=True, capture_output=True)
        with labelled.open(encoding="utf-8-sig", newline="") as file:
            return [row["topic"] for row in csv.DictReader(file)]
