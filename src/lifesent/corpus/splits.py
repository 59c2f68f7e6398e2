"""Seeded, stratified tenths, and the folds that rotate through them."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Literal

import numpy as np

TENTHS = 10
UNUSED = -1
"""The tenth of a review that no fold uses: a copy of a text in the publishers' test set."""
Part = Literal["train", "validation", "test"]


def text_key(text: str) -> int:
    """One number for all texts that differ only in case and spacing."""
    return _hash(" ".join(text.casefold().split()))


def tenths_in(part: Part, fold: int) -> list[int]:
    """The tenths in one part of a fold. Fold f tests on tenth f, validates on the next and trains on the rest."""
    held_out = {"test": fold, "validation": (fold + 1) % TENTHS}
    if part == "train":
        return [tenth for tenth in range(TENTHS) if tenth not in held_out.values()]
    return [held_out[part]]


def assign_tenths(
    keys: Sequence[int],
    labels: Sequence[int | None],
    seed: int,
    shared: Collection[int] = (),
    choices: Sequence[int] = range(TENTHS),
) -> np.ndarray:
    """Deal one domain's reviews into the tenths in `choices`, evenly for each label, keeping equal texts together.

    `keys` holds each review's `text_key`. A text in `shared` also occurs in another domain. Its tenth comes from the
    text itself, so all domains agree on it without looking at each other's splits. Other texts are shuffled by
    position, so rewording a review moves none.
    """
    groups: dict[int, list[int]] = defaultdict(list)
    for index, key in enumerate(keys):
        groups[key].append(index)
    draw = np.random.default_rng(seed).random(len(keys))
    tenths = np.empty(len(keys), dtype=np.int8)
    filled: dict[int | None, Counter[int]] = defaultdict(Counter)
    sizes: Counter[int] = Counter()
    # Fixed and large groups go first, so that single reviews can even out the rest.
    for key in sorted(groups, key=lambda key: (key not in shared, -len(groups[key]), draw[groups[key][0]])):
        members = groups[key]
        if key in shared:
            tenth = choices[_hash(f"{seed} {key}") % len(choices)]
        else:
            same_label = filled[labels[members[0]]]
            tenth = min(choices, key=lambda tenth: (same_label[tenth], sizes[tenth]))
        tenths[members] = tenth
        for index in members:
            filled[labels[index]][tenth] += 1
            sizes[tenth] += labels[index] is not None
    return tenths


def assign_around_test(
    keys: Sequence[int],
    labels: Sequence[int | None],
    is_test: Sequence[bool],
    seed: int,
    shared: Collection[int],
    test_keys: Collection[int],
) -> np.ndarray:
    """For a corpus with a published test set: that set is tenth 0, and the other reviews fill the other nine.

    `test_keys` holds the test texts of every domain.
    """
    tenths = np.where(is_test, 0, UNUSED).astype(np.int8)
    free = [index for index, key in enumerate(keys) if key not in test_keys]
    tenths[free] = assign_tenths([keys[i] for i in free], [labels[i] for i in free], seed, shared, range(1, TENTHS))
    return tenths


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest(), signed=True)
