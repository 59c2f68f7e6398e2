"""The reviews that a page holds."""

import pytest

from lifesent import SentimentClassifier
from lifesent.report.page import layout
from support.markup import embedded, words_of

REVIEWS = [
    *({"text": f"Excellent kettle, number {n}. {'Lovely. ' * 40}", "stars": 5} for n in range(1000)),
    *({"text": f"The lid leaks terribly on day {n}.", "stars": 1} for n in range(5)),
    {"text": "The cord is awful </script><script>, so call +44 20 7946 0958 or ann@example.com", "stars": 1},
]


@pytest.fixture
def page(tmp_path):
    def page(**options):
        SentimentClassifier.load().report(REVIEWS, topics="lid, cord", output=tmp_path / "out.html", **options)
        return (tmp_path / "out.html").read_text(encoding="utf-8")

    return page


def test_it_holds_every_review_without_contacts_under_a_strict_policy(page):
    html = page()
    assert len(embedded(html)["reviews"]) == len(REVIEWS)
    assert "7946" not in html and "ann@" not in html
    assert "default-src 'none'" in html.replace("&#39;", "'") and "unsafe-" not in html


def test_a_large_file_gives_a_stated_sample_with_reviews_for_each_count(page, monkeypatch):
    monkeypatch.setattr(layout, "MOST_BYTES", 200_000)
    html = page()
    texts = [review["text"] for review in embedded(html)["reviews"]]
    assert len(html.encode()) <= 200_000 and 100 < len(texts) < len(REVIEWS)
    assert f"a sample: {len(texts)} of the 1,006 reviews" in words_of(html)
    assert sum("lid leaks" in text for text in texts) == 5


def test_reviews_can_be_left_out_and_quotes_too(page):
    quotes, none = page(embed="quotes"), page(embed="none")
    assert "lid leaks" in quotes and "Lovely" not in quotes
    assert "lid leaks" not in none and "6 of 1,006 reviews are unhappy" in words_of(none)
