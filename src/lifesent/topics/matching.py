"""Topics, and which of them a text mentions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, count, filterfalse
from typing import Any, Literal, NamedTuple

from lifesent.topics.clauses import words_of
from lifesent.topics.english import DETERMINERS, singular, verb_forms

UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
"""Scripts that put no space between words."""


Side = Literal["complaint", "praise"]


class Topic(NamedTuple):
    """Something that one could fix or keep."""

    name: str
    words: tuple[str, ...]
    """Words and phrases, any of which shows it. A phrase in [brackets] must stand as it is written."""
    subject: str = ""
    """What rolls it up with others: "driver" for "drivers cancel"."""
    exclusions: tuple[str, ...] = ()
    """A clause with one of these words or phrases is not about it."""
    examples: tuple[str, ...] = ()
    """What a clause about it may say. With any, an encoder also finds the topic by meaning."""
    side: Side | None = None
    """The only one on which it counts, as nobody praises "rude staff". None for both."""


def topic_from_json(values: Sequence[Any]) -> Topic:
    """A topic that JSON has made a list of lists."""
    fields: list[Any] = [tuple(value) if isinstance(value, list) else value for value in values]
    return Topic(*fields)


class Matcher:
    """Finds phrases as they stand, in any regular inflection. Its time does not grow with the number of topics."""

    def __init__(self, topics: Sequence[Topic]) -> None:
        self._unspaced: list[tuple[str, int]] = []
        self._by_first_word: dict[str, list[tuple[list[set[str]], int]]] = defaultdict(list)
        phrases = [(phrase, place) for place, topic in enumerate(topics) for phrase in topic.words]
        # The longest phrase wins, and of equals the longer word: "shipping" before an inflection of "ship".
        for phrase, place in sorted(phrases, key=lambda entry: (-len(keys_of(words_of(entry[0]))), -len(entry[0]))):
            if UNSPACED.search(phrase):
                self._unspaced.append((phrase.casefold().strip("[]"), place))
            elif forms := [{key, *verb_forms(key)} for key in keys_of(words_of(phrase))]:
                for form in forms[0]:
                    self._by_first_word[form].append((forms[1:], place))

    def mentions(self, text: str, keys: list[str] | None = None) -> list[int]:
        """Places in `topics`, once for each mention. Several matchers can share the text's `keys`."""
        found = list(self._spaced_mentions(keys or keys_of(words_of(text))))
        return found + [place for phrase, place in self._unspaced if phrase in text.casefold()]

    def may_begin_with(self, word: str) -> bool:
        """Whether some phrase does. In a script without spaces, one may begin within any word."""
        return bool(self._unspaced) or singular(word) in self._by_first_word

    def _spaced_mentions(self, keys: list[str]) -> Iterator[int]:
        free_from = 0
        for start in compress(count(), map(self._by_first_word.__contains__, keys)):
            for rest, place in self._by_first_word[keys[start]] if start >= free_from else ():
                following = keys[start + 1 : start + 1 + len(rest)]
                if len(following) == len(rest) and all(map(set.__contains__, rest, following)):
                    free_from = start + 1 + len(rest)
                    yield place
                    break


def keys_of(words: Sequence[str]) -> list[str]:
    """Words to match by, without determiners, so that "delete account" is found in "delete my account"."""
    return list(map(singular, filterfalse(DETERMINERS.__contains__, words)))


def can_match(phrase: str) -> bool:
    """Whether a phrase has anything to look for."""
    return bool(keys_of(words_of(phrase)))
