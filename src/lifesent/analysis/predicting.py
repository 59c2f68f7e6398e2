"""A file's rows with the model's answers beside them, and their summary."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from lifesent.analysis.listener import Listener
from lifesent.analysis.scoring import EMPTY, GUESSED, UNREADABLE, UNSURE, ScoredBlock, Scorer, unless_guessed, verdict
from lifesent.analysis.shortlist import shortlist
from lifesent.analysis.sources import Source, is_frame
from lifesent.errors import LifesentError, Message
from lifesent.export.destination import writing
from lifesent.export.output import Output
from lifesent.export.writers import writer_for
from lifesent.reading import Block, Record, ReviewFile, clean_text


class NamesTopics(Protocol):
    def column(self, file: ReviewFile, scorer: Scorer) -> Callable[[Block], list[str | None]]:
        """A function from some of the file's rows to their main topics."""


class SumsGroups(Protocol):
    """Counts the verdicts by the value of a column."""

    column: str

    def add(self, scored: ScoredBlock) -> None:
        """Count some rows."""

    def summary(self) -> list[dict[str, Any]]:
        """A dict for each group."""


GroupsOf = Callable[[ReviewFile, Listener], SumsGroups]


def label_reviews(
    source: Source,
    scorer: Scorer,
    *,
    target: Path | None = None,
    output_format: str | None = None,
    by: GroupsOf | None = None,
    to_label: int | None = None,
    topics: NamesTopics | None = None,
) -> dict[str, Any]:
    """Score every row, write the rows to any `target`, and give the summary. Memory does not grow with the file."""
    write = writer_for(target, output_format) if target else None
    if topics and not target:
        remedy = "{topics} adds a column to the rows, which only {output} writes here."
        scorer.listener.warn(Message("", remedy, code="topics_not_written"))
    with source.open("ignored", scorer.listener, titles=scorer.model.reads_titles) as file:
        labelling = Labelling(file, scorer, by=by, to_label=to_label)
        if target and write:
            with writing(target, source.path, would_lose="its other rows" if to_label else file.left_out) as stream:
                write(stream, labelling.output(topics))
                # Windows cannot replace a file that is open.
                file.close()
        else:
            deque(labelling.blocks(), maxlen=0)
    return labelling.summary()


def label_in_memory(
    source: Source, scorer: Scorer, to_label: int | None = None, topics: NamesTopics | None = None
) -> Any:
    """The rows as a list of dicts. For a pandas frame, a frame that keeps its index and its columns' types."""
    with source.open("ignored", scorer.listener, titles=scorer.model.reads_titles) as file:
        labelling = Labelling(file, scorer, to_label=to_label)
        output = labelling.output(topics)
        if not is_frame(source.reviews):
            return list(output.rows)
        frame: Any = source.reviews
        places: list[int] = []
        added: dict[str, list[Any]] = {name: [] for name in output.added}
        for block, more in output.blocks:
            places += [number - 1 for number in block.numbers]
            for cells, more_cells in zip(added.values(), more, strict=True):
                cells += more_cells
    return frame.iloc[places].assign(**added).astype({name: float for name in added if output.added[name] is float})


def answer_rows(scorer: Scorer, texts: Sequence[str | None], domains: Sequence[str]) -> list[dict[str, Any]]:
    """What `label_in_memory` gives for a list of texts, without the fixed cost of opening it as a table."""
    pairs = zip(texts, domains, strict=True)
    scored = scorer.score([Record(0, clean_text(text), None, "unrated", domain, {}) for text, domain in pairs])
    rows = []
    for text, sentiment, row, note in zip(
        texts, scored.sentiments, scored.probabilities.tolist(), scored.notes, strict=True
    ):
        figures = {name: row[column] if sentiment else None for name, column in scorer.shown_columns.items()}
        rows.append({"text": text, "sentiment": unless_guessed(sentiment, note), **figures, "note": note})
    return rows


class Labelling:
    """One pass over an open file. With `to_label`, only that many rows come out: those most worth labelling."""

    def __init__(
        self, file: ReviewFile, scorer: Scorer, *, by: GroupsOf | None = None, to_label: int | None = None
    ) -> None:
        if to_label is not None and to_label < 1:
            raise LifesentError(f"to_label is {to_label}. Give a number from 1 up.")
        scorer.advise_on_domain(file)
        self._file, self._scorer, self._to_label = file, scorer, to_label
        self._groups = by(file, scorer.listener) if by else None
        self._totals: Counter[str | None] = Counter()

    def blocks(self) -> Iterator[ScoredBlock]:
        """The answers, which are added to the summary as they pass."""
        for scored in [self._shortlist(self._to_label)] if self._to_label else self._scorer.blocks(self._file):
            self._totals["rows"] += len(scored.notes)
            for (sentiment, note), rows in Counter(zip(scored.sentiments, scored.notes, strict=True)).items():
                self._totals.update({verdict(sentiment, note) or EMPTY: rows, note: rows})
            if self._groups:
                self._groups.add(scored)
            yield scored
        self._scorer.warn_of_unread()

    def output(self, topics: NamesTopics | None = None) -> Output:
        """The rows of `blocks`, each with its own columns and then the answer's."""
        # Rows to label get a blank column for that, and no guess that `learn` could take for a label.
        first = self._free_name("label" if self._to_label else "sentiment")
        if self._to_label and first != "label":
            remedy = "To learn from it, give {label_column}."
            self._scorer.listener.tell(Message("", remedy, code="label_column_renamed", label_column=first))
        probabilities = dict.fromkeys(map(self._free_name, self._scorer.shown_columns), float)
        added: dict[str, type] = {first: str, **probabilities, self._free_name("note"): str}
        blocks = ((scored.block, self._added_columns(scored)) for scored in self.blocks())
        if topics:
            added[self._free_name("topic")] = str
            topics_of = topics.column(self._file, self._scorer)
            blocks = ((block, [*columns, topics_of(block)]) for block, columns in blocks)
        return Output(self._file, added, blocks)

    def summary(self) -> dict[str, Any]:
        """The counts of the rows that have passed, and any groups. A row with no opinion counts as empty."""
        names = ("rows", *reversed(self._scorer.model.classes), UNREADABLE, UNSURE, *GUESSED, EMPTY)
        summary: dict[str, Any] = {summary_key(name): self._totals[name] for name in names}
        summary["threshold"] = self._scorer.threshold
        if self._groups:
            summary |= {"by": self._groups.column, "groups": self._groups.summary()}
        return summary

    def _shortlist(self, size: int) -> ScoredBlock:
        best = shortlist(self._scorer.batches(self._file), self._scorer, size)
        block = Block([(one.record.row, one.record.fields) for one in best], self._file.columns)
        probabilities = np.reshape([one.probabilities for one in best], (-1, len(self._scorer.model.classes)))
        return ScoredBlock(block, [one.sentiment for one in best], probabilities, [one.note for one in best])

    def _added_columns(self, scored: ScoredBlock) -> list[list[Any]]:
        sentiments = [None] * len(scored.notes) if self._to_label else scored.sentiments
        figures = scored.probabilities[:, list(self._scorer.shown_columns.values())]
        probabilities = figures.astype(object)
        probabilities[np.isnan(figures)] = None
        return [list(map(unless_guessed, sentiments, scored.notes)), *probabilities.T.tolist(), scored.notes]

    def _free_name(self, wanted: str) -> str:
        taken = {name.strip().casefold() for name in self._file.columns}
        candidates = chain([wanted, f"lifesent_{wanted}"], (f"lifesent_{wanted}_{copy}" for copy in count(2)))
        name = next(candidate for candidate in candidates if candidate not in taken)
        if name != wanted:
            self._scorer.listener.tell(f"{self._file.name} has its own {wanted!r}, so the new column is {name!r}.")
        return name


def summary_key(name: str) -> str:
    """The key under which a summary counts a class or a note."""
    return name.lower().replace(" ", "_")
