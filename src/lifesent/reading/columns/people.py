"""Which columns hold people, which are known not to, and which holds the review's own id."""

import re
from collections import Counter
from typing import Any

from lifesent.reading.columns import names
from lifesent.reading.columns.dates import looks_like_date
from lifesent.reading.columns.samples import Columns, ColumnSample, Samples
from lifesent.scrubbing import scrub

_MEASURE = re.compile(r"(?i)[-+$£€]?\d{1,4}([.,]\d\d?)?%?|true|false|yes|no")
"""Too short to be anyone's number, and too coarse to be a place on a map."""
_LEAST_ROWS_A_GROUP = 3
_MOST_LONE_VALUES = 0.1
_VALUES_SEARCHED = 20


def holds_people(name: str, sample: ColumnSample) -> bool:
    """A name such as `author` settles it. One such as `name` or `location` does unless the values form groups."""
    if names.is_personal(name):
        return names.names_a_person(name) or not _forms_groups(sample)
    if names.names_a_thing(name):
        return any("@" in str(value) and _is_contact(value) for value in sample.values)
    return any(map(_is_contact, sample.values[:_VALUES_SEARCHED])) and not _is_prose(sample)


def is_safe(name: str, sample: ColumnSample) -> bool:
    """Whether a column is known to identify nobody. Many are neither safe nor known to hold people."""
    if sample.holds_objects or holds_people(name, sample):
        return False
    if names.names_a_thing(name):
        return True
    if not sample.values or _is_prose(sample):
        return False
    is_dated = names.may_date_the_review(name) and names.mentions_time(name) and sample.holds_dates
    return is_dated or _forms_groups(sample) or all(_MEASURE.fullmatch(str(one).strip()) for one in sample.values)


def detect_id(samples: Samples, text_column: str) -> str | None:
    """The column that may hold the review's own id, or a link to it. Whether its values are sound is not judged.

    One that is named as the review's id is that. Any other must differ from review to review, as a product's id does
    not, and do more than number the rows.
    """
    for test in names.ID_TESTS:
        for name, sample in samples.items():
            if not names.applies(test, name) or sample.holds_objects or sample.has_several or not sample.values:
                continue
            least = max(0.8 * samples[text_column].distinct, len(sample.values) / 4)
            if test is names.ID_TESTS[0] or (sample.distinct >= least and not sample.is_index):
                return name
    return None


def detect_authors(samples: Columns) -> list[str]:
    """The columns that name the review's author, best first. `author.name` is one, and `reply.author` is not."""
    written = [name for name, sample in samples.items() if not sample.holds_objects and not _is_prose(sample)]
    named = [name for test in names.AUTHOR_TESTS for name in written if names.applies(test, name)]
    # Whatever its heading, a column of different people's full names is taken for the authors' too.
    named += [name for name in written if _holds_full_names(name, samples[name])]
    return [name for name in dict.fromkeys(named) if names.words(name) != ["name"] or holds_people(name, samples[name])]


def _holds_full_names(name: str, sample: ColumnSample) -> bool:
    words = [str(value).split() for value in sample.values]
    names_found = sum(2 <= len(some) <= 4 and all(word[0].isupper() for word in some) for some in words)
    return 2 * names_found > len(words) and not (names.names_a_thing(name) or _forms_groups(sample))


def _forms_groups(sample: ColumnSample) -> bool:
    """Whether nearly every value is shared by several rows. Names beside many an "Anonymous" are not."""
    sizes = Counter(str(value).strip().casefold() for value in sample.values)
    lone = sum(size == 1 for size in sizes.values())
    return 0 < _LEAST_ROWS_A_GROUP * len(sizes) <= sizes.total() and lone <= _MOST_LONE_VALUES * sizes.total()


def _is_prose(sample: ColumnSample) -> bool:
    """Such as a seller's replies, which may greet the reviewer by name."""
    return sample.mean_words > 10


def _is_contact(value: Any) -> bool:
    """Bare digits may as well be a count, a time or a code."""
    text = str(value)[:200].strip()
    is_number = re.fullmatch(r"-?[\d.]+", text) or (text[:1] != "+" and looks_like_date(text) and ":" in text)
    return isinstance(value, str) and not is_number and scrub(text) != text
