import csv
import json
import subprocess
import sys
import zipfile
from collections import Counter

import pytest

from lifesent.corpus.review import NEGATIVE, POSITIVE, SourceReview, by_domain
from lifesent.corpus.splits import text_key
from lifesent.errors import LifesentError
from lifesent.research.corpora import amazon20, asc19, chinese, dsc24
from lifesent.research.corpora.catalogue import published_orders, read_public
from lifesent.research.corpora.pins import pinned
from lifesent.research.corpora.snap24 import SNAP24_NEGATIVE_RATES
from lifesent.storage.fetching import Resource

# Table 2 of the BLAN paper.
AMAZON20_NEGATIVE_RATES = {
    "AlarmClock": 30.51,
    "Baby": 16.45,
    "Bag": 11.97,
    "CableModem": 12.53,
    "Dumbbell": 16.04,
    "Flashlight": 11.69,
    "GPS": 19.50,  # The paper prints this row as a second "Jewelry".
    "Gloves": 13.76,
    "GraphicsCard": 14.58,
    "Headphone": 20.99,
    "HomeTheaterSystem": 28.84,
    "Jewelry": 12.21,
    "Keyboard": 22.66,
    "Magazine_Subscriptions": 26.88,
    "Movies_TV": 10.86,
    "Projector": 20.24,
    "RiceCooker": 18.64,
    "Sandal": 12.11,
    "Vacuum": 22.07,
    "Video_Games": 20.93,
}


def read(source, seed=0):
    reviews = list(read_public(source, sample=None, seed=seed))
    assert len({(review.domain, review.row) for review in reviews}) == len(reviews)
    return reviews


def negative_rate(reviews):
    labels = Counter(review.label for review in reviews)
    return 100 * labels[NEGATIVE] / (labels[NEGATIVE] + labels[POSITIVE])


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Puts small files in a mirror, in place of the ones that a reader's module has pinned."""
    monkeypatch.setenv("LIFESENT_MIRROR", str(tmp_path))

    def publish(module, files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            if name.endswith(".zip"):
                with zipfile.ZipFile(tmp_path / name, "w") as archive:
                    archive.writestr(name.replace(".zip", ".csv"), text)
            else:
                (tmp_path / name).write_bytes(text.encode())
        monkeypatch.setattr(module, "pinned", lambda _: {name: Resource(name, url="") for name in files})

    return publish


@pytest.mark.parametrize(
    ("source", "sample", "message"),
    [("amazon2", None, "Did you mean amazon20"), ("dsc24", 100, "fixed size"), ("snap24", -1, "0 for all")],
)
def test_a_bad_request_is_refused_before_any_reading(source, sample, message):
    with pytest.raises(LifesentError, match=message):
        read_public(source, sample=sample, seed=0)


def test_the_table_imports_no_network_library():
    script = (
        "import sys, lifesent.research.corpora.catalogue; print({'requests', 'filelock', 'tqdm'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_pins_cover_the_papers_domains():
    assert set(pinned("amazon20")) == {f"{domain}.txt" for domain in AMAZON20_NEGATIVE_RATES}
    parts = ("train", "dev", "test")
    assert set(pinned("dsc24")) == {f"{domain}_{part}.tsv" for domain in SNAP24_NEGATIVE_RATES for part in parts}


def test_amazon20_keeps_its_index_its_neutral_rows_and_a_lone_carriage_return(publish):
    rows = [
        "index\tDomain\tLabel\tRating\tReview",
        '0\tx\tPOS\t5\t"so\rshiny',
        "7\tx\tNEU\t3\tok",
        "8\tx\tNEG\t1\tdull",
    ]
    publish(amazon20, {"Jewelry.txt": "".join(f"{row}\r\n" for row in rows)})
    assert read("amazon20") == [
        SourceReview("Jewelry", 0, '"so\rshiny', POSITIVE),
        SourceReview("Jewelry", 7, "ok", None),
        SourceReview("Jewelry", 8, "dull", NEGATIVE),
    ]


def test_dsc24_marks_its_test_rows_and_drops_the_leak_in_dev(publish):
    files = {"train": '"good\t1\nbad\t-1\n', "dev": "bad\t-1\nfine\t1\n", "test": "poor\t-1\n"}
    publish(dsc24, {f"Baby_{part}.tsv": text for part, text in files.items()})
    assert read("dsc24") == [
        SourceReview("Baby", 1, '"good', POSITIVE),
        SourceReview("Baby", 2, "bad", NEGATIVE),
        SourceReview("Baby", 4, "fine", POSITIVE),
        SourceReview("Baby", 5, "poor", NEGATIVE, fixed_test=True),
    ]


def test_dsc10_is_ten_domains_of_dsc24(publish):
    parts = ("train", "dev", "test")
    publish(dsc24, {f"{name}_{part}.tsv": f"{part}\t1\n" for name in ("Baby", *dsc24.DSC10_DOMAINS) for part in parts})
    assert read("dsc10") == [review for review in read("dsc24") if review.domain != "Baby"]
    assert len(by_domain(read("dsc10"))) == 10


def test_asc19_keeps_each_aspect_its_neutral_rows_and_its_test_files(publish):
    parts = {
        "train": [(" Hot soup, cold tea. ", " soup", "+"), (" Hot soup, cold tea. ", "tea", "-")],
        "dev": [("I had rice.", "rice", "neutral")],
        "test": [("Too dear.", "price", "negative"), ("Kind staff.", "staff", "positive")],
    }
    keys = ("sentence", "term", "polarity")
    records = {part: [dict(zip(keys, row, strict=True)) for row in rows] for part, rows in parts.items()}
    publish(asc19, {f"cafe/{part}.json": json.dumps(dict(enumerate(rows))) for part, rows in records.items()})
    assert read("asc19") == [
        SourceReview("cafe", 1, "Hot soup, cold tea.", POSITIVE, aspect="soup"),
        SourceReview("cafe", 2, "Hot soup, cold tea.", NEGATIVE, aspect="tea"),
        SourceReview("cafe", 3, "I had rice.", None, aspect="rice", is_neutral=True),
        SourceReview("cafe", 4, "Too dear.", NEGATIVE, fixed_test=True, aspect="price"),
        SourceReview("cafe", 5, "Kind staff.", POSITIVE, fixed_test=True, aspect="staff"),
    ]


def test_each_published_order_holds_every_domain_once():
    corpora = {"asc19": {name.partition("/")[0] for name in pinned("asc19")}, "dsc10": dsc24.DSC10_DOMAINS}
    for corpus, domains in corpora.items():
        assert [sorted(order) for order in published_orders(corpus)] == [sorted(domains)] * 5
    assert published_orders("amazon20") == []


def test_skewing_thins_the_negatives_of_each_part_by_seed(publish):
    sizes = {"train": 80, "dev": 10, "test": 30}
    rows = {part: [f"{part} {n} {label}\t{label}\n" for n in range(sizes[part]) for label in (1, -1)] for part in sizes}
    publish(dsc24, {f"Baby_{part}.tsv": "".join(rows[part]) for part in rows})
    skewed = read("dsc24-skewed")
    # 12 of 102 and 4 of 34 are the nearest to Baby's 11.85%.
    counts = {(False, POSITIVE): 90, (False, NEGATIVE): 12, (True, POSITIVE): 30, (True, NEGATIVE): 4}
    assert Counter((review.fixed_test, review.label) for review in skewed) == counts
    assert set(skewed) < set(read("dsc24"))
    assert skewed == read("dsc24-skewed") != read("dsc24-skewed", seed=1)


def test_chinese10_drops_what_no_buyer_wrote(publish):
    rows = [
        "书籍,1,\ufeff好书",
        "书籍,1,此用户未填写评价内容",
        "水果,1,您没有填写内容，默认好评。",
        "水果,0, ",
        '水果,0,"烂,\n酸"',
    ]
    publish(chinese, {"online_shopping_10_cats.zip": "\n".join(["\ufeffcat,label,review", *rows])})
    assert read("chinese10") == [
        SourceReview("Books", 1, "好书", POSITIVE),
        SourceReview("Fruit", 5, "烂,\n酸", NEGATIVE),
    ]


def test_chinese3_samples_each_class_and_keeps_cars_that_lean_one_way(publish, monkeypatch, caplog):
    monkeypatch.setattr(chinese, "PER_CLASS", {"Hotel": 5, "Food": 2})
    hotels = "".join(f"酒店,{n % 2},房间{n}\n" for n in range(40))
    files = {
        "online_shopping_10_cats.zip": f"cat,label,review\n书籍,1,好书\n{hotels}",
        "waimai_10k.csv": "label,review\n1,好吃\n0,难吃\n0,太慢\n0,太咸\n",
        "train_2.csv": "content,sentiment_value\n省油,0\n省油,1\n快但贵,1\n快但贵,-1\n一般,0\n异响,-1\n异响,-1\n",
    }
    publish(chinese, files)
    domains = by_domain(read("chinese3"))
    assert list(domains) == ["Hotel", "Food", "Car"]
    assert Counter(review.label for review in domains["Hotel"]) == {NEGATIVE: 5, POSITIVE: 5}
    assert domains["Car"] == [SourceReview("Car", 1, "省油", POSITIVE), SourceReview("Car", 6, "异响", NEGATIVE)]
    assert "Food, positive rows: 2 reviews were asked for, but there are only 1" in caplog.text
    assert read("chinese3") == read("chinese3") != read("chinese3", seed=1)


@pytest.mark.slow
@pytest.mark.usefixtures("mirror")
class TestPublishedFiles:
    def test_the_pins_equal_the_mirrors_manifest(self, mirror):
        if not (mirror / "MANIFEST.tsv").is_file():
            pytest.skip("the mirror has no MANIFEST.tsv")
        rows = csv.DictReader((mirror / "MANIFEST.tsv").read_text().splitlines(), delimiter="\t")
        listed = {Resource(row["file"], row["url"], row["sha256"], int(row["bytes"])) for row in rows}
        folders = {file.name.rpartition("/")[0] for file in listed if file.name.startswith(("wide/", "languages/"))}
        folders |= {"amazon20", "asc19", "dsc24", "chinese"}
        assert {file for folder in folders for file in pinned(folder).values()} <= listed

    def test_amazon20_has_the_negative_rates_of_table_2(self):
        domains = by_domain(read("amazon20"))
        assert {name: round(negative_rate(rows), 2) for name, rows in domains.items()} == AMAZON20_NEGATIVE_RATES
        assert all([review.row for review in rows] == list(range(1000)) for rows in domains.values())
        assert sum(review.label is not None for rows in domains.values() for review in rows) == 18_381

    def test_asc19_has_its_documented_sizes(self):
        reviews = read("asc19")
        assert Counter(review.label for review in reviews) == {NEGATIVE: 3862, None: 1458, POSITIVE: 8144}
        assert {review.domain for review in reviews if review.is_neutral} == {"laptop", "rest"}
        tested = [text_key(review.text) for review in reviews if review.fixed_test]
        others = Counter(text_key(review.text) for review in reviews if not review.fixed_test)
        assert (len(tested), sum(others[key] for key in set(tested))) == (2344, 6)

    @pytest.mark.parametrize("corpus", ["asc19", "dsc10"])
    def test_the_orders_are_the_published_ones(self, mirror, corpus):
        if not (file := mirror.parent / f"reference/{corpus}-orders.tsv").is_file():
            pytest.skip("there is no reference/ beside the mirror")
        assert published_orders(corpus) == [line.split("\t") for line in file.read_text().splitlines()]

    def test_dsc24_loses_only_its_6000_leaked_rows(self):
        assert Counter(review.fixed_test for review in read("dsc24")) == {False: 98_244, True: 11_531}

    def test_dsc24_skewed_has_the_negative_rates_of_table_2(self):
        domains = by_domain(read("dsc24-skewed"))
        for fixed_test, rounding in ((False, 0.03), (True, 0.2)):
            rates = {
                name: negative_rate(review for review in rows if review.fixed_test == fixed_test)
                for name, rows in domains.items()
            }
            assert rates == pytest.approx(SNAP24_NEGATIVE_RATES, abs=rounding)

    def test_chinese3_has_its_documented_sizes(self):
        sizes = {name: Counter(review.label for review in rows) for name, rows in by_domain(read("chinese3")).items()}
        assert sizes == {"Hotel": {0: 3000, 1: 3000}, "Food": {0: 4000, 1: 4000}, "Car": {0: 1632, 1: 1480}}

    def test_chinese10_has_ten_domains_of_clean_text(self):
        reviews = read("chinese10")
        assert (len(reviews), len(by_domain(reviews))) == (62_773, 10)
        assert all(review.text and "\ufeff" not in review.text for review in reviews)
