"""A seeded, uniform sample of a stream."""

import random
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Reservoir(Generic[Item]):
    """At most `size` of the items that it is offered."""

    def __init__(self, size: int) -> None:
        self.items: list[Item] = []
        self._size, self._seen, self._random = size, 0, random.Random(0)

    def add(self, item: Item) -> None:
        """Offer an item, which may take the place of an earlier one."""
        self._seen += 1
        if len(self.items) < self._size:
            self.items.append(item)
        elif (place := self._random.randrange(self._seen)) < self._size:
            self.items[place] = item
