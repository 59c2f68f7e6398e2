"""Which columns hold what the reviewer wrote."""

from collections.abc import Iterator
from typing import NamedTuple

from lifesent.errors import LifesentError, Message
from lifesent.reading.cleaning import Part, Role
from lifesent.reading.columns import names
from lifesent.reading.columns.samples import ColumnSample, Samples
from lifesent.reading.table import listing

_PROSE_WORDS = 2.5
_ENOUGH_TO_DOUBT_A_NAME = 4


class TextColumns(NamedTuple):
    main: list[Part]
    extra: list[Part]
    """A title, and pros and cons beside a body. Not every model reads them."""
    warnings: list[str]
    is_named: bool = False
    """Whether they are exactly those that the user named."""

    def read(self, *, titles: bool) -> list[Part]:
        """The columns that make up the review, in reading order."""
        return sorted(self.main + self.extra if titles else self.main, key=lambda part: part.role != "title")


def named_text(columns: list[str], samples: Samples) -> TextColumns:
    """Exactly the columns that the user named. Among several, each has the role that its name gives."""

    def role(column: str) -> Role:
        meaning = samples[column].meaning
        return names.side_of(meaning) or ("title" if names.applies(names.is_title, meaning) else "body")

    distinct = list(dict.fromkeys(columns))
    parts = [Part(column, role(column) if len(distinct) > 1 else "body") for column in distinct]
    return TextColumns(parts, [], [], is_named=True)


def detect_text(samples: Samples, known: str | None = None) -> TextColumns:
    """The review's columns. Where its body, or one of its two sides, is `known`, only the rest are looked for."""
    if len(samples) == 1:
        [(name, sample)] = samples.items()
        if not any(isinstance(value, list) for value in sample.values):
            return TextColumns([Part(name, "body")], [], [])
    sides = _sides(samples)
    if known:
        likely = list(sides) if known in sides else [known]
    else:
        likely = next(filter(None, _candidates(samples, sides)), [])
    if not likely and (records := [name for name, sample in samples.items() if sample.holds_records]):
        found = f"the cells of {listing(records)} hold whole records, not text. Export the reviews as JSON."
        raise LifesentError(found, "{text_column} reads such cells as they are.", code="records_in_cells")
    if not likely:
        found = f"no column looks like review text. The columns are {listing(samples, 40)}."
        raise LifesentError(found, "Choose one with {text_column}.", code="no_text", text_column=list(samples))
    if likely == list(sides):
        overall = [Part(name, "body") for name in samples if names.is_overall(name) and samples[name].is_prose]
        return TextColumns([*overall, *sides.values()], _title(samples, likely), [])
    least_depth = min(map(_depth, likely))
    likely = [name for name in likely if _depth(name) == least_depth]
    if len(likely) > 1:
        found = f"the review text may be in any of {listing(likely, longest=200)}."
        remedy = "Choose one with {text_column}, or give that for each to read them as one review."
        raise LifesentError(found, remedy, code="unclear_text", text_column=likely)
    [body] = likely
    extra = _title(samples, likely) + [part for name, part in sides.items() if name != body]
    return TextColumns([Part(body, "body")], extra, [] if known else _doubts(body, samples))


def _candidates(samples: Samples, sides: dict[str, Part]) -> Iterator[list[str]]:
    """Groups of columns that may be the review, the likeliest first."""
    written = [name for name, sample in samples.items() if sample.is_written and not sample.holds_records]
    questions = {name for name in written if names.holds_questions(name) or samples[name].asks}
    answers = [name for name in written if names.holds_answers(name)]
    allowed = [name for name in written if name not in questions and names.may_hold_text(samples[name].meaning)]
    allowed = [name for name in allowed if not samples[name].holds_dates]
    prose = [name for name in allowed if samples[name].mean_words >= _PROSE_WORDS]
    varied = [name for name in prose if not samples[name].repeats]
    free = [name for name in allowed if not _holds_choices(samples[name])]
    wordy = [name for name in free if samples[name].mean_words >= 1 and not names.is_known(name)]
    most_words = max((samples[name].mean_words for name in varied + answers), default=None)

    def is_outdone(name: str) -> bool:
        """Whether a column that is named as text repeats a few values, and another has more to say."""
        sample = samples[name]
        if most_words is None or not sample.repeats or len(sample.values) < _ENOUGH_TO_DOUBT_A_NAME:
            return False
        return name in questions or most_words > sample.mean_words

    yield [name for name in written if names.is_text(name) and not is_outdone(name)]
    nested = [name for name in written if names.applies(names.is_text, name) and not is_outdone(name)]
    # Beside a record's own prose, the texts in one of its lists are more likely replies to it.
    has_own_prose = any(not _lies_in_list(name, samples) for name in varied)
    yield [name for name in nested if not (has_own_prose and _lies_in_list(name, samples))]
    yield list(sides)
    yield answers if questions else []
    yield [name for name in varied if not (has_own_prose and _lies_in_list(name, samples))]
    yield [name for name in wordy if names.is_question(samples[name].meaning)]
    # A column named as text is passed over when it is empty only if something else reads as prose.
    yield [name for name in samples if names.is_text(name) and _is_plain(name, samples) and not is_outdone(name)]
    yield answers
    yield [name for name in prose if not _holds_choices(samples[name])]
    yield [] if any(sample.holds_records for sample in samples.values()) else wordy
    yield [name for name in written if names.is_title(name)]


def _holds_choices(sample: ColumnSample) -> bool:
    """Whether a survey's answers repeat so much that they were chosen from a list."""
    return sample.repeats and names.is_question(sample.meaning)


def _lies_in_list(name: str, samples: Samples) -> bool:
    outer = samples.get(name.partition(".")[0])
    return outer is not None and any(isinstance(value, list) for value in outer.values)


def _is_plain(name: str, samples: Samples) -> bool:
    return not samples[name].holds_objects and all(isinstance(value, str) for value in samples[name].values)


def _depth(name: str) -> int:
    return 0 if " " in name else name.count(".")


def _sides(samples: Samples) -> dict[str, Part]:
    """The columns for what was liked and what was not, if there are both."""
    parts = []
    for name, sample in samples.items():
        side = names.side_of(sample.meaning if " " in sample.meaning else name.rpartition(".")[2])
        is_free_text = sample.is_written and not _holds_choices(sample)
        if side and (is_free_text or not (sample.values or sample.holds_objects)):
            parts.append(Part(name, side))
    if len({part.role for part in parts}) < 2 or not any(samples[part.column].values for part in parts):
        return {}
    return {part.column: part for part in sorted(parts, key=lambda part: part.role != "liked")}


def _title(samples: Samples, texts: list[str]) -> list[Part]:
    """The review's own title. A product's repeats far more than the reviews do."""

    def variety(name: str) -> float:
        return samples[name].distinct / max(len(samples[name].values), 1)

    named = [name for name in samples if names.applies(names.is_title, name) and name not in texts]
    # Beside "Satisfaction Comment", a subject is that of the ticket and not of the comment.
    is_plain = any(names.applies(names.is_text, name) for name in texts)
    named = [name for name in named if is_plain or names.words(name) != ["subject"]]
    least_variety = max(map(variety, texts)) / 2
    written = [name for name in named if samples[name].is_written]
    titles = [name for name in written if "review" in names.words(name) or variety(name) > least_variety]
    # Beside `review_title` or `summary`, a plain `title` is the product's.
    titles.sort(key=lambda name: names.words(name)[-1:] == ["title"] and "review" not in names.words(name))
    return [Part(name, "title") for name in titles[:1]]


def _doubts(body: str, samples: Samples) -> list[str]:
    is_named, sample = names.applies(names.is_text, body), samples[body]
    passed_over = [name for name in samples if names.is_text(name) and samples[name].is_written]
    if sample.repeats and (sample.asks or not is_named):
        found = f"Column {body!r} is read as the review, but repeats {'questions' if is_named else 'a few values'}."
    elif passed_over and not is_named:
        found = f"Column {passed_over[0]!r} repeats a few values, so {body!r} is read."
    else:
        return []
    return [Message(found, "{text_column} chooses another.", code="guessed_text", text_column=list(samples))]
