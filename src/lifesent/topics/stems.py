"""A clause as the stems of its telling words, so that "drivers cancel" is found in "the driver cancelled"."""

import re
from collections.abc import Sequence
from functools import lru_cache

from lifesent.topics.english import PHRASAL_VERBS, is_function_word, singular, word_set

NOT = "not "
"""Before a stem that is denied: "can't send", "unable to send" and "never sent" are all "not send"."""
TOO = "too "
"""Before a stem of which there is too much: "too small" is a fault where "small" is none."""
_DENIALS = word_set("not no never cannot cant dont didnt doesnt isnt wasnt wont couldnt wouldnt unable nothing")
_BEFORE_WHAT_IS_DENIED = word_set("able let allow get got gets actually properly")
_DENIAL_REACHES = 4
_IRREGULAR = dict(
    pair.split(">")
    for pair in word_set("""
    took>take taken>take paid>pay sent>send broke>break broken>break froze>freeze fell>fall ran>run
    came>come went>go gave>give given>give got>get made>make lost>lose forgot>forget forgotten>forget stole>steal
    stolen>steal shrank>shrink shrunk>shrink tore>tear torn>tear wore>wear worn>wear heard>hear kept>keep hung>hang
    sold>sell spent>spend threw>throw thrown>throw saw>see seen>see felt>feel told>tell said>say found>find""")
)
_ENDING = re.compile(r"(?<=\w{3})(?:(?<!e)ed|ing)$|(?<=\w{5})(?:ation|ment)$")
_DOUBLED = re.compile(r"(?<=\w\w)([bdglmnpt])\1$")


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The same for all forms of a word, and often no word itself."""
    word = _ENDING.sub("", singular(_IRREGULAR.get(word, word)))
    word = _DOUBLED.sub(r"\1", word.removesuffix("e") if len(word) > 3 else word)
    return f"{word[:-1]}i" if len(word) > 3 and word.endswith("y") else word


def stems_at(words: Sequence[str]) -> list[tuple[int, str]]:
    """Each telling word's place and stem. A denied one comes a second time, with NOT and the denial's place."""
    found: list[tuple[int, str]] = []
    denied_at = None
    for place, word in enumerate(words):
        if (key := _telling_stem(word)) is None:
            denied_at = place if word in _DENIALS or word.endswith("n't") else denied_at
            continue
        if place + 1 < len(words):
            key = _PHRASAL.get((key, words[place + 1]), key)
        found.append((place, key))
        if place and words[place - 1] == "too":
            found.append((place - 1, TOO + key))
        if denied_at is not None and word not in _BEFORE_WHAT_IS_DENIED:
            if place - denied_at <= _DENIAL_REACHES:
                found.append((denied_at, NOT + key))
            denied_at = None
    return found


def wanted_stems(words: Sequence[str]) -> frozenset[str]:
    """What a clause must have, to hold these words in any order."""
    found = {key for _, key in stems_at(words)}
    return frozenset(key for key in found if found.isdisjoint((NOT + key, TOO + key)))


def unmarked(key: str) -> str:
    """A stem without its NOT or TOO."""
    return key.rpartition(" ")[2]


def mark_of(key: str) -> str:
    """A stem's "not" or "too", if it has one."""
    return key.rpartition(" ")[0]


def bare_stems(key: str) -> set[str]:
    """Those of the single words that can give a stem: "not login" comes from "login" or from "log"."""
    bare = unmarked(key)
    return {bare, *(verb for (verb, _), joined in _PHRASAL.items() if joined == bare)}


@lru_cache(maxsize=1 << 16)
def _telling_stem(word: str) -> str | None:
    return None if is_function_word(word) or word in _DENIALS else stem(word)


_PHRASAL = {(stem(verb), after): stem(verb + after) for verb, after in map(str.split, PHRASAL_VERBS)}
