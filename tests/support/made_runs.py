"""A prepared corpus and run folders, made without training anything."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lifesent.corpus.tables import PREPARED_SCHEMA, CorpusFolder
from lifesent.research.results.evaluate import evaluate
from lifesent.research.results.held_out import classes_in
from lifesent.research.results.pairs import EvaluationSettings
from lifesent.research.runs import PREDICTIONS_FILE, RUN_FILE, TRANSFER_FILE


def make_corpus(path, domains=("camera", "kettle", "tent"), size=200, text="review {} .", neutral=False):
    """Row r is in tenth r mod 10. A quarter are negative, and one more review a domain has no label.

    With `neutral`, a fifth of the first domain's reviews are of a third class instead.
    """
    path.mkdir(parents=True)
    corpus = CorpusFolder(path)
    rows = range(size + 1)
    texts = [text.format(row) for row in rows]
    columns = {
        "row": rows,
        "text": texts,
        "label": [int(row // 10 % 4 > 0) for row in range(size)] + [None],
        "aspect": [""] * len(rows),
        "tenth": [row % 10 for row in rows],
        "sentences": [[one.split()] for one in texts],
    }
    for domain in domains:
        is_neutral = [neutral and domain == domains[0] and row // 10 % 5 == 2 for row in rows]
        labels = [None if third else label for label, third in zip(columns["label"], is_neutral, strict=True)]
        own = columns | {"label": labels, "is_neutral": is_neutral}
        pq.write_table(pa.table(own, PREPARED_SCHEMA), corpus.file(domain))
    corpus.write_index(domains)
    return corpus


def evaluated(corpus, folders, **settings):
    """The metrics' folder, the runs by name and the corpus: what a page is drawn from."""
    runs, metrics = {folder.name: folder for folder in folders}, corpus.path.parent / "metrics"
    evaluate(runs, corpus, EvaluationSettings(resamples=100, **settings), metrics)
    return metrics, runs, corpus


def make_run(folder, corpus, method, setting, skill=1.0, *, folds=(0,), seeds=(0,), budgets=None, orders=0, **about):
    """Calibrated predictions that improve with `skill`. `budgets` maps each smaller budget to its own skill.

    With `neutral=True`, it calls its most doubtful reviews neutral.
    """
    doubt = 0.3 if about.pop("neutral", False) else 0
    folder.mkdir(parents=True)
    random = np.random.default_rng(list(folder.name.encode()))
    tables = []
    for domain in corpus.domains:
        rows, tenths, labels = classes_in(corpus, domain).dropna().to_numpy(int).T
        for budget, strength in {"all": skill, **(budgets or {})}.items():
            for seed in seeds:
                evidence = 2 * strength * (strength * np.array([-1, 1, 0])[labels] + random.normal(size=len(rows)))
                p_positive = 1 / (1 + np.exp(-evidence) / 3)
                for part, fold in (("test", tenths), ("validation", (tenths - 1) % 10)):
                    same = {"domain": domain, "seed": seed, "budget": budget, "part": part}
                    columns = {name: [value] * len(rows) for name, value in same.items()}
                    columns |= {"row": rows, "fold": fold, "label": labels, "p_positive": p_positive}
                    columns["predicted"] = np.where(np.abs(p_positive - 0.5) < doubt, 2, p_positive >= 0.5)
                    if (used := np.isin(fold, folds)).any():
                        tables.append(pa.table(columns).filter(used))
    pq.write_table(pa.concat_tables(tables), folder / PREDICTIONS_FILE)
    if orders:
        size = len(corpus.domains)
        shape = (orders, size + 1, size)
        write_transfer(folder, 60 + np.linspace(0, 20, size + 1)[:, None] + random.normal(0, 2, shape))
    defaults = {"settings": {}, "past_domains": None, "extra_text": False}
    described = {"method": method, "setting": setting, "folds": list(folds), "seeds": list(seeds), **defaults, **about}
    (folder / RUN_FILE).write_text(json.dumps(described))
    return folder


def write_transfer(folder, scores):
    """Predictions whose F1 is `scores` (orders, 1 + domains, domains), rounded. Row 0 is each domain alone."""
    rows = []
    for (order, step, position), f1 in np.ndenumerate(np.rint(scores).astype(int)):
        place = {"order": order, "step": step - 1, "domain": str(position), "position": position}
        # Of 100 negative reviews, f1 are found. As many positive ones are mistaken as negative ones are missed.
        rows += [
            {**place, "row": row, "label": row // 100, "predicted": int(f1 <= row < 100 + f1)} for row in range(200)
        ]
    pq.write_table(pa.Table.from_pylist(rows), folder / TRANSFER_FILE)
