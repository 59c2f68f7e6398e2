"""The features of NB, LLV, LSC and LNB: words of letters, marked when negated, less the stop words."""

from collections.abc import Collection, Sequence

import numpy as np

from lifesent.corpus.review import Review
from lifesent.methods.bayes.bags import Bags

NEGATIONS = frozenset({"not", "never", "no", "n't", "isn't", "don't", "didn't", "doesn't"})
SCOPE_ENDS = frozenset(",;.!?，；。！？")
NEGATED = "not|"


def extract(reviews: Sequence[Review], *, negation: bool, stop_words: Collection[str]) -> Bags:
    bags = Bags.of(reviews)
    kept = np.array([word.isalpha() and word not in stop_words for word in bags.words], dtype=bool)
    if not negation:
        return bags.only(kept)
    opens = np.array([word in NEGATIONS for word in bags.words], dtype=bool)
    closes = np.array([word in SCOPE_ENDS for word in bags.words], dtype=bool)
    # A token is negated when the latest negation, scope end or first token of a review is a negation.
    switches = (opens | closes)[bags.ids] | (np.diff(bags.rows, prepend=-1) != 0)
    places = np.flatnonzero(switches)
    negated = np.repeat(opens[bags.ids[places]], np.diff(places, append=len(switches)))
    words = bags.words + [NEGATED + word for word in bags.words]
    marked = Bags(bags.size, words, bags.rows, bags.ids + negated * len(bags.words))
    return marked.only(np.tile(kept & ~opens, 2) & (np.bincount(marked.ids, minlength=len(words)) > 0))


def lnb_stop_words() -> frozenset[str]:
    """The stop list of the LNB authors' code, downloaded on first use."""
    from lifesent.storage.fetching import Resource, fetch

    resource = Resource(
        name="lnb/StopWord_DomainIndep.txt",
        url="https://raw.githubusercontent.com/cshaowang/lnb/6f36e771c715ded1db327dc0169ef58a7e1813ca"
        "/resources/nlp/stopword/StopWord_DomainIndep.txt",
        sha256="c14f06afe3bd60fcb1190e9bce3a60a70eaca37faad8ad13350bb9018ca4032a",
    )
    return frozenset(fetch(resource).read_text(encoding="utf-8").lower().split())
