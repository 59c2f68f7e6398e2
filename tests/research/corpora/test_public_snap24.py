import gzip
import json
import tracemalloc
from collections import Counter

import pytest

from lifesent.corpus.review import SourceReview
from lifesent.errors import LifesentError
from lifesent.research.corpora import snap24
from lifesent.research.corpora.catalogue import read_public
from lifesent.research.corpora.sampling import draw
from lifesent.research.corpora.snap24 import SNAP24_NEGATIVE_RATES
from support.server import serving

FILE = "reviews_Baby_5.json.gz"


def line(text="It works.", stars=5.0):
    record = {"asin": "0001", "helpful": [0, 0], "reviewText": text, "overall": stars, "summary": "Five Stars"}
    return json.dumps({key: value for key, value in record.items() if value is not None}).encode() + b"\n"


def read(sample=0, seed=0):
    return list(read_public("snap24", sample=sample, seed=seed))


@pytest.fixture
def server(monkeypatch):
    with serving(monkeypatch) as server:
        monkeypatch.setattr(snap24, "ADDRESS", server.address)
        yield server


@pytest.fixture
def baby(server, monkeypatch):
    """Publishes the given bytes as the only domain."""
    monkeypatch.setattr(snap24, "SNAP24_NEGATIVE_RATES", ["Baby"])
    return lambda content: server.offer(FILE, content)


def test_all_24_files_are_sampled_apart(server):
    for domain in SNAP24_NEGATIVE_RATES:
        server.offer(f"reviews_{domain}_5.json.gz", gzip.compress(line(domain) * 50))
    reviews = read(sample=5)
    assert Counter(review.domain for review in reviews) == dict.fromkeys(SNAP24_NEGATIVE_RATES, 5)
    assert len(server.requests) == 24
    assert all(review.text == review.domain for review in reviews)
    assert len({review.row for review in reviews}) > 5


@pytest.mark.parametrize("pack", [gzip.compress, bytes])
def test_stars_become_labels_whether_or_not_the_file_is_packed(baby, pack):
    baby(pack(b"".join(line(stars=float(stars)) for stars in range(1, 6))))
    assert [(review.row, review.label) for review in read()] == [(1, 0), (2, 0), (3, None), (4, 1), (5, 1)]


def test_text_is_unescaped_and_records_without_any_are_counted(baby, caplog):
    baby(line("A &#34;toy&#34; &amp; no more") + line("") + b"\n" + line(None) + line(" ") + line("Half \ud83d"))
    assert [(review.row, review.text) for review in read()] == [(1, 'A "toy" & no more'), (6, "Half ?")]
    assert "Baby: skipped 3 of 5 records" in caplog.text


@pytest.mark.parametrize(
    "bad", [b"<html>\n", b"[1]\n", b'{"a": "\xff"}\n', line(7), line(stars=None), line(stars=9), line(stars=True)]
)
def test_a_bad_line_is_named(baby, bad):
    baby(gzip.compress(line() * 2 + bad + line()))
    with pytest.raises(LifesentError, match=f"{FILE}, line 3: .*Delete it"):
        read()


@pytest.mark.parametrize(
    ("content", "fault"), [(gzip.compress(line() * 99)[:-20], "cut off"), (b"", "no review")], ids=["cut", "empty"]
)
def test_a_file_that_was_published_broken_is_refused(baby, content, fault):
    baby(content)
    with pytest.raises(LifesentError, match=f"{fault}.*{FILE}.sha256"):
        read(sample=1)


def test_the_seed_picks_the_sample(baby):
    baby(line() * 200)
    assert read(10, seed=1) == read(10, seed=1) != read(10, seed=2)
    assert set(read(10, seed=1)) < set(read(20, seed=1))


def test_the_default_sample_is_ten_thousand(baby):
    baby(line() * 10_050)
    assert len(read(sample=None)) == 10_000


def test_a_sample_that_cannot_be_met_is_reported(baby, caplog):
    baby(line() * 3)
    assert len(read(sample=5)) == 3
    assert "Baby: 5 reviews were asked for, but there are only 3" in caplog.text


@pytest.mark.parametrize("sample", [10, 0])
def test_memory_is_far_below_the_size_of_the_file(baby, sample):
    content = line("word " * 800) * 2000
    baby(gzip.compress(content, 1))
    read(sample=1)
    tracemalloc.start()
    count = sum(1 for _ in read_public("snap24", sample=sample, seed=0))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == (sample or 2000)
    assert peak < len(content) / 4


def test_every_row_is_as_likely_to_be_drawn():
    reviews = [SourceReview("Baby", row, "", 1) for row in range(20)]
    drawn = Counter(review.row for seed in range(2000) for review in draw(reviews, 5, seed, "Baby"))
    # Each count is binomial, with a mean of 500 and a standard deviation of 19.
    assert all(420 < drawn[row] < 580 for row in range(20))
