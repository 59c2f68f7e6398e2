"""The `topic` column of `predict`."""

from collections.abc import Callable

from lifesent.analysis.scoring import Scorer
from lifesent.analysis.topics.finding import Finder, Specimens
from lifesent.analysis.topics.matching import Matcher
from lifesent.corpus.readers.reviews import ReviewFile
from lifesent.corpus.readers.table import Block


def topic_column(finder: Finder, file: ReviewFile, scorer: Scorer) -> Callable[[Block], list[str | None]]:
    """A function from some rows to their main topics, which are among those of the file's report."""
    specimens = Specimens()
    # A scorer of its own, or each unreadable row would count twice in the other's warning.
    scorer = Scorer(scorer.model, scorer.domain, scorer.threshold, scorer.listener)
    for batch in scorer.batches(file) if finder.reads_reviews(scorer) else ():
        specimens.add(batch)
    matcher = Matcher(finder.topics(specimens, scorer))
    return lambda block: list(map(matcher.main_topic, file.texts(block)))
