"""What NB, LLV, LSC and LNB share: their features, and a count table for each domain."""

from collections.abc import Collection, Sequence
from typing import Annotated, ClassVar, Literal, Self, TypeVar

import numpy as np
from pydantic import Field

from lifesent.config import Config, Count
from lifesent.corpus.review import Review, by_domain, labels_of
from lifesent.methods.bayes.bags import Bags
from lifesent.methods.bayes.count_tables import CountTable, Memory, Placed
from lifesent.methods.contract import Method, Setting, Task
from lifesent.storage.bundle import State

Smoothing = Annotated[float, Field(ge=1e-6, le=1e6)]
NEGATIONS = frozenset({"not", "never", "no", "n't", "isn't", "don't", "didn't", "doesn't"})
SCOPE_ENDS = frozenset(",;.!?，；。！？")
NEGATED = "not|"


class CountingSettings(Config):
    smoothing: Smoothing = 0.1
    """λ, added to every word count."""
    negation: bool = True
    """Mark the words between a negation and the next punctuation mark (Pang et al. 2002)."""
    stop_words: Literal["none", "lnb"] = "none"
    """`lnb` downloads the list of the LNB authors' code."""
    min_count: Count = 1
    """A domain's table leaves out the features that it has seen fewer times than this."""


CountingT = TypeVar("CountingT", bound=CountingSettings)


class CountingMethod(Method[CountingT]):
    """A lifelong method that learns by counting. Subclasses say how the tables score a review."""

    supported: ClassVar[tuple[Setting, ...]] = ("alone", "knowledge")
    sequential = True
    memory_ = Memory()
    stop_words_: frozenset[str] = frozenset()

    def fit(self, task: Task) -> Self:
        return self.remember(task)

    def remember(self, task: Task) -> Self:
        if task.train and self.settings.stop_words == "lnb" and not self.stop_words_:
            self.stop_words_ = lnb_stop_words()
        for domain, reviews in by_domain(task.train).items():
            self.memory_ = self.memory_.adding(domain, self._features(reviews), labels_of(reviews))
        return self

    def get_state(self) -> State:
        return {"stop_words": sorted(self.stop_words_), **self.memory_.get_state()}

    def set_state(self, state: State) -> None:
        self.stop_words_ = frozenset(state["stop_words"])
        self.memory_ = Memory.from_state(state)

    def _features(self, reviews: Sequence[Review]) -> Bags:
        return extract(reviews, negation=self.settings.negation, stop_words=self.stop_words_)

    def _tables(self) -> dict[str, Placed]:
        """Each domain's table after the cut-off. Stored counts stay whole, as a rare word may yet become frequent."""
        tables = {}
        for domain, (columns, table) in self.memory_.domains.items():
            kept = np.flatnonzero(table.counts.sum(axis=0) >= self.settings.min_count)
            tables[domain] = (columns[kept], CountTable(table.counts.take(kept, axis=1), table.documents))
        return tables


def extract(reviews: Sequence[Review], *, negation: bool, stop_words: Collection[str]) -> Bags:
    """The features: words of letters, marked when negated, less the stop words."""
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
