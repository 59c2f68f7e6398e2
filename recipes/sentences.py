"""Sentences of SemEval-2016's restaurant reviews, which nothing here is trained on."""

from xml.etree import ElementTree

from lifesent.corpus.review import CLASS_NAMES, Review
from lifesent.research.corpora.pins import pinned
from lifesent.storage.fetching import fetch

TUNING, TEST = "ABSA16_Restaurants_Train_SB1_v2.xml", "EN_REST_SB1_TEST.xml.gold"


def semeval_sentences(file: str) -> list[Review]:
    """Those whose opinions are all positive or all negative, by their annotators."""
    found = []
    for row, sentence in enumerate(ElementTree.parse(fetch(pinned("aspects/semeval16")[file])).iter("sentence")):
        sides = {opinion.attrib["polarity"] for opinion in sentence.iter("Opinion")}
        if len(sides) == 1 and (side := sides.pop()) in CLASS_NAMES:
            found.append(Review("semeval", row, sentence.findtext("text", ""), (), CLASS_NAMES.index(side)))
    return found
