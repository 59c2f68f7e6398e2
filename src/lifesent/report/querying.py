"""From a workspace and a question to the findings."""

import json
from collections.abc import Mapping, Sequence

import numpy as np

from lifesent.report.comparing import compare
from lifesent.report.costs import costs
from lifesent.report.findings import Counts, Findings, Quote, RatingColumnUse, Stars, Subject, Theme
from lifesent.report.grouping import Groupings, groups_of
from lifesent.report.question import Question
from lifesent.report.quotes import QUOTES, Excerpt, Wording, as_quote
from lifesent.report.shares import Share
from lifesent.report.trends import sentences
from lifesent.report.trends.history import trace
from lifesent.report.trends.sample import Sample
from lifesent.topics.sampling import LEAST_REVIEWS, SHORTEST_COPY
from lifesent.workspace.database import Workspace
from lifesent.workspace.imports.stored import stored_imports
from lifesent.workspace.kept_columns import stored_columns
from lifesent.workspace.row_facts import Side, read_facts, read_mentions
from lifesent.workspace.stored_scores import SCORED
from lifesent.workspace.stored_topics import shown_topics, topic_rows
from lifesent.workspace.verdicts import HAPPY, NO_TEXT, UNHAPPY, UNRATED, UNREADABLE

_CLAUSES_READ = 300
"""Of each theme, for its quotes and the words that go with it."""


class ReportQueries:
    """Those of one report, on the workspace's chosen reviews."""

    def __init__(self, workspace: Workspace, question: Question) -> None:
        self._workspace, self._question = workspace, question
        self.question = question
        self.imports = {one.id: one for one in stored_imports(workspace)}
        self.topics = shown_topics(workspace)
        self.new_topics = {row.id for row in topic_rows(workspace) if row.is_new}
        self.unlisted = self.new_topics if workspace.setting("listed_topics") else set()
        """The ids of those that were found beside the user's list."""
        self.facts = read_facts(workspace, question.judge)
        self.mentions = read_mentions(workspace, self.facts)

    def findings(self) -> Findings:
        """Everything but the rows."""
        workspace, facts, question = self._workspace, self.facts, self._question
        imports = list(self.imports.values())
        are_listed = bool(workspace.setting("listed_topics"))
        sizes = {key: len(clauses.places) for key, clauses in self.mentions.items()}
        shown = [key for key in sizes if sizes[key] >= (1 if are_listed else LEAST_REVIEWS)]
        shown.sort(key=lambda key: (-sizes[key], key[0], key[1] if are_listed else self.topics[key[1]].name))
        counts = self._counts([self.mentions[key].places for key in shown if key[0] == "complaint"])
        counted = facts.counted
        if not counts.gives_shares:
            shown, counted = [], np.zeros_like(counted)

        self._groupings = groupings = Groupings(workspace, imports, question.by, counted)
        arrays = (facts.days, facts.verdicts == UNHAPPY, facts.text_hashes, facts.lengths)
        days, unhappy, texts, lengths = (array[counted] for array in arrays)
        sample = Sample(days, unhappy, texts, lengths, groupings.causes)
        place_in_sample = np.cumsum(counted) - 1
        places = {key: place_in_sample[self.mentions[key].places] for key in shown}
        history = trace(sample, places, question.period)

        excerpts = {key: self._excerpts(key) for key in shown}
        wording = Wording(excerpt for some in excerpts.values() for excerpt in some)
        cost = costs(unhappy, {key: found for key, found in places.items() if key[0] == "complaint"})
        themes = []
        for key, some in excerpts.items():
            side, topic = key[0], self.topics[key[1]]
            quotes = list(map(self._quote, wording.typical(topic, some)))
            share = Share(sizes[key], counts.reviews)
            theme = Theme(side, topic, share, wording.companions(topic, some), quotes, history.themes[key])
            themes.append(theme._replace(topic_id=key[1], is_new=key[1] in self.new_topics, cost=cost.get(key)))
        by_name = {(side, self.topics[topic].name): found for (side, topic), found in places.items()}
        complaints = {name: found for (side, name), found in by_name.items() if side == "complaint"}
        # A rating's own values stand out, and say nothing.
        telling = [one for one in groupings.shown if one.column not in groupings.ratings]
        return Findings(
            name=workspace.folder.resolve().name if workspace.folder else imports[0].file,
            files=[one.file for one in imports] if workspace.folder else None,
            selection=question.selection,
            warnings=list(dict.fromkeys(self._warnings())),
            counts=counts,
            judge="stars" if counts.judged_by_stars else "text",
            stars=self._stars(),
            groups={one.column: groups_of(sample, one, complaints) for one in groupings.shown},
            worst_group=sentences.where(sample, telling) if counted.any() else None,
            topics=list(self.topics.values()),
            are_topics_listed=are_listed,
            themes=themes,
            subjects=_subjects(themes, places),
            date_column=next(filter(None, (one.layout["date_column"] for one in reversed(imports))), None),
            history=history,
            comparison=compare(workspace, question.compare, facts.editions[counted], unhappy, by_name),
        )

    def _warnings(self) -> list[str]:
        """The reader's, of the imports that the reviews come from."""
        warned = [one for one in self.imports.values() if one.layout["warnings"]]
        if not self._workspace.folder:
            return [warning for one in warned for warning in one.layout["warnings"]]
        query = "SELECT DISTINCT import_id FROM chosen CROSS JOIN editions ON id = edition"
        used = {number for (number,) in self._workspace.execute(query)} if warned else ()
        return [f"{one.file}: {warning}" for one in warned if one.id in used for warning in one.layout["warnings"]]

    def _counts(self, complaints: list[np.ndarray]) -> Counts:
        workspace, facts = self._workspace, self.facts
        complains = np.zeros(len(facts.editions), dtype=bool)
        for places in complaints:
            complains[places] = True
        by_stars = facts.counted & (facts.by_stars != UNRATED) & (self._question.judge == "stars")
        unhappy, neutral, happy, empty, unreadable = np.bincount(facts.verdicts, minlength=UNRATED).tolist()
        long_texts = np.sort(facts.text_hashes[facts.lengths >= SHORTEST_COPY])
        is_by_date = self._question.selection.since or self._question.selection.until
        return Counts(
            rows=len(facts.editions),
            unhappy=unhappy,
            neutral=neutral,
            happy=happy,
            empty_text=empty,
            unreadable=unreadable,
            judged_by_stars=int(by_stars.sum()),
            unreadable_with_stars=int((by_stars & (facts.by_text == UNREADABLE)).sum()),
            undated=int((facts.counted & (facts.days == 0)).sum()),
            repeated=int((long_texts[1:] == long_texts[:-1]).sum()),
            unhappy_with_topic=int((facts.verdicts[complains] == UNHAPPY).sum()),
            sampled_for_topics=workspace.setting("sampled_for_topics") or 0,
            repeated_ids=0 if workspace.folder else self._repeated_ids(),
            outside_for_no_date=self._undated_elsewhere() if is_by_date else 0,
        )

    def _repeated_ids(self) -> int:
        rows = """import_rows CROSS JOIN editions ON id = edition
            WHERE review IN (SELECT review FROM editions WHERE id IN chosen)"""
        return self._workspace.value(f"SELECT count(*) FROM {rows}") - len(self.facts.editions)

    def _undated_elsewhere(self) -> int:
        query, values = self._question.selection._replace(since=None, until=None).query(self._workspace)
        return self._workspace.value(f"SELECT count(*) FROM ({query} AND day = 0)", values)

    def _stars(self) -> Stars | None:
        facts = self.facts
        nouns = {
            one.layout["kept_columns"][one.layout[role]]: noun
            for one in self.imports.values()
            for role, noun in (("label_column", "labels"), ("rating_column", "stars"))
            if one.layout[role]
        }
        if not nouns:
            return None
        has_both = (facts.by_stars <= HAPPY) & (facts.by_text <= HAPPY)
        crossed = np.bincount(3 * facts.by_stars[has_both] + facts.by_text[has_both], minlength=9).reshape(3, 3)
        textless = facts.by_stars[(facts.by_text == NO_TEXT) & (facts.by_stars != UNRATED)]
        without_text = Share(int((textless == UNHAPPY).sum()), len(textless))

        names = {number: name for name, number in stored_columns(self._workspace).items()}
        given = np.bincount(facts.rated_in[facts.counted & (facts.by_stars != UNRATED)], minlength=1 + max(names))
        uses = [
            RatingColumnUse(name, nouns.get(number, "labels"), int(given[number]))
            for number, name in names.items()
            if number in nouns or given[number]
        ]
        uses.sort(key=lambda use: (-use.reviews, use.noun != "stars"))
        return Stars(uses, crossed.tolist(), self._most_contrary(HAPPY), self._most_contrary(UNHAPPY), without_text)

    def _most_contrary(self, stars: int) -> list[Quote]:
        """The reviews with such stars whose text most surely says the opposite."""
        facts = self.facts
        editions = facts.editions[(facts.by_stars == stars) & (facts.by_text == HAPPY - stars)]
        surest = self._workspace.execute(
            f"""SELECT editions.id FROM json_each(?) AS wanted CROSS JOIN editions ON editions.id = wanted.value
            CROSS JOIN {SCORED} = editions.id
            ORDER BY abs(p_positive / max(1 - p_neutral, 1e-12) - 0.5) DESC, content_hash LIMIT ?""",
            # More than are shown, since some may be copies.
            [json.dumps(editions.tolist()), 4 * QUOTES],
        )
        distinct: dict[str, int] = {}
        for (edition,) in surest.fetchall():
            (text,) = self._workspace.texts([edition])
            distinct.setdefault(text, int(np.searchsorted(facts.editions, edition)))
        return [self._quote(Excerpt(place, text)) for text, place in list(distinct.items())[:QUOTES]]

    def _excerpts(self, key: tuple[Side, int]) -> Sequence[Excerpt]:
        """A sample that depends on the reviews alone, and not on the order in which they came."""
        places, starts = self.mentions[key]
        hashes = self.facts.text_hashes[places]
        last = min(_CLAUSES_READ, len(places)) - 1
        lowest = np.flatnonzero(hashes <= np.partition(hashes, last)[last])
        products = [self._groupings.of(self._groupings.product).places] if self._groupings.product else []
        tiebreaks = [array[places[lowest]] for array in (*products, self.facts.days)]
        drawn = lowest[np.lexsort((*tiebreaks, hashes[lowest]))][:_CLAUSES_READ]
        excerpts = []
        for place, start in zip(places[drawn].tolist(), starts[drawn].tolist(), strict=True):
            text, stop = self._workspace.execute(
                "SELECT text, stop FROM mentions JOIN texts USING (edition) WHERE (edition, start, topic) = (?, ?, ?)",
                [int(self.facts.editions[place]), start, key[1]],
            ).fetchone()
            excerpts.append(Excerpt(place, text[start:stop]))
        return excerpts

    def _quote(self, excerpt: Excerpt) -> Quote:
        product = None
        if self._groupings.product:
            values, places = self._groupings.of(self._groupings.product)
            product = values[places[excerpt.place]] or None
        edition = int(self.facts.editions[excerpt.place])
        number, row = self._workspace.execute("SELECT import_id, row FROM editions WHERE id = ?", [edition]).fetchone()
        source, date = self.imports[number], self.facts.date_at(excerpt.place)
        return Quote(as_quote(excerpt.text), row, date, product, source.file, source.layout["row_unit"])


def _subjects(themes: Sequence[Theme], places: Mapping[tuple[Side, int], np.ndarray]) -> list[Subject]:
    members: dict[tuple[Side, str], list[Theme]] = {}
    for theme in themes:
        members.setdefault((theme.side, theme.topic.subject), []).append(theme)
    subjects = []
    for (side, name), own in members.items():
        reviews = np.count_nonzero(np.bincount(np.concatenate([places[side, theme.topic_id] for theme in own])))
        subjects.append(Subject(side, name, Share(int(reviews), own[0].share.whole), own))
    return sorted(subjects, key=lambda subject: -subject.share.part)
