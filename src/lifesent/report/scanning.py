"""From an open file to its findings, in two passes."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Literal, NamedTuple

import numpy as np

from lifesent.analysis.scoring import Scorer
from lifesent.reading import ReviewFile
from lifesent.report import grouping
from lifesent.report.findings import Counts, Findings, Group, Quote, Stars, Theme
from lifesent.report.mentions import Excerpt, Mentions, find_mentions
from lifesent.report.periods import Unit
from lifesent.report.quotes import QUOTES, Wording, as_quote
from lifesent.report.row_facts import HAPPY, NO_TEXT, UNHAPPY, UNRATED, UNREADABLE, Judge, RowFacts, keep_ledger
from lifesent.report.shares import Share
from lifesent.report.timeline import Timeline
from lifesent.topics.finding import LEAST_REVIEWS, Finder, Specimens


class Question(NamedTuple):
    """What a user may ask of a report. Whatever is left out is chosen from the file."""

    by: Sequence[str] = ()
    finder: Finder | None = None
    judge: Judge = "stars"
    period: Unit | None = None


class ScannedFile:
    """A file that has been scored and searched for topics."""

    def __init__(self, file: ReviewFile, scorer: Scorer, question: Question) -> None:
        self._file, self._question, self._finder = file, question, question.finder or Finder()
        self._products, self._versions = grouping.product_columns(file), grouping.version_columns(file)
        self._asked = grouping.asked_columns(file, question.by)
        columns = list(dict.fromkeys(self._asked + self._products + self._versions))
        self._specimens = Specimens()
        self.ledger: RowFacts = keep_ledger(file, scorer, columns, question.judge, self._specimens)
        self._topics = self._finder.topics(self._specimens, scorer)
        self._contrary = {stars: self._most_contrary(stars) for stars in (UNHAPPY, HAPPY)}
        wanted = {*self._contrary[UNHAPPY], *self._contrary[HAPPY]}
        self.mentions: Mentions = find_mentions(file, scorer, self.ledger, self._topics, wanted)
        self._product = next(iter(self._telling(self._products) or self._products), None)

    def findings(self) -> Findings:
        """Everything but the rows."""
        ledger = self.ledger
        least = 1 if self._finder.listed else LEAST_REVIEWS
        shown = {key: places for key, places in self.mentions.places.items() if len(places) >= least}
        timeline = Timeline(np.where(ledger.counted, ledger.days, 0), self._question.period, themes=len(shown))
        wording = Wording(excerpt for key in shown for excerpt in self.mentions.excerpts[key])
        counts = self._counts([places for (side, _), places in shown.items() if side == "complaint"])
        themes = []
        for (side, topic), places in sorted(shown.items(), key=lambda item: -len(item[1])):
            excerpts = self.mentions.excerpts[side, topic]
            quotes = list(map(self._quote, wording.typical(topic, excerpts)))
            share = Share(len(places), counts.reviews)
            themes.append(
                Theme(side, topic, share, wording.companions(topic, excerpts), quotes, timeline.of_theme(places))
            )
        columns = self._asked or self._telling(self._products) + self._telling(self._versions)
        return Findings(
            # The folders above a file may name its owner.
            name=PurePath(self._file.name).name or self._file.name,
            row_unit=self._file.layout.row_unit,
            counts=counts,
            judge="stars" if counts.judged_by_stars else "text",
            stars=self._stars(),
            groups={column: self._groups(column, themes) for column in columns},
            topics=self._topics,
            are_topics_listed=bool(self._finder.listed),
            themes=themes,
            date_column=self._file.layout.date_column,
            dates=timeline.dates,
            periods=timeline.periods,
            trend=timeline.of_unhappy(np.flatnonzero(ledger.verdicts == UNHAPPY)),
        )

    def _counts(self, complaints: list[np.ndarray]) -> Counts:
        ledger = self.ledger
        complaining = np.unique(np.concatenate([np.zeros(0, dtype=np.int32), *complaints]))
        by_stars = ledger.counted & (ledger.by_stars != UNRATED) & (self._question.judge == "stars")
        unhappy, neutral, happy, empty, unreadable = np.bincount(ledger.verdicts, minlength=UNRATED).tolist()
        return Counts(
            rows=len(ledger.rows),
            unhappy=unhappy,
            neutral=neutral,
            happy=happy,
            empty_text=empty,
            unreadable=unreadable,
            judged_by_stars=int(by_stars.sum()),
            unreadable_with_stars=int((by_stars & (ledger.by_text == UNREADABLE)).sum()),
            undated=int((ledger.counted & (ledger.days == 0)).sum()),
            repeated=ledger.repeated,
            unhappy_with_topic=int((ledger.verdicts[complaining] == UNHAPPY).sum()),
            sampled_for_topics=0 if self._finder.listed else sum(map(len, self._specimens.drawn())),
        )

    def _telling(self, columns: list[str]) -> list[str]:
        """The first that parts the reviews into groups, and not into single reviews, if any does."""
        for column in columns:
            values, places = self.ledger.groupings[column]
            if sum(map(bool, values)) > 1 and np.bincount(places).max() > 1:
                return [column]
        return []

    def _groups(self, column: str, themes: list[Theme]) -> list[Group]:
        values, places = self.ledger.groupings[column]

        def sizes(rows: np.ndarray) -> np.ndarray:
            return np.bincount(places[rows], minlength=len(values))

        main: np.ndarray = np.full(len(values), None)
        most = np.full(len(values), LEAST_REVIEWS - 1)
        for theme in (theme for theme in themes if theme.side == "complaint"):
            complaints = sizes(self.mentions.places[theme.side, theme.topic])
            main[complaints > most] = theme.topic.name
            most = np.maximum(most, complaints)
        shares = map(Share, sizes(self.ledger.verdicts == UNHAPPY).tolist(), sizes(self.ledger.counted).tolist())
        groups = [group for group in map(Group, values, shares, main) if group.unhappy.whole]
        return sorted(groups, key=lambda group: (-group.unhappy.whole, group.value))

    def _most_contrary(self, stars: int) -> list[int]:
        """The places of the rows with such stars whose text most surely says the opposite."""
        places = np.flatnonzero((self.ledger.by_stars == stars) & (self.ledger.by_text == HAPPY - stars))
        sureness = np.abs(self.ledger.leanings[places] - 0.5)
        # More than are shown, since some may be copies.
        return places[np.argsort(-sureness, kind="stable")[: 4 * QUOTES]].tolist()

    def _stars(self) -> Stars | None:
        ledger, layout = self.ledger, self._file.layout
        column = layout.rating_column or layout.label_column
        if not column:
            return None
        has_both = (ledger.by_stars <= HAPPY) & (ledger.by_text <= HAPPY)
        crossed = np.bincount(3 * ledger.by_stars[has_both] + ledger.by_text[has_both], minlength=9).reshape(3, 3)
        textless = ledger.by_stars[(ledger.by_text == NO_TEXT) & (ledger.by_stars != UNRATED)]

        def quotes(stars: int) -> list[Quote]:
            distinct = {self.mentions.texts[place]: place for place in self._contrary[stars]}
            return [self._quote(Excerpt(place, text)) for text, place in distinct.items()][:QUOTES]

        without_text = Share(int((textless == UNHAPPY).sum()), len(textless))
        noun: Literal["stars", "labels"] = "stars" if layout.rating_column else "labels"
        return Stars(column, noun, crossed.tolist(), quotes(HAPPY), quotes(UNHAPPY), without_text)

    def _quote(self, excerpt: Excerpt) -> Quote:
        product = None
        if self._product:
            values, places = self.ledger.groupings[self._product]
            product = values[places[excerpt.place]] or None
        row = int(self.ledger.rows[excerpt.place])
        return Quote(as_quote(excerpt.text), row, self.ledger.date_at(excerpt.place), product)
