"""Random bags of made-up words, for checking arithmetic."""

from string import ascii_lowercase

import numpy as np

from lifesent.corpus.review import Review


def word_soup(domain, seed, size=60):
    """Reviews, a third negative, in which early letters lean positive. Each seed leaves out some words."""
    random = np.random.default_rng(seed)
    letters = np.sort(random.choice(26, 20, replace=False))
    leaning = (letters - 12.5) / 14 + random.normal(0, 0.4, len(letters))
    reviews = []
    for row in range(size):
        label = int(row % 3 > 0)
        chances = np.exp(-leaning if label else leaning)
        drawn = random.choice(letters, random.integers(1, 10), p=chances / chances.sum())
        words = ["w" + ascii_lowercase[letter] for letter in drawn]
        reviews.append(Review(domain, row, " ".join(words), [words], label))
    return reviews
