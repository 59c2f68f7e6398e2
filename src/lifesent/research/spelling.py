"""Words as reviewers wrote them, in place of the stems and lemmas that models count."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain

from lifesent.corpus.review import Review
from lifesent.corpus.tables import CorpusFolder
from lifesent.text.tokenizer import Tokenizer

_ENOUGH_SIGHTINGS = 25


def as_written(review: Review, tokenizer: Tokenizer) -> Sequence[Sequence[str]]:
    """The review's sentences, token for token, before they were normalised."""
    if not _normalises(tokenizer):
        return review.sentences
    return Tokenizer(language=tokenizer.language).split(review.text)


def usual_spellings(
    corpus: CorpusFolder, tokenizer: Tokenizer, tokens: Collection[str], test_tenth: int | None = None
) -> dict[str, str]:
    """For each token, the word that it most often stands for, in the reviews outside any `test_tenth`."""
    sightings: dict[str, Counter[str]] = {token: Counter() for token in tokens}
    wanted = set(tokens) if _normalises(tokenizer) else set()
    for tenth, review in chain.from_iterable(map(corpus.reviews, corpus.domains)):
        if not wanted:
            break
        if tenth == test_tenth or wanted.isdisjoint(review.tokens):
            continue
        for token, word in zip(review.tokens, chain(*as_written(review, tokenizer)), strict=True):
            if token in wanted:
                sightings[token][word] += 1
                if sightings[token].total() == _ENOUGH_SIGHTINGS:
                    wanted.remove(token)
    return {token: words.most_common(1)[0][0] if words else token for token, words in sightings.items()}


def _normalises(tokenizer: Tokenizer) -> bool:
    """A pretokenised corpus comes normalised, so its first spellings are lost."""
    return tokenizer.normalise != "none" and not tokenizer.pretokenised
