"""A hash table over NumPy arrays, whose cost depends on the keys asked for and not on the keys held."""

import numpy as np

ABSENT = 0
"""The number of a key that is not held. Keys count from 1, so row 0 of an array can stand for all absent keys."""
HASH_BITS = 40
"""How many of a key's low bits must be a hash."""
SPREAD = np.uint64(0x9E3779B97F4A7C15)

_SLOTS_PER_KEY = 3
_KEYS_PER_BISECTION = 4
"""How many keys are put into the table in the time of one binary search."""


class KeyIndex:
    """Numbers distinct 64-bit keys in the order of their arrival, by open addressing with linear probing."""

    def __init__(self, keys: np.ndarray | None = None, slots: int = 16) -> None:
        self._keys = np.zeros(1, dtype=np.uint64)
        self._count = 0
        self._size = slots
        self._filled_slots: np.ndarray | None = None
        self._bisections_left = 0
        if keys is not None:
            self.extend(keys)
            if (keys[:-1] < keys[1:]).all():
                # A pruned model's keys are in order, which spares a few reviews the filling of the table.
                self._bisections_left = len(keys) // _KEYS_PER_BISECTION

    def __len__(self) -> int:
        return self._count

    @property
    def keys(self) -> np.ndarray:
        """The keys numbered 1, 2 and so on."""
        return self._keys[1 : self._count + 1]

    @property
    def table(self) -> tuple[np.ndarray, np.ndarray, int]:
        """For a compiled search: each slot's number, each number's key, and the bits that a home slot drops."""
        return self._slots, self._keys, self._shift

    def find(self, keys: np.ndarray) -> np.ndarray:
        """Each key's number, or ABSENT."""
        if not self._count:
            return np.full(len(keys), ABSENT, dtype=np.intp)
        if self._filled_slots is None and len(keys) < self._bisections_left:
            self._bisections_left -= len(keys)
            numbers = np.searchsorted(self.keys, keys, side="right")
            return np.where(self._keys.take(numbers) == keys, numbers, ABSENT)
        slots = self._home(keys)
        numbers = self._slots.take(slots).astype(np.intp)
        pending = np.flatnonzero((numbers != ABSENT) & (self._keys.take(numbers) != keys))
        step = 0
        while len(pending):
            step += 1
            numbers[pending] = met = self._slots.take(slots.take(pending) + step, mode="wrap")
            pending = pending.compress((met != ABSENT) & (self._keys.take(met) != keys.take(pending)))
        return numbers

    def add(self, keys: np.ndarray) -> np.ndarray:
        """The numbers of distinct `keys`, adding those that are absent."""
        numbers = self.find(keys)
        absent = numbers == ABSENT
        numbers[absent] = self.extend(keys[absent])
        return numbers

    def extend(self, keys: np.ndarray) -> np.ndarray:
        """Add distinct keys that are all absent, and give their numbers."""
        numbers = np.arange(self._count + 1, self._count + 1 + len(keys))
        self._count, self._bisections_left = self._count + len(keys), 0
        self._keys = with_room(self._keys, self._count + 1)
        self._keys[numbers] = keys
        if _SLOTS_PER_KEY * self._count > self._size:
            self._size, self._filled_slots = 1 << (_SLOTS_PER_KEY * self._count).bit_length(), None
        elif self._filled_slots is not None:
            self._place(numbers, self._filled_slots)
        return numbers

    @property
    def _shift(self) -> int:
        return 65 - self._size.bit_length()

    @property
    def _slots(self) -> np.ndarray:
        """The hash table. It is filled at the first search, since most indexes are never searched."""
        if self._filled_slots is None:
            table = np.zeros(self._size, dtype=np.int32)
            self._place(np.arange(1, self._count + 1), table)
            # Only now, so that another thread never searches half a table.
            self._filled_slots = table
        return self._filled_slots

    def _place(self, numbers: np.ndarray, table: np.ndarray) -> None:
        slots = self._home(self._keys[numbers])
        while len(numbers):
            free = table[slots] == ABSENT
            table[slots[free]] = numbers[free]
            # Of several keys that want one free slot, only one has got it.
            waiting = table[slots] != numbers
            numbers, slots = numbers[waiting], (slots[waiting] + 1) & (len(table) - 1)

    def _home(self, keys: np.ndarray) -> np.ndarray:
        # Keys that differ only in their low bits keep their order, so a sorted search reads memory from end to end.
        spread = (keys << np.uint64(64 - HASH_BITS)) + (keys >> np.uint64(HASH_BITS)) * SPREAD
        return (spread >> np.uint64(self._shift)).view(np.int64)


def with_room(array: np.ndarray, rows: int) -> np.ndarray:
    """`array` with at least `rows` rows, the new ones zero. It grows in proportion, so appending takes linear time."""
    if rows <= len(array):
        return array
    grown = np.zeros((max(rows, len(array) * 3 // 2), *array.shape[1:]), dtype=array.dtype)
    grown[: len(array)] = array
    return grown
