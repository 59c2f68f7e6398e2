"""Reviews inside JSON's lists and objects."""

import json

import pytest

from lifesent.errors import LifesentError
from lifesent.reading import limits
from lifesent.reading.formats import json_files

PAIRS = [("Syncs without fuss", "positive"), ("It lost my notes", "negative")]
REVIEWS = [{"text": "Syncs without fuss", "rating": 5}, {"text": "It lost my notes", "rating": 1}]
REPLY = {"text": "Thank you, we are glad to hear from you"}


def entry(review):
    author = {"name": {"label": "reader"}, "label": ""}
    return {"author": author, "im:rating": {"label": str(review["rating"])}, "content": {"label": review["text"]}}


def feed(entries):
    links = [{"attributes": {"rel": rel, "href": "https://example.com/"}} for rel in ("self", "next")]
    return {"feed": {"title": {"label": "Customer Reviews"}, "entry": entries, "link": links}}


def comments(review):
    return [{"userComment": {"text": review["text"], "starRating": review["rating"]}}, {"developerComment": REPLY}]


DOCUMENTS = {
    "feed": feed([entry(review) for review in REVIEWS]),
    "attributes": {
        "data": [{"id": "a", "attributes": {"body": one["text"], "rating": one["rating"]}} for one in REVIEWS]
    },
    "comments": {"reviews": [{"reviewId": "a", "comments": comments(review)} for review in REVIEWS]},
    "by id": {"summary": {"total": 2}, "reviews": {"501": REVIEWS[0], "502": REVIEWS[1]}},
    "by id at the top": {"first": REVIEWS[0], "second": REVIEWS[1]},
    "lists by product": {"B001": REVIEWS[:1], "B002": REVIEWS[1:]},
    "pages": [{"page": page, "reviews": [review]} for page, review in enumerate(REVIEWS)],
    "lists of lists": [[review] for review in REVIEWS],
    "products": {"products": [{"name": "Notes", "rating": 3.1, "text": "A notebook", "reviews": REVIEWS}]},
    "edges": {"data": {"reviews": {"edges": [{"node": review} for review in REVIEWS]}}},
    "replies": [{**review, "replies": [REPLY]} for review in REVIEWS],
    "replies to remarks": [{"remarks": one["text"], "stars": one["rating"], "comments": [REPLY]} for one in REVIEWS],
    "schema.org": {
        "name": "Notes",
        "review": [
            {"reviewBody": one["text"], "reviewRating": {"ratingValue": one["rating"], "bestRating": 5}}
            for one in REVIEWS
        ],
    },
    "voted up": {"reviews": [{"review": one["text"], "votes_up": 1, "voted_up": one["rating"] > 3} for one in REVIEWS]},
}


@pytest.fixture(params=["whole", "streamed"])
def any_size(request, monkeypatch):
    if request.param == "streamed":
        monkeypatch.setattr(json_files, "STREAMED_AFTER", 50)


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("shape", DOCUMENTS)
def test_reviews_are_found_wherever_they_lie(read, any_size, shape, indent):
    assert read(json.dumps(DOCUMENTS[shape], indent=indent)).pairs == PAIRS


def test_pages_one_a_line(read):
    assert read("\n".join(json.dumps({"cursor": "x", "reviews": [review]}) for review in REVIEWS)).pairs == PAIRS


def test_a_feed_with_one_entry(read, any_size):
    assert read(json.dumps(feed(entry(REVIEWS[0])))).pairs == PAIRS[:1]


def test_a_feeds_entry_about_the_app_is_no_review(read, any_size):
    app = {"im:name": {"label": "Notes"}, "title": {"label": "Notes, the best notebook"}}
    titled = [{**entry(review), "title": {"label": title}} for review, title in zip(REVIEWS, ("Hm", "Oh"), strict=True)]
    file = read(json.dumps(feed([app, *titled])), titles=True)
    assert file.pairs == [("", "unrated"), (f"Hm.\n{PAIRS[0][0]}", "positive"), (f"Oh.\n{PAIRS[1][0]}", "negative")]


def test_a_feed_without_reviews_does_not_pass_its_title_off_as_one(read):
    with pytest.raises(LifesentError, match="no column looks like review text"):
        read(json.dumps({"feed": {"entry": {"im:name": {"label": "Notes"}, "title": {"label": "The best notebook"}}}}))


def test_options_reach_into_lists_and_keyed_objects(read):
    assert read(json.dumps(DOCUMENTS["by id"]), records_key="reviews").pairs == PAIRS
    assert read(json.dumps(DOCUMENTS["comments"]), text_column="comments.userComment.text").pairs == PAIRS


def test_what_python_writes_beyond_the_standard_is_read_up_to_a_limit(read, any_size, monkeypatch):
    content = json.dumps([{**review, "price": float("nan")} for review in REVIEWS], indent=1)
    assert read(content).pairs == PAIRS
    monkeypatch.setattr(json_files, "STREAMED_AFTER", 50)
    monkeypatch.setattr(limits, "LOOSE_JSON", 60)
    with pytest.raises(LifesentError, match=r"not valid JSON.*JSON Lines"):
        read(content)
