"""Build the table that tells English from other languages. It needs `pip install wordfreq==3.1.1`."""

import unicodedata
from collections import Counter

import numpy as np

from lifesent.text.hashed_tokens import ALIASES, tokenise
from lifesent.text.language import foreign

LARGE_LANGUAGES = ("de", "es", "fr", "id", "it", "pt")
OTHER_LANGUAGES = "ca cs da fi fil hu is lt lv ms nb nl pl ro sh sk sl sv tr vi".split()  # noqa: SIM905
"""With the large ones, all that wordfreq has in Latin letters."""
LARGE_WEIGHT = 5
ENGLISH_WORDS, FOREIGN_WORDS = 30_000, 80_000
SMOOTHING = 3e-7
"""Added to both frequencies, so that a rare word says little."""
BORROWING = 0.002
"""The share of an English review's words that are foreign, such as dishes and names. It bounds what one word can do."""


def frequencies(language: str) -> Counter[str]:
    """Of words in Latin letters. Reviewers often leave accents out, so the bare spelling shares a word's frequency."""
    import wordfreq

    found: Counter[str] = Counter()
    for word, frequency in wordfreq.get_frequency_dict(language, "small").items():
        bare = "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))
        if word.isalpha() and all(unicodedata.name(letter, "").startswith("LATIN") for letter in bare):
            found.update({word: frequency / 2})
            found.update({bare: frequency / 2})
    return found


def foreign_frequencies() -> tuple[Counter[str], Counter[str]]:
    """Each word's frequency in a mixture of all the languages, and its highest in that or in a large language.

    The mixture alone would count "hotel" and "normal" as English, since it dilutes each language that shares them.
    """
    weights = dict.fromkeys(LARGE_LANGUAGES, LARGE_WEIGHT) | dict.fromkeys(OTHER_LANGUAGES, 1)
    mixed: Counter[str] = Counter()
    highest: Counter[str] = Counter()
    for language, weight in weights.items():
        own, share = frequencies(language), weight / sum(weights.values())
        mixed.update({word: share * frequency for word, frequency in own.items()})
        if language in LARGE_LANGUAGES:
            highest |= own
    return mixed, highest | mixed


def build(english: Counter[str], mixed: Counter[str], highest: Counter[str]) -> np.ndarray:
    words = [word for word, _ in english.most_common(ENGLISH_WORDS) + mixed.most_common(FOREIGN_WORDS)]
    words = [word for word in words if word not in ALIASES]
    in_english, in_other = (np.array([counts[word] for word in words]) for counts in (english, highest))
    log_ratios = np.log((in_other + SMOOTHING) / (in_english + BORROWING * in_other + SMOOTHING))
    # Single letters are the ends of "it's" and "I'm", initials and sizes.
    log_ratios[[len(word) == 1 for word in words]] = 0
    tokens = tokenise(words)
    is_whole = np.bincount(tokens.text)[tokens.text] == 1
    return foreign.pack(tokens.hashes[is_whole], log_ratios[tokens.text[is_whole]])


if __name__ == "__main__":
    np.save(foreign.TABLE, build(frequencies("en"), *foreign_frequencies()))
