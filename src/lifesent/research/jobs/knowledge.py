"""The three stages that build each fold's knowledge base: count, mine and assemble."""

import json
import logging
import shutil
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from lifesent.compute.parallel import ComputeSettings, run_jobs
from lifesent.corpus.review import CLASS_NAMES
from lifesent.corpus.tables import CorpusFolder
from lifesent.knowledge.counting import count_folds
from lifesent.knowledge.counts import BayesSettings
from lifesent.knowledge.knowledge_base import KnowledgeBase, MinedWords
from lifesent.knowledge.patterns import PatternSettings, mine
from lifesent.knowledge.word_table import word_table
from lifesent.research.build_layout import BuildLayout
from lifesent.research.spelling import usual_spellings
from lifesent.storage.atomic import write_json
from lifesent.storage.cache import filling, open_memo
from lifesent.storage.checksums import hash_code, hash_path
from lifesent.text.tokenizer import Tokenizer

logger = logging.getLogger(__name__)


def fit_bayes(layout: BuildLayout, folds: Sequence[int], settings: BayesSettings, compute: ComputeSettings) -> None:
    """Fit each domain's naive Bayes parameters, for every fold."""
    corpus = layout.prepared
    with open_memo("bayes") as memo:
        entries = {
            domain: memo.entry(
                domain, hash_path(corpus.file(domain)), folds, settings.model_dump(), hash_code(__name__)
            )
            for domain in corpus.domains
        }
        jobs = [partial(_fit, corpus, name, folds, settings, to) for name, to in entries.items() if not to.exists()]
        run_jobs(jobs, compute, "fit_bayes", small=corpus.is_small)
        logger.info("Domains: %d computed, %d reused", len(jobs), len(entries) - len(jobs))
        for domain, entry in entries.items():
            shutil.copytree(entry, layout.bayes(domain), dirs_exist_ok=True)


def _load_counts(layout: BuildLayout, fold: int) -> KnowledgeBase:
    """All domains' parameters, before any pattern is mined."""
    parts = [KnowledgeBase.load(layout.counts(fold, domain)) for domain in layout.prepared.domains]
    return KnowledgeBase({name: counts for part in parts for name, counts in part.domains.items()}, parts[0].bayes)


def _fit(corpus: CorpusFolder, domain: str, folds: Sequence[int], settings: BayesSettings, entry: Path) -> None:
    with filling(entry) as folder:
        for fold, counts in count_folds(corpus, domain, folds, settings.min_count).items():
            KnowledgeBase({domain: counts}, settings).save(folder / f"fold-{fold}")


def mine_patterns(layout: BuildLayout, folds: Sequence[int], settings: PatternSettings) -> None:
    """Writes, for each target, each polarity's patterns as space-separated words with their support."""
    for fold in folds:
        knowledge = _load_counts(layout, fold).with_min_ratio(settings.min_ratio)
        words = knowledge.vocabulary.words
        polarities = np.stack([knowledge.polarities(domain)[1:] for domain in knowledge.domains])
        targets = {}
        for index, target in enumerate(knowledge.domains):
            past = np.delete(polarities, index, axis=0)
            targets[target] = {
                name: {" ".join(pattern): support for pattern, support in mine(past[:, :, polarity], words, settings)}
                for polarity, name in enumerate(CLASS_NAMES)
            }
        found = {"min_support": settings.min_support, "min_ratio": settings.min_ratio, "targets": targets}
        write_json(layout.patterns(fold), found)


def assemble_knowledge(layout: BuildLayout, folds: Sequence[int], tokenizer: Tokenizer) -> None:
    """Join the domains' parameters and the mined patterns."""
    for fold in folds:
        spell = partial(usual_spellings, layout.prepared, tokenizer, test_tenth=fold)
        counts = _load_counts(layout, fold)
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
