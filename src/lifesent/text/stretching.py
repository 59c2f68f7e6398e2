"""Letters that are stretched for emphasis, as in "greaaat" and "sooo gooood".

English has no word with a letter three times in a row, so shortening only such runs respells no real word.
"""

import numpy as np

DOUBLES = "good food cool poor ally ell. all. ill. too. orri erri etty weet appy ummy"
"""Where a stretched letter stands for two, with the letter on each side. A full stop is the end of the word."""
_EDGE = ord(".")
_LOWER_CASE_BIT = 0x20


def surplus_letters(points: np.ndarray) -> np.ndarray:
    """The places of the letters to leave out, ascending. The code points must start and end with a space."""
    lower = points | _LOWER_CASE_BIT
    repeats = lower[1:] == lower[:-1]
    thirds = np.flatnonzero(repeats[1:] & repeats[:-1]) + 2
    thirds = thirds[_is_letter(lower[thirds])]
    if not len(thirds):
        return thirds
    starts_run = np.diff(thirds, prepend=0) > 1
    first, last = thirds[starts_run] - 2, thirds[np.roll(starts_run, -1)]

    around = lower[np.column_stack([first - 1, first, last, last + 1])]
    around[~_is_letter(around)] = _EDGE
    is_double = np.isin(around.astype(np.uint8).view("S4")[:, 0], DOUBLES.encode().split())
    # A run that is a whole word, such as AAA or III, is a name.
    in_word = (around[:, 0] != _EDGE) | (around[:, -1] != _EDGE)
    seconds = first[in_word & ~is_double] + 1
    return np.sort(np.concatenate([seconds, thirds[in_word[np.cumsum(starts_run) - 1]]]))


def _is_letter(lower: np.ndarray) -> np.ndarray:
    return (lower >= ord("a")) & (lower <= ord("z"))
