"""A readable table of the general and the domain-specific words."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import numpy as np

from lifesent.corpus.review import CLASS_NAMES, NEGATIVE, POSITIVE
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.knowledge.patterns import scaled_support

GENERAL_WORDS, SPECIFIC_WORDS = 40, 10
POLARITY_TITLES = {label: CLASS_NAMES[label].title() for label in (POSITIVE, NEGATIVE)}


class StrongWord(NamedTuple):
    word: str
    ratio: float
    domains: int
    """In how many domains it has this polarity."""


Sides = dict[int, list[StrongWord]]
Speller = Callable[[Collection[str]], Mapping[str, str]]


def support_needed(knowledge: KnowledgeBase) -> int:
    """In how many domains a general word has its polarity, at least."""
    return scaled_support(knowledge.min_support, len(knowledge.domains))


def spelled_words(
    knowledge: KnowledgeBase, spell: Speller, general_limit: int = GENERAL_WORDS, specific_limit: int = SPECIFIC_WORDS
) -> tuple[Sides, dict[str, Sides]]:
    """By polarity, the strongest words that pass the pattern filter, and each domain's strongest that do not.

    A general word has the geometric mean of its ratios. `spell` writes out the stems or lemmas that were counted.
    """
    names = sorted(knowledge.domains)
    votes = knowledge.votes(names)
    typical = np.exp(np.mean([np.log(knowledge.own_ratios(name)) for name in names], axis=0))
    general = _strongest(knowledge, typical * (votes >= support_needed(knowledge)), votes, general_limit)
    specific = {
        name: _strongest(knowledge, knowledge.own_ratios(name) * ~knowledge.general(name), votes, specific_limit)
        for name in names
    }
    spelling = spell({one.word for sides in (general, *specific.values()) for words in sides.values() for one in words})

    def spelled(sides: Sides) -> Sides:
        return {side: [one._replace(word=spelling[one.word]) for one in words] for side, words in sides.items()}

    return spelled(general), {domain: spelled(sides) for domain, sides in specific.items()}


def word_table(knowledge: KnowledgeBase, spell: Speller) -> str:
    """The general words and the domain-specific words, as Markdown."""
    general, specific = spelled_words(knowledge, spell)
    shared = f"at least {support_needed(knowledge)} of the {len(knowledge.domains)} domains"
    lines = ["# Knowledge base", "", "## General words", "", f"These have one polarity in {shared}.", ""]
    lines += ["| Polarity | Word | Domains | Ratio (geometric mean) |", "|---|---|--:|--:|"]
    for polarity, words in general.items():
        title = POLARITY_TITLES[polarity]
        lines += [f"| {title} | {_escape(word)} | {domains} | {ratio:.1f} |" for word, ratio, domains in words]
    lines += ["", "## Domain-specific words", ""]
    lines += ["These have a polarity in one domain, with the ratio shown, that too few of the others share.", ""]
    lines += ["| Domain | Positive | Negative |", "|---|---|---|"]
    for name, sides in specific.items():
        cells = (", ".join(f"{_escape(one.word)} ({one.ratio:.1f})" for one in words) for words in sides.values())
        lines.append(f"| {_escape(name)} | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def _strongest(knowledge: KnowledgeBase, ratios: np.ndarray, votes: np.ndarray, limit: int) -> Sides:
    strongest = {}
    for polarity in POLARITY_TITLES:
        ranked = np.argsort(-ratios[:, polarity], kind="stable")[:limit]
        ids = ranked[ratios[ranked, polarity] > 1].tolist()
        words = knowledge.vocabulary.words_of(ids)
        strongest[polarity] = list(map(StrongWord, words, ratios[ids, polarity], votes[ids, polarity]))
    return strongest


def _escape(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&!~$]", r"\\\g<0>", " ".join(text.split()))
