"""Give each row of FILE back, in order, with three more columns: sentiment, p_positive and note.

examples:
  lifesent predict reviews.csv -o labelled.xlsx
  lifesent predict reviews.csv --model my-model --domain blenders
  lifesent predict reviews.csv --by product
  lifesent predict reviews.csv --to-label 20 -o to-label.csv
  echo "Broke in a week." | lifesent predict - --json
"""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path

from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import counted, show_json, show_table, tell, warn
from lifesent.cli.parts.destination import STANDARD_OUTPUT, is_same_file, writing
from lifesent.cli.parts.groups import Groups
from lifesent.cli.parts.scoring import EMPTY, UNKNOWN_WORDS, UNSURE, Batch, Scorer
from lifesent.cli.parts.shortlist import shortlist
from lifesent.cli.parts.writers import BINARY_FORMATS, WRITERS, Output, Row, format_of
from lifesent.corpus.readers.reviews import ReviewFile
from lifesent.errors import LifesentError

TOTALS = ("rows", "positive", "negative", UNSURE, UNKNOWN_WORDS, EMPTY)


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_file(parser)
    shared.add_scoring(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="write the rows here, not to standard output")
    parser.add_argument(
        "--output-format", choices=WRITERS, metavar="NAME", help=f"{', '.join(WRITERS)} (default: OUT's suffix, or csv)"
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--by", metavar="COLUMN", help="print the negative share for each value, or month, in place of the rows"
    )
    instead.add_argument(
        "--to-label", type=shared.count, metavar="N", help="give only the N rows most worth labelling next"
    )
    parser.add_argument("--json", action="store_true", help="print JSON: the summary with -o or --by, or else the rows")


def run(arguments: Namespace) -> None:
    target = arguments.output or STANDARD_OUTPUT
    rows_shown = target == STANDARD_OUTPUT and not arguments.by
    kind = arguments.output_format or ("jsonl" if arguments.json and rows_shown else format_of(target))
    if rows_shown and kind in BINARY_FORMATS and sys.stdout.isatty():
        raise LifesentError(f"{kind} cannot be shown in a terminal. Name a file with `-o OUT`.")

    totals: Counter[str] = Counter()
    with shared.open_file(arguments, "ignored") as file:
        if is_same_file(target, arguments.file):
            _check_replaceable(file, arguments)
        scorer = Scorer.chosen(arguments, file)
        groups = Groups(file, arguments.by) if arguments.by else None
        batches = scorer.batches(file)
        if arguments.to_label:
            batches = iter([shortlist(batches, scorer, arguments.to_label)])
        batches = _tallied(batches, totals, groups)
        if groups and target == STANDARD_OUTPUT:
            for _ in batches:
                pass
        else:
            with writing(target) as stream:
                WRITERS[kind](stream, _output(file, batches, to_label=bool(arguments.to_label)))
                # Windows cannot replace a file that is open.
                file.close()
                stream.flush()

    _remark(totals, to_label=bool(arguments.to_label))
    if arguments.json and not rows_shown:
        summary = {name.replace(" ", "_"): totals[name] for name in TOTALS} | {"threshold": scorer.threshold}
        show_json(summary | ({"by": groups.column, "groups": groups.summary()} if groups else {}))
    elif groups:
        rows = [list(group.values()) for group in groups.summary()]
        show_table([(groups.column, "reviews", "negative", "negative %"), *rows])


def _check_replaceable(file: ReviewFile, arguments: Namespace) -> None:
    if arguments.to_label or file.layout.format == "xlsx" or arguments.records_key or file.layout.format == "json":
        lost = "its other rows" if arguments.to_label else "whatever it holds beside the rows of reviews"
        raise LifesentError(f"Writing over {file.name} would lose {lost}. Give `-o` another name.")


def _tallied(batches: Iterable[Batch], totals: Counter[str], groups: Groups | None) -> Iterator[Batch]:
    for batch in batches:
        totals["rows"] += len(batch.verdicts)
        totals.update(verdict.sentiment for verdict in batch.verdicts if verdict.sentiment)
        totals.update(verdict.note for verdict in batch.verdicts)
        if groups:
            groups.add(batch)
        yield batch


def _output(file: ReviewFile, batches: Iterable[Batch], *, to_label: bool) -> Output:
    # Rows to label get a blank column for that, and no guess that `learn` could take for a label.
    first, p_positive, note = (
        _free_name(name, file) for name in ("label" if to_label else "sentiment", "p_positive", "note")
    )
    if to_label and first != "label":
        tell(f"To learn from it, give `--label-column {first}`.")

    def rows() -> Iterator[Row]:
        for batch in batches:
            for record, verdict in zip(*batch, strict=True):
                added = {first: None if to_label else verdict.sentiment, p_positive: verdict.p_positive}
                yield {**record.fields, **added, note: verdict.note}

    return Output(file, {first: str, p_positive: float, note: str}, rows())


def _free_name(wanted: str, file: ReviewFile) -> str:
    taken = {name.strip().casefold() for name in file.columns}
    candidates = chain([wanted, f"lifesent_{wanted}"], (f"lifesent_{wanted}_{copy}" for copy in count(2)))
    name = next(candidate for candidate in candidates if candidate not in taken)
    if name != wanted:
        tell(f"{file.name} has its own {wanted!r}, so the new column is {name!r}.")
    return name


def _remark(totals: Counter[str], *, to_label: bool) -> None:
    rows = counted(totals["rows"], "row")
    if to_label:
        tell(
            f"{rows} to label. Write positive or negative in the blank column, then give the file to `lifesent learn`."
        )
    else:
        found = ", ".join(f"{totals[name]:,} {name}" for name in ("positive", "negative", EMPTY) if totals[name])
        noted = ", ".join(f"{totals[name]:,} {name}" for name in (UNSURE, UNKNOWN_WORDS) if totals[name])
        tell(f"{rows}: {found or 'none labelled'}." + (f" Notes: {noted}." if noted else ""))
    if 2 * totals[UNKNOWN_WORDS] > totals["rows"]:
        warn("the model does not know the words of most reviews. For another language, see `lifesent learn --help`.")
