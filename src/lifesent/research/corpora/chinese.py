"""Chinese reviews: stand-ins for the TSN paper's three sets, and ten shopping categories."""

from collections.abc import Iterator

from lifesent.corpus.review import CLASS_NAMES, NEGATIVE, POSITIVE, SourceReview
from lifesent.research.corpora.pins import pinned, records_of
from lifesent.research.corpora.sampling import draw

PER_CLASS = {"Hotel": 3000, "Food": 4000}
"""Both are balanced, as in the paper's Table I. Its Food has 7,500 a class, but ours has only 4,000 positives."""
_CATEGORIES = {
    "书籍": "Books",
    "衣服": "Clothes",
    "计算机": "Computer",
    "蒙牛": "Dairy",
    "水果": "Fruit",
    "酒店": "Hotel",
    "手机": "Phone",
    "洗发水": "Shampoo",
    "平板": "Tablet",
    "热水器": "WaterHeater",
}
_LABELS = {"0": NEGATIVE, "1": POSITIVE}
_ASPECT_LABELS = {"-1": NEGATIVE, "0": None, "1": POSITIVE}
# What a shop shows for a buyer who wrote nothing.
_PLACEHOLDERS = frozenset({"此用户未填写评价内容", "您没有填写内容，默认好评"})


def read_chinese10() -> Iterator[SourceReview]:
    for row, text, record in _records("online_shopping_10_cats.zip", "review"):
        yield SourceReview(_CATEGORIES[record["cat"]], row, text, _LABELS[record["label"]])


def read_chinese3(seed: int) -> Iterator[SourceReview]:
    hotel = [review for review in read_chinese10() if review.domain == "Hotel"]
    for domain, reviews in (("Hotel", hotel), ("Food", list(_food()))):
        kept = []
        for label, name in enumerate(CLASS_NAMES):
            same_label = (review for review in reviews if review.label == label)
            kept += draw(same_label, PER_CLASS[domain], seed, f"{domain}, {name} rows")
        yield from sorted(kept, key=lambda review: review.row)
    # Car is under half the paper's size and within two points of its balance, so none of it is left out.
    yield from _car()


def _food() -> Iterator[SourceReview]:
    for row, text, record in _records("waimai_10k.csv", "review"):
        yield SourceReview("Food", row, text, _LABELS[record["label"]])


def _car() -> Iterator[SourceReview]:
    """The file has a row for each aspect of a text. Keep the texts whose aspects lean one way only."""
    first_rows: dict[str, int] = {}
    labels: dict[str, set[int | None]] = {}
    for row, text, record in _records("train_2.csv", "content"):
        first_rows.setdefault(text, row)
        labels.setdefault(text, set()).add(_ASPECT_LABELS[record["sentiment_value"]])
    for text, row in first_rows.items():
        if len(leanings := labels[text] - {None}) == 1:
            yield SourceReview("Car", row, text, leanings.pop())


def _records(name: str, text_column: str) -> Iterator[tuple[int, str, dict[str, str]]]:
    """The row, counted from 1 after the header, the text and the fields of each record that a buyer wrote."""
    # Byte order marks also occur inside reviews.
    records = records_of(pinned("chinese")[name], lambda content: content.decode().replace("\ufeff", ""))
    for row, record in enumerate(records, start=1):
        text = record[text_column].strip()
        if text and text.rstrip("。！!") not in _PLACEHOLDERS:
            yield row, text, record
