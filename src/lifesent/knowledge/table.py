"""A readable table of the general and the domain-specific words."""

import re

import numpy as np

from lifesent.corpus.review import NEGATIVE, POSITIVE
from lifesent.knowledge.base import KnowledgeBase
from lifesent.knowledge.patterns import scaled_support

GENERAL_WORDS, SPECIFIC_WORDS = 40, 10
_POLARITIES = {POSITIVE: "Positive", NEGATIVE: "Negative"}


def word_table(knowledge: KnowledgeBase) -> str:
    """Markdown: the strongest words that pass the pattern filter, and each domain's strongest that do not."""
    names = sorted(knowledge.domains)
    own = {name: knowledge.ratios_of(knowledge.counts(name), absent=1.0) for name in names}
    votes = knowledge.votes(names)
    support = scaled_support(knowledge.min_support, len(names))
    typical = np.exp(np.mean([np.log(table) for table in own.values()], axis=0))
    lines = ["# Knowledge base", "", "## General words", ""]
    lines += [f"These have one polarity in at least {support} of the {len(names)} domains.", ""]
    lines += ["| Polarity | Word | Domains | Ratio (geometric mean) |", "|---|---|--:|--:|"]
    for polarity, heading in _POLARITIES.items():
        for index in _strongest(typical[:, polarity] * (votes[:, polarity] >= support), GENERAL_WORDS):
            word = _escape(knowledge.vocabulary.words_of([index])[0])
            lines.append(f"| {heading} | {word} | {votes[index, polarity]} | {typical[index, polarity]:.1f} |")
    lines += ["", "## Domain-specific words", ""]
    lines += ["These have a polarity in one domain, with the ratio shown, that too few of the others share.", ""]
    lines += ["| Domain | Positive | Negative |", "|---|---|---|"]
    for name in names:
        specific = own[name] * ~knowledge.general(name)
        cells = [_escape(name)]
        for polarity in _POLARITIES:
            ids = _strongest(specific[:, polarity], SPECIFIC_WORDS)
            pairs = zip(knowledge.vocabulary.words_of(ids), specific[ids, polarity], strict=True)
            cells.append(", ".join(f"{_escape(word)} ({ratio:.1f})" for word, ratio in pairs))
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def _strongest(ratios: np.ndarray, limit: int) -> list[int]:
    return [index for index in np.argsort(-ratios, kind="stable")[:limit].tolist() if ratios[index] > 1]


def _escape(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&!~$]", r"\\\g<0>", " ".join(text.split()))
