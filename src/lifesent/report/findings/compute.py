"""From a report's reviews to its findings."""

from collections.abc import Mapping
from dataclasses import asdict

import numpy as np

from lifesent.report.findings.comparison import compare
from lifesent.report.findings.costs import costs
from lifesent.report.findings.groups import groups_of
from lifesent.report.findings.quotes import QUOTES, Excerpt, Wording, as_quote
from lifesent.report.findings.reviews import RATINGS, ReportReviews
from lifesent.report.findings.values import Counts, Findings, Quote, RatingColumnUse, Stars, Subject, Theme
from lifesent.report.shares import Share
from lifesent.report.trends.history import History, trace
from lifesent.report.trends.periods import FEW
from lifesent.report.trends.standouts import standouts
from lifesent.scrubbing import scrub_warning
from lifesent.topics.sampling import LEAST_REVIEWS, SHORTEST_COPY
from lifesent.topics.topic import Side
from lifesent.workspace.queries.reviews import Clauses
from lifesent.workspace.queries.texts import read_reviews
from lifesent.workspace.verdicts import HAPPY, NO_TEXT, UNHAPPY, UNRATED, UNREADABLE

_CLAUSES_READ = {"complaint": 70, "praise": 30}
"""Of each theme, for its quotes and the words that go with it. Reading them is most of the time of a view."""
_COPIES = 8
_ThemeKey = tuple[Side, int]
"""A side, and a topic's id."""


def compute_findings(reviews: ReportReviews) -> Findings:
    """Everything but the rows."""
    folder, imports, sample = reviews.workspace.folder, list(reviews.imports.values()), reviews.sample
    shown, place_in_sample = _themes_to_show(reviews), np.cumsum(reviews.in_sample) - 1
    places = {key: place_in_sample[reviews.mentions[key].places] for key in shown if reviews.tally.gives_shares}
    by_name = {(side, reviews.topics[topic].name): found for (side, topic), found in places.items()}
    complaints = {name: found for (side, name), found in by_name.items() if side == "complaint"}
    counts, question = _counts(reviews, shown), reviews.question
    history = trace(sample, places, question.period, judges_all=bool(question.selection.since))
    themes = _themes(reviews, places, history)
    breakdowns = list(map(reviews.breakdown, reviews.grouped_by))
    unlike, ratings = {one.column: standouts(sample, one) for one in breakdowns}, reviews.in_role(*RATINGS)
    return Findings(
        name=folder.resolve().name if folder else imports[0].file,
        files=[one.name for one in imports] if folder else None,
        selection=reviews.question.selection,
        warnings=list(dict.fromkeys(_warnings(reviews))),
        counts=counts,
        judge="stars" if counts.judged_by_stars else "text",
        stars=_stars(reviews),
        groups={one.column: groups_of(sample, one, complaints, unlike[one.column]) for one in breakdowns},
        standouts={column: found for column, found in unlike.items() if column not in ratings},
        topics=list(reviews.topics.values()),
        are_topics_listed=reviews.are_topics_listed,
        themes=themes,
        subjects=_subjects(themes, by_name),
        date_column=next(filter(None, (one.layout["date_column"] for one in reversed(imports))), None),
        history=history,
        comparison=compare(reviews, by_name),
    )


def _themes_to_show(reviews: ReportReviews) -> list[_ThemeKey]:
    """The largest first. Ties keep the order of the user's list."""
    is_listed, sizes = reviews.are_topics_listed, {key: len(one.places) for key, one in reviews.mentions.items()}
    shown = [key for key in sizes if sizes[key] >= (1 if is_listed else LEAST_REVIEWS)]
    return sorted(shown, key=lambda key: (-sizes[key], key[0], key[1] if is_listed else reviews.topics[key[1]].name))


def _themes(reviews: ReportReviews, places: Mapping[_ThemeKey, np.ndarray], history: History) -> list[Theme]:
    excerpts = {key: _excerpts(reviews, reviews.mentions[key], _CLAUSES_READ[key[0]]) for key in places}
    wording = Wording(reviews.topics.values(), (excerpt for some in excerpts.values() for excerpt in some))
    complaints = {key: found for key, found in places.items() if key[0] == "complaint"}
    cost = costs(reviews.sample.unhappy, complaints) if reviews.tally.reviews >= FEW else {}
    themes = []
    for key, some in excerpts.items():
        side, number = key
        topic, share = reviews.topics[number], Share(len(places[key]), reviews.tally.reviews)
        quotes = [_quote(reviews, excerpt) for excerpt in wording.typical(topic, some)]
        companions, is_new = wording.companions(topic, some), number in reviews.new_topics
        trend, agreement = history.themes[key], reviews.agreements[number]
        themes.append(Theme(side, topic, share, companions, quotes, trend, is_new, cost.get(key), agreement))
    return themes


def _subjects(themes: list[Theme], places: Mapping[tuple[Side, str], np.ndarray]) -> list[Subject]:
    members: dict[tuple[Side, str], list[Theme]] = {}
    for theme in themes:
        members.setdefault((theme.side, theme.topic.subject), []).append(theme)
    subjects = []
    for (side, name), own in members.items():
        reviews = np.count_nonzero(np.bincount(np.concatenate([places[side, theme.topic.name] for theme in own])))
        subjects.append(Subject(side, name, Share(int(reviews), own[0].share.whole), own))
    return sorted(subjects, key=lambda subject: -subject.share.part)


def _warnings(reviews: ReportReviews) -> list[str]:
    """The reader's, of the imports that the reviews come from."""
    warned = [(one, scrub_warning(warning)) for one in reviews.imports.values() for warning in one.layout["warnings"]]
    if not (warned and reviews.workspace.folder):
        return [warning for _, warning in warned]
    (used,) = reviews.numbers("import_id")
    return [f"{one.name}: {warning}" for one, warning in warned if one.id in used]


def _counts(reviews: ReportReviews, shown: list[_ThemeKey]) -> Counts:
    workspace, facts = reviews.workspace, reviews.facts
    complains = np.zeros(len(reviews.editions), dtype=bool)
    for key in shown:
        complains[reviews.mentions[key].places] |= key[0] == "complaint"
    by_stars = facts.counted & (facts.by_stars != UNRATED) & (reviews.judge == "stars")
    long_texts = reviews.text_numbers[facts.lengths >= SHORTEST_COPY]
    return Counts(
        **asdict(reviews.tally),
        judged_by_stars=int(by_stars.sum()),
        unreadable_with_stars=int((by_stars & (facts.by_text == UNREADABLE)).sum()),
        undated=int((facts.counted & (reviews.days == 0)).sum()),
        repeated=len(long_texts) - int(np.count_nonzero(np.bincount(long_texts))),
        unhappy_with_topic=int((facts.verdicts[complains] == UNHAPPY).sum()),
        sampled_for_topics=workspace.setting("sampled_for_topics") or 0,
        repeated_ids=0 if workspace.folder else len(reviews.file_rows[0]) - len(reviews.editions),
        outside_for_no_date=reviews.undated_elsewhere,
    )


def _stars(reviews: ReportReviews) -> Stars | None:
    facts = reviews.facts
    nouns = {
        one.layout["kept_columns"][one.layout[role]]: noun
        for one in reviews.imports.values()
        for role, noun in (("label_column", "labels"), ("rating_column", "stars"))
        if one.layout[role]
    }
    if not nouns:
        return None
    has_both = (facts.by_stars <= HAPPY) & (facts.by_text <= HAPPY)
    crossed = np.bincount(3 * facts.by_stars[has_both] + facts.by_text[has_both], minlength=9).reshape(3, 3)
    textless = facts.by_stars[(facts.verdicts == NO_TEXT) & (facts.by_stars != UNRATED)]
    without_text = Share(int((textless == UNHAPPY).sum()), len(textless))

    names = {number: name for name, number in reviews.columns.items()}
    given = np.bincount(facts.rated_in[facts.counted & (facts.by_stars != UNRATED)], minlength=1 + max(names))
    uses = [
        RatingColumnUse(name, nouns.get(number, "labels"), int(given[number]))
        for number, name in names.items()
        if number in nouns or given[number]
    ]
    uses.sort(key=lambda use: (-use.reviews, use.noun != "stars"))
    return Stars(uses, crossed.tolist(), _most_contrary(reviews, HAPPY), _most_contrary(reviews, UNHAPPY), without_text)


def _most_contrary(reviews: ReportReviews, stars: int) -> list[Quote]:
    """The reviews with such stars whose text most surely says the opposite."""
    contrary = np.flatnonzero((reviews.facts.by_stars == stars) & (reviews.facts.by_text == HAPPY - stars))
    # More than are shown, since some may be copies.
    surest = reviews.surest_first(contrary, 4 * QUOTES)
    distinct: dict[str, int] = {}
    for place, stored in zip(surest.tolist(), read_reviews(reviews.workspace, reviews.editions[surest]), strict=True):
        distinct.setdefault(stored.scrubbed()[0], place)
    return [_quote(reviews, Excerpt(place, text)) for text, place in list(distinct.items())[:QUOTES]]


def _excerpts(reviews: ReportReviews, clauses: Clauses, most: int) -> list[Excerpt]:
    """A sample that depends on the reviews alone, and not on the order in which they came."""
    hashes = reviews.facts.text_hashes[clauses.places]
    last = min(_COPIES * most, len(hashes)) - 1
    lowest = np.flatnonzero(hashes <= np.partition(hashes, last)[last])
    products = [reviews.column(reviews.product).places] if reviews.product else []
    tiebreaks = [array[clauses.places[lowest]] for array in (*products, reviews.days)]
    in_order = lowest[np.lexsort((*tiebreaks, hashes[lowest]))]
    drawn = in_order[np.unique(hashes[in_order], return_index=True)[1][:most]]
    places, starts, stops = (array[drawn].tolist() for array in clauses)
    stored = read_reviews(reviews.workspace, reviews.editions[places])
    excerpts = []
    for place, clause, review in zip(places, zip(starts, stops, strict=True), stored, strict=True):
        text, [(start, stop)] = review.scrubbed([clause])
        excerpts.append(Excerpt(place, text[start:stop]))
    return excerpts


def _quote(reviews: ReportReviews, excerpt: Excerpt) -> Quote:
    (stored,) = read_reviews(reviews.workspace, [int(reviews.editions[excerpt.place])])
    date, product = reviews.date_at(excerpt.place), reviews.products_at([excerpt.place])[0] or None
    file = reviews.imports[stored.import_id].name
    return Quote(as_quote(excerpt.text), stored.row, date, product, file, reviews.source_of(stored))
