"""Fit each domain's naive Bayes parameters, for every fold."""

import logging
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from lifesent.compute.parallel import ComputeSettings, run_jobs
from lifesent.corpus.tables import CorpusFolder
from lifesent.knowledge.counting import count_folds
from lifesent.knowledge.counts import BayesSettings
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.research.build_layout import BuildLayout
from lifesent.storage.checksums import hash_code, hash_path
from lifesent.storage.memo import filling, open_memo

logger = logging.getLogger(__name__)


def fit_bayes(layout: BuildLayout, folds: Sequence[int], settings: BayesSettings, compute: ComputeSettings) -> None:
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


def load_counts(layout: BuildLayout, fold: int) -> KnowledgeBase:
    """All domains' parameters, before any pattern is mined."""
    parts = [KnowledgeBase.load(layout.counts(fold, domain)) for domain in layout.prepared.domains]
    return KnowledgeBase({name: counts for part in parts for name, counts in part.domains.items()}, parts[0].bayes)


def _fit(corpus: CorpusFolder, domain: str, folds: Sequence[int], settings: BayesSettings, entry: Path) -> None:
    with filling(entry) as folder:
        for fold, counts in count_folds(corpus, domain, folds, settings.min_count).items():
            KnowledgeBase({domain: counts}, settings).save(folder / f"fold-{fold}")
