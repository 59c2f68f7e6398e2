"""A reader's warnings, for a verb whose output is sent on."""

from copy import copy

from lifesent.analysis.listener import Listener
from lifesent.analysis.scoring import Scorer
from lifesent.scrubbing import scrub_warning


class _Scrubbing(Listener):
    def __init__(self, listener: Listener) -> None:
        self._listener = listener

    def tell(self, message: str) -> None:
        self._listener.tell(message)

    def warn(self, message: str) -> None:
        self._listener.warn(scrub_warning(message))


def with_scrubbed_warnings(scorer: Scorer) -> Scorer:
    """The same scorer, to open a file with. Its listener hears no word of a review."""
    scorer = copy(scorer)
    scorer.listener = _Scrubbing(scorer.listener)
    return scorer
