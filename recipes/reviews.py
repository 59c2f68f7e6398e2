"""The packaged model's corpora in one table, and the samples of it that the later stages read."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, compress
from pathlib import Path
from xml.etree import ElementTree

import pyarrow as pa
import pyarrow.parquet as pq

from lifesent.corpus.review import CLASS_NAMES, Review, by_domain
from lifesent.research.corpora.catalogue import read_public
from lifesent.research.corpora.pins import pinned
from lifesent.storage.fetching import fetch
from lifesent.text.language.foreign import not_english
from recipes import BUILD
from recipes.samples import SEED, Parts, first, reported, split

TABLE = BUILD / "reviews.parquet"
ENGLISH = ("amazon20", "dsc24", "wide")
CHINESE = "chinese10"
TESTED_PER_KIND = 1200
VALIDATED_PER_KIND, VALIDATED_PER_CATEGORY = 300, 50
SEMEVAL_TEST = "EN_REST_SB1_TEST.xml.gold"


@cache
def parts(corpus: str) -> Parts:
    """Its reviews, without any whose text an earlier corpus or a published test set has."""
    rows = pq.read_table(TABLE, filters=[("corpus", "=", corpus)]).to_pylist()
    found = Parts([], [], [])
    for row in rows:
        getattr(found, row["part"]).append(Review(row["domain"], row["row"], row["text"], (), row["label"]))
    return found


def without(kind: str, corpus: str) -> Parts:
    """For a model that must not meet this kind of review."""
    return Parts(*([review for review in part if review.domain != kind] for part in parts(corpus)))


def kind_tests() -> dict[str, list[Review]]:
    """Each kind's reported rows, neutral ones too."""
    return by_domain(first(reported(parts("wide").train), TESTED_PER_KIND))


def language_rows() -> dict[str, list[Review]]:
    """All the rows of each language, none of which is trained on."""
    chinese = [Review("Chinese", one.row, one.text, (), one.label) for one in first(parts(CHINESE).train, 280)]
    return by_domain([*parts("languages").train, *chinese])


def language_tests() -> dict[str, list[Review]]:
    return {name: first(reported(rows), TESTED_PER_KIND) for name, rows in language_rows().items()}


def validation_rows(left_out: str) -> list[Review]:
    """Those on which the heads and the neutral class are calibrated."""
    wide, dsc24 = without(left_out, "wide").validation, parts("dsc24").validation
    return english(first(wide, VALIDATED_PER_KIND) + first(dsc24, VALIDATED_PER_CATEGORY))


def english(reviews: Sequence[Review]) -> list[Review]:
    return list(compress(reviews, ~not_english([review.text for review in reviews])))


def semeval_sentences() -> list[Review]:
    """SemEval-2016's restaurant sentences whose opinions are all positive or all negative. Nothing trains on them."""
    file = fetch(pinned("aspects/semeval16")[SEMEVAL_TEST])
    found = []
    for row, sentence in enumerate(ElementTree.parse(file).iter("sentence")):
        sides = {opinion.attrib["polarity"] for opinion in sentence.iter("Opinion")}
        if len(sides) == 1 and (side := sides.pop()) in CLASS_NAMES:
            found.append(Review("semeval", row, sentence.findtext("text", ""), (), CLASS_NAMES.index(side)))
    return found


def write_table(target: Path) -> None:
    sources = {name: list(read_public(name, sample=None, seed=SEED)) for name in (*ENGLISH, "languages", CHINESE)}
    corpus_of = {(one.domain, one.row, one.text): name for name, reviews in sources.items() for one in reviews}
    rows = []
    for part, reviews in split(chain(*sources.values()))._asdict().items():
        for one in reviews:
            place = {"corpus": corpus_of[one.domain, one.row, one.text], "part": part}
            rows.append({**place, "domain": one.domain, "row": one.row, "text": one.text, "label": one.label})
    target.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist(rows), target, compression="zstd")


if __name__ == "__main__":
    write_table(TABLE)
