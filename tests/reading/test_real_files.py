import csv
import json

import pytest

from lifesent.errors import LifesentError
from lifesent.reading.options import ReadOptions
from lifesent.reading.reviews import count_records, open_reviews

AMBIGUOUS = {
    "fasttext_amazon_polarity.ft.txt": ('positive_label="2"', ReadOptions(positive_label="2")),
    "shopify_judgeme_10point.csv": ('scale="1-10"', ReadOptions(scale="1-10")),
}


@pytest.mark.parametrize("titles", [False, True])
def test_every_real_file_gives_its_known_counts(shared, titles):
    folder = shared / "review-files"
    index = list(csv.DictReader((folder / "INDEX.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t"))
    assert len(index) >= 14
    for entry in index:
        with open_reviews(folder / entry["file"], AMBIGUOUS.get(entry["file"], (None, None))[1], titles=titles) as file:
            counts = count_records(file)
        expected = {name: int(entry.get(name) or entry[f"{name}_text"]) for name in counts}
        assert counts == expected, entry["file"]
        assert json.loads(json.dumps(file.layout.to_json()))["text_column"] in file.columns


@pytest.mark.parametrize("name", AMBIGUOUS)
def test_an_ambiguous_real_file_names_its_flag_unless_labels_are_ignored(shared, name):
    path = shared / "review-files" / name
    with pytest.raises(LifesentError, match=AMBIGUOUS[name][0]):
        open_reviews(path)
    with open_reviews(path, labels="ignored") as file:
        assert {record.status for record in file} == {"unrated"}
