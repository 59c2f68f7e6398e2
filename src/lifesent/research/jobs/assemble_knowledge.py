"""Join the domains' parameters and the mined patterns into one knowledge base a fold."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from lifesent.corpus.review import CLASS_NAMES
from lifesent.knowledge.knowledge_base import MinedWords
from lifesent.knowledge.word_table import word_table
from lifesent.research.build_layout import BuildLayout
from lifesent.research.jobs.fit_bayes import load_counts
from lifesent.research.spelling import usual_spellings
from lifesent.text.tokenizer import Tokenizer


def assemble_knowledge(layout: BuildLayout, folds: Sequence[int], tokenizer: Tokenizer) -> None:
    for fold in folds:
        spell = partial(usual_spellings, layout.prepared, tokenizer, test_tenth=fold)
        counts = load_counts(layout, fold)
        found = json.loads(layout.patterns(fold).read_text(encoding="utf-8"))
        mined = {
            target: MinedWords(counts.past_of(target), [_words(patterns[name]) for name in CLASS_NAMES])
            for target, patterns in found["targets"].items()
        }
        knowledge = replace(counts, min_support=found["min_support"], min_ratio=found["min_ratio"], mined=mined)
        knowledge.save(layout.knowledge(fold))
        (layout.knowledge(fold) / "words.md").write_text(word_table(knowledge, spell), encoding="utf-8")


def _words(patterns: dict[str, int]) -> list[str]:
    return sorted({word for pattern in patterns for word in pattern.split(" ")})
