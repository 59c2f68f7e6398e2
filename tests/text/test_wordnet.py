import hashlib
import zipfile

import nltk.data
import pytest

from lifesent.errors import LifesentError
from lifesent.storage.fetching import Resource
from lifesent.text import wordnet
from lifesent.text.tokenizer import Tokenizer
from lifesent.text.wordnet import lemmatiser
from support.server import dead_address, serving

TOY_FILES = {
    "index.noun": "  1 A licence line\na n 1\nbos n 1\ncamera n 1\nground n 1\nha n 1\nhi n 1\nsite n 1\nwa n 1\n",
    "index.verb": "be v 1\nbreak v 1\ngrind v 1\nhave v 1\nsit v 1\nsite v 1\n",
    "noun.exc": "",
    "verb.exc": "broke break\nground grind\nhas have\nwas be\n",
    "cntlist.rev": (
        "be%2:42:03:: 1 900\nbreak%2:30:03:: 1 80\nbroke%5:00:00:poor:02 1 2\ngrind%2:35:00:: 1 4\n"
        "ground%1:17:00:: 1 50\nhave%2:40:00:: 1 700\nsit%2:35:00:: 1 90\n"
    ),
}
CHANGED = {"was": "be", "has": "have", "broke": "break", "cameras": "camera", "sites": "site"}
UNCHANGED = ["as", "us", "his", "less", "boss", "ground", "better", "worst", "n't", "!", ""]


def assert_lemmas(lemma, changed=CHANGED, unchanged=UNCHANGED):
    assert {token: lemma(token) for token in changed} == changed
    assert [lemma(token) for token in unchanged] == unchanged


def write_zip(path):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in TOY_FILES.items():
            archive.writestr(f"wordnet/{name}", text)
    return path


@pytest.fixture
def corpora(tmp_path, monkeypatch):
    """NLTK's only folder of corpora, empty, with nothing to download."""
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    (tmp_path / "corpora").mkdir()
    with dead_address(monkeypatch) as address:
        monkeypatch.setattr(wordnet, "WORDNET", Resource("nltk/wordnet.zip", f"{address}/wordnet.zip"))
        yield tmp_path / "corpora"


def test_an_installed_zip_is_used(corpora):
    write_zip(corpora / "wordnet.zip")
    assert_lemmas(lemmatiser())


def test_an_unpacked_copy_is_used(corpora, tmp_path):
    with zipfile.ZipFile(write_zip(tmp_path / "toy.zip")) as archive:
        archive.extractall(corpora)
    assert_lemmas(lemmatiser())


def test_a_missing_wordnet_is_downloaded_once(corpora, tmp_path, monkeypatch):
    content = write_zip(tmp_path / "toy.zip").read_bytes()
    with serving(monkeypatch) as server:
        resource = Resource("nltk/wordnet.zip", server.offer("toy", content), hashlib.sha256(content).hexdigest())
        monkeypatch.setattr(wordnet, "WORDNET", resource)
        assert_lemmas(lemmatiser())
        assert_lemmas(lemmatiser())
    assert server.requests == ["toy"]


def test_no_wordnet_and_no_network_gives_the_remedy(corpora):
    with pytest.raises(LifesentError, match=r"(?s)LIFESENT_MIRROR.*NLTK_DATA"):
        lemmatiser()


def test_a_damaged_copy_is_named(corpora):
    (corpora / "wordnet.zip").write_text("not a zip")
    with pytest.raises(LifesentError, match=r"wordnet\.zip is not a whole copy"):
        lemmatiser()


@pytest.mark.skipif(wordnet._find_installed() is None, reason="WordNet is not in NLTK's data folders")
def test_the_real_wordnet():
    changed = CHANGED | {"batteries": "battery", "feet": "foot", "does": "do", "hoped": "hope", "lenses": "lens"}
    unchanged = [*UNCHANGED, "this", "its", "bed", "gas", "news", "lens", "best", "amazing", "disappointed"]
    assert_lemmas(lemmatiser(), changed, unchanged)
    assert Tokenizer(normalise="lemma").split("Cameras were used.") == [["camera", "be", "use", "."]]
