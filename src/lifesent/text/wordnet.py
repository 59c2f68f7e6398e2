"""WordNet lemmas without a tagger.

NLTK gives the data folders and the suffix rules. The five word lists are read here, because NLTK's corpus reader takes
seconds to load synsets that lemmas do not need, and opens no file outside its own data folders.
"""

import zipfile
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lifesent.errors import LifesentError, require_extra
from lifesent.storage.fetching import Resource, fetch

WORDNET = Resource(
    "nltk/wordnet.zip",
    "https://raw.githubusercontent.com/nltk/nltk_data/550b6625bcef1f2abff2ff770a5a0d272c9c6b2a"
    "/packages/corpora/wordnet.zip",
    sha256="cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59",
    size=10_775_600,
)
_FILES = ("cntlist.rev", "index.noun", "index.verb", "noun.exc", "verb.exc")
_TAKE_ES = ("s", "x", "z", "ch", "sh")
_INFLECTED_SHARE = 0.25
"""Roughly how many of a lemma's uses fall to one inflected form."""
# WordNet has no function words, so it would take "his" for the plural of "hi".
_FUNCTION_WORDS = frozenset(
    {"during", "hers", "his", "its", "ours", "theirs", "this", "thus", "versus", "yes", "yours"}
)


@dataclass(frozen=True)
class _WordClass:
    """The nouns or the verbs."""

    uses: dict[str, int]
    """Every lemma, with its number of uses in WordNet's tagged texts."""
    irregular: dict[str, list[str]]
    suffixes: list[tuple[str, str]]

    def bases(self, token: str) -> list[str]:
        """The lemmas of which `token` could be an inflected form."""
        if token in self.irregular:
            return [base for base in self.irregular[token] if base != token and base in self.uses]
        if len(token) <= 2 or token.endswith("ss"):
            return []
        stems = (token.removesuffix(old) + new for old, new in self.suffixes if token.endswith(old))
        found = [stem for stem in stems if stem in self.uses]
        # "sites" and "hoped" come from "site" and "hope": "sit" and "hop" would give "sits" and "hopped".
        return [base for base in found if f"{base}e" not in found or base.endswith(_TAKE_ES)]


def lemmatiser() -> Callable[[str], str]:
    """A function from a lower-case token to its likeliest lemma.

    Nouns and verbs lose their inflections. Adjectives keep theirs, as in Amazon(20): "worst" says more than "bad".
    A token that is a word in its own right ("amazing", "ground") stays, unless the inflected reading is the more
    common in WordNet's tagged texts ("broke", "saw").
    """
    require_extra("text", "nltk")
    source = _find_installed() or _download()
    try:
        own_uses, word_classes = _parse(_read(source))
    except (OSError, KeyError, ValueError, zipfile.BadZipFile, zlib.error):
        raise LifesentError(
            f"{source} is not a whole copy of WordNet. Delete it, and a checked copy will be downloaded."
        ) from None

    def lemma(token: str) -> str:
        if token in _FUNCTION_WORDS:
            return token
        readings = [(kind.uses[base], base) for kind in word_classes for base in kind.bases(token)]
        uses, base = max(readings, key=lambda reading: reading[0], default=(0, token))
        return base if uses * _INFLECTED_SHARE >= own_uses[token] else token

    return lemma


def _find_installed() -> Path | None:
    import nltk.data

    places = (Path(folder, "corpora", name) for folder in nltk.data.path for name in ("wordnet", "wordnet.zip"))
    return next((place for place in places if place.exists()), None)


def _download() -> Path:
    try:
        return fetch(WORDNET)
    except LifesentError as error:
        raise LifesentError(
            f"{error}\nLemmas need WordNet. A folder with corpora/wordnet.zip, named by NLTK_DATA, also serves."
        ) from None


def _read(source: Path) -> dict[str, str]:
    if source.is_dir():
        return {name: (source / name).read_text(encoding="utf-8") for name in _FILES}
    with zipfile.ZipFile(source) as archive:
        return {name: archive.read(f"wordnet/{name}").decode() for name in _FILES}


def _parse(files: dict[str, str]) -> tuple[Counter[str], list[_WordClass]]:
    """Each word's uses as a lemma of any class, then the verbs and the nouns."""
    from nltk.corpus.reader.wordnet import NOUN, VERB, WordNetCorpusReader

    own_uses: Counter[str] = Counter()
    class_uses: Counter[tuple[str, str]] = Counter()
    for line in files["cntlist.rev"].splitlines():
        sense, _rank, count = line.split()
        word, code = sense.split("%")
        own_uses[word] += int(count)
        class_uses[word, code[0]] += int(count)

    def word_class(name: str, code: str, tag: str) -> _WordClass:
        # The licence at the head of an index is indented.
        lemmas = (line.partition(" ")[0] for line in files[f"index.{name}"].splitlines())
        return _WordClass(
            uses={word: class_uses.get((word, code), 0) for word in lemmas if word},
            irregular={form: bases for form, *bases in map(str.split, files[f"{name}.exc"].splitlines())},
            suffixes=WordNetCorpusReader.MORPHOLOGICAL_SUBSTITUTIONS[tag],
        )

    return own_uses, [word_class("verb", "2", VERB), word_class("noun", "1", NOUN)]
