"""The corpora `wide` and `languages`. The reviews in these tests are model-written."""

import zipfile
from collections import Counter

import pytest

from lifesent.corpus.review import NEGATIVE, POSITIVE, SourceReview, by_domain
from lifesent.corpus.splits import text_key
from lifesent.research.corpora import rated_files
from lifesent.research.corpora.catalogue import read_public
from lifesent.research.corpora.pins import pinned
from lifesent.storage.fetching import Resource


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Reads a corpus from small files, given by their paths in the mirror, in place of the pinned ones."""
    monkeypatch.setenv("LIFESENT_MIRROR", str(tmp_path))

    def read(corpus, files):
        for name, text in files.items():
            path, content = tmp_path / name, text if isinstance(text, bytes) else text.encode()
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.suffix == ".zip":
                with zipfile.ZipFile(path, "w") as archive:
                    archive.writestr(path.stem, content)
            else:
                path.write_bytes(content)

        def pins(folder):
            return {name: Resource(name, url="") for name in files if name.startswith(folder)}

        monkeypatch.setattr(rated_files, "pinned", pins)
        return list(read_public(corpus, sample=None, seed=0))

    return read


def test_an_address_escapes_the_spaces_that_the_mirrors_path_keeps():
    [file] = pinned("languages/indonesian").values()
    assert file.name == "languages/indonesian/PRDECT-ID Dataset.csv"
    assert file.url.endswith("/PRDECT-ID%20Dataset.csv")


def test_only_a_neutral_review_has_no_label(read):
    files = {
        "wide/steam/a.csv": "ReviewText,Review\nNo verdict,\n,Recommended\nLags,Not Recommended\n",
        "wide/employers/a.csv": "pros,cons,score_overall\nLunch,Hours,3\nPay,Boss,NA\n",
        "wide/dynasent/a.jsonl": '{"sentence": "We sat down.", "gold_label": "neutral"}\n',
    }
    assert read("wide", files) == [
        SourceReview("games", 3, "Lags", NEGATIVE),
        SourceReview("employers", 1, "Liked: Lunch.\nDisliked: Hours", None),
        SourceReview("sentences", 1, "We sat down.", None),
    ]


def test_a_title_comes_first_unless_it_is_the_start_of_the_body(read):
    files = {
        "wide/insurance/a.csv": "text,title,rating\nPaid in a day,Quick,5\n",
        "wide/insurance/b.csv": "text,title,rating\nThey refused my claim twice,They refused my…,1\n",
    }
    assert read("wide", files) == [
        SourceReview("insurers", 1, "Quick.\nPaid in a day", POSITIVE),
        SourceReview("insurers", 2, "They refused my claim twice", NEGATIVE),
    ]


def test_a_repeated_text_is_kept_once_with_the_label_of_most_copies(read):
    files = {
        "wide/threads/a.csv": "review_description,rating\nNice,1\nnice,5\nHmm,1\nHmm,5\n",
        "wide/yelp/a.csv.zip": "text,stars\nNICE,4\nCosy,4\n",
    }
    assert read("wide", files) == [
        SourceReview("apps", 2, "nice", POSITIVE),
        SourceReview("businesses", 2, "Cosy", POSITIVE),
    ]


def test_damaged_characters_are_mended(read):
    filler = "\ufffd".encode() * 9
    files = {
        "wide/threads/a.csv": "review_description,rating\nItâ€™s fine,4\n",
        "wide/mcdonalds/a b.csv.zip": b"review,rating\nFries weren" + filler + b"t hot " + filler[:5] + b",1 star\n",
    }
    assert [review.text for review in read("wide", files)] == ["It’s fine", "Fries weren't hot"]


def test_languages_has_a_domain_a_language(read):
    files = {
        "languages/indonesian/a.csv": "Overall Rating,Customer Rating,Customer Review\n5,1,Kabelnya putus\n",
        "languages/arabic/a.csv": "text,polarity\nطعام لذيذ,1\nمكان عادي,0\n",
    }
    labels = [(review.domain, review.label) for review in read("languages", files)]
    assert labels == [("Indonesian", NEGATIVE), ("Arabic", POSITIVE), ("Arabic", None)]


@pytest.mark.slow
@pytest.mark.usefixtures("mirror")
@pytest.mark.parametrize(
    ("corpus", "domains", "labels"),
    [
        ("wide", 8, {POSITIVE: 70_167, NEGATIVE: 34_383, None: 15_318}),
        ("languages", 2, {POSITIVE: 7_707, NEGATIVE: 3_451, None: 1_029}),
    ],
)
def test_the_published_files_have_their_documented_sizes(corpus, domains, labels):
    reviews = list(read_public(corpus, sample=None, seed=0))
    assert len(by_domain(reviews)) == domains
    assert Counter(review.label for review in reviews) == labels
    assert len({text_key(review.text) for review in reviews}) == len(reviews)
