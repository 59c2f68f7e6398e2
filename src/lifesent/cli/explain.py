"""Show which words decided a review. For a file, also the phrases that drive complaints in each domain.

examples:
  lifesent explain "Not bad at all."
  lifesent explain reviews.csv -o why.html
  lifesent explain reviews.csv --model my-model --domain-column product --limit 5
"""

import heapq
import os
import re
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.complaints import Sample, complaint_phrases
from lifesent.cli.parts.console import counted, progress, show_json, tell, warn
from lifesent.cli.parts.destination import STANDARD_OUTPUT, is_same_file, writing
from lifesent.cli.parts.display import Complaints, Explained, page, show_explanations
from lifesent.cli.parts.scoring import Scorer, Verdict
from lifesent.corpus.readers.cleaning import clean_text
from lifesent.corpus.readers.reviews import Record, ReviewFile
from lifesent.errors import LifesentError
from lifesent.methods.linear.lifelong.method import LifelongLinear
from lifesent.reasons import MAX_CHARACTERS, can_explain, explain_text

SAMPLED, SAMPLED_SLOWLY = 500, 50
"""How many of a domain's negative reviews give its phrases: with lifelong-linear, and with any other model."""
_FILE_NAME = re.compile(r"(?i).*\w\.(csv|tsv|txt|xlsx?|jsonl?|ndjson|parquet|gz|bz2|xz|zip)|[.~]{0,2}/\S+|\S+/")


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_file(parser, "TEXT|FILE", "one review in quotes, a file or folder of reviews")
    shared.add_scoring(parser)
    parser.add_argument("-o", "--output", "--html", type=Path, metavar="PAGE", help="write an HTML page")
    parser.add_argument(
        "--limit",
        type=shared.count,
        default=20,
        metavar="N",
        help="show a file's N most negative reviews (default: 20)",
    )
    shared.add_json(parser)


def run(arguments: Namespace) -> None:
    source, target = arguments.file, arguments.output
    if target and is_same_file(target, source):
        raise LifesentError(f"The page would replace {source}. Give `-o` another name.")
    # Path.exists raises on a text that is too long to be a name.
    if source == "-" or os.path.exists(source) or _FILE_NAME.fullmatch(source):  # noqa: PTH110
        with shared.open_file(arguments, "ignored") as file:
            reviews, domains = _explain_file(file, Scorer.chosen(arguments, file), arguments.limit)
    else:
        reviews, domains = [_explain_typed(source, Scorer.chosen(arguments))], []

    if target:
        with writing(target) as stream:
            stream.write(page(reviews, domains).encode())
        if target == STANDARD_OUTPUT:
            return
        tell(f"Wrote {target}.")
    if arguments.json:
        complaints = [one._asdict() | {"phrases": [phrase._asdict() for phrase in one.phrases]} for one in domains]
        show_json({"reviews": [_as_json(review) for review in reviews], "complaints": complaints})
    elif not target:
        show_explanations(reviews, domains)


def _explain_typed(text: str, scorer: Scorer) -> Explained:
    record = Record(1, clean_text(text), None, "unrated", None, {})
    if not record.text:
        raise LifesentError("There is no text to explain. Give a review in quotes, or a file.")
    return _explained("", record, scorer.verdicts([record])[0], scorer)


def _explain_file(file: ReviewFile, scorer: Scorer, limit: int) -> tuple[list[Explained], list[Complaints]]:
    model, too_long = scorer.model, 0
    totals: Counter[str] = Counter()
    negatives: Counter[str] = Counter()
    samples: dict[str, Sample] = defaultdict(
        lambda: Sample(SAMPLED if isinstance(model, LifelongLinear) else SAMPLED_SLOWLY)
    )
    worst: list[tuple[Record, Verdict]] = []
    for batch in scorer.batches(file):
        candidates = {(scorer.domain_of(record), record.text): (record, verdict) for record, verdict in worst}
        for record, verdict in zip(*batch, strict=True):
            if record.text:
                domain, negative = scorer.domain_of(record), verdict.sentiment == "negative"
                totals[domain] += 1
                negatives[domain] += negative
                if not can_explain(model, record.text):
                    too_long += 1
                    continue
                candidates.setdefault((domain, record.text), (record, verdict))
                if negative:
                    samples[domain].add(record.text)
        worst = heapq.nsmallest(limit, candidates.values(), key=lambda pair: pair[1].p_positive or 0)
    if too_long:
        warn(f"{counted(too_long, 'review')} not explained: this model's limit is {MAX_CHARACTERS:,} characters.")
    if not totals:
        raise LifesentError(f"{file.name} has no text to explain. `lifesent inspect` shows how it is read.")

    domains = []
    for name in progress(sorted(totals), "Explaining", "domains"):
        phrases = complaint_phrases(
            (text, explain_text(model, text, name)) for text in dict.fromkeys(samples[name].texts)
        )
        domains.append(Complaints(name, totals[name], negatives[name], phrases))
    unit = file.layout.row_unit
    return [_explained(f"{unit} {record.row}", record, verdict, scorer) for record, verdict in worst], domains


def _explained(place: str, record: Record, verdict: Verdict, scorer: Scorer) -> Explained:
    domain = scorer.domain_of(record)
    return Explained(place, domain, record.text, verdict, explain_text(scorer.model, record.text, domain))


def _as_json(review: Explained) -> dict[str, Any]:
    where = {"place": review.place, "domain": review.domain, "text": review.text}
    spans = [span._asdict() for span in review.explanation.spans]
    return {**where, **review.verdict._asdict(), "base": review.explanation.base, "spans": spans}
