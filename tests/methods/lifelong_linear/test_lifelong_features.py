"""The vectorised features and the hash table of lifelong-linear against plain Python, and the compiled loops."""

import re
from collections import defaultdict
from string import digits

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesent.methods.lifelong_linear import features
from lifesent.methods.lifelong_linear.compiled_scoring import CompiledModel
from lifesent.methods.lifelong_linear.linear_settings import LifelongSettings
from lifesent.text import batching
from lifesent.text.fingerprints import fingerprints
from lifesent.text.hashed_tokens import (
    ALIASES,
    AUXILIARIES,
    DOUBLES,
    LETTER,
    SPACE,
    SQUEEZED,
    hash_words,
    read_character,
    tokenise,
)
from lifesent.text.key_index import ABSENT, KeyIndex

PIECES = ["not", "No", "n't", "n’t", "do", "good", "but", "dont", "-lrb-", "'", "``", ".", "!", " ", " ", " ", "\n"]
PIECES += ["É", "İ", "ß", "好", "。", "😀", "\x00", "\ud800", "Ｇ", "9", "n", "t", "o", "É", "werent", "cannot"]
PIECES += ["ooO", "nnn", "ttt", "g", "d", "111"]
SPELLINGS = st.sampled_from([False, True, SQUEEZED])
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=10), max_size=6)
SETTINGS = st.builds(
    LifelongSettings,
    ngrams=st.integers(1, 3),
    negation_scope=st.integers(0, 4),
    negated_ngrams=st.booleans(),
    loose_spelling=SPELLINGS,
    edge_tokens=st.integers(0, 3),
    domain_variance=st.sampled_from([0.0, 0.3]),
)


def squeezed(word):
    return "".join(letter for place, letter in enumerate(word) if letter in digits or word[place - 1 : place] != letter)


def unstretched(text):
    def shortened(run):
        before, after = (re.sub("[^A-Za-z]", ".", f" {text} "[at]) for at in (run.start(), run.end() + 1))
        if before == after == ".":
            return run[0]
        return run[0][: 2 if f"{before}{run[0][:2]}{after}".lower() in DOUBLES else 1]

    return re.sub(r"(?ia)([a-z])\1\1+", shortened, text)


def plain_tokens(text, loose):
    """Each token with its start and end."""
    words = [word for word, _, _ in written_tokens(unstretched(text) if loose is True else text)]
    spelt = squeezed if loose == SQUEEZED else str
    aliases = ALIASES | {f"{verb}nt": "not" for verb in AUXILIARIES.split() if loose}
    aliases = {spelt(word): meaning for word, meaning in aliases.items()}
    pairs = zip(words, written_tokens(text), strict=True)
    return [(spelt(aliases.get(spelt(word), word)), start, end) for word, (_, start, end) in pairs]


def written_tokens(text):
    plain = "".join(read_character(character)[0] for character in text)
    kinds = [read_character(character)[1] for character in text] + [SPACE]
    contractions = {found.start() for found in re.finditer("n't", plain) if kinds[found.end()] != LETTER}
    quotes = {found.start() for found in re.finditer("''+", plain)}
    tokens, in_word = [], False
    for place, (character, kind) in enumerate(zip(plain, kinds, strict=False)):
        if place - 1 in contractions:
            character, kind = "o", LETTER
        if place in quotes:
            tokens.append(('"', place, place + 1))
        elif kind == LETTER and in_word and place not in contractions:
            tokens[-1] = (tokens[-1][0] + character, tokens[-1][1], place + 1)
        elif kind != SPACE:
            tokens.append((character, place, place + 1))
        in_word = kind == LETTER
    return tokens


def plain_features(text, domain, options):
    """Each feature of a text with its value."""
    tokens = [word for word, _, _ in plain_tokens(text, options.loose_spelling)]
    negated, left = [], 0
    for token in tokens:
        breaks = token in features.NEGATIONS or token in features.CLAUSE_ENDS
        negated.append(left > 0 and not breaks)
        left = options.negation_scope if token in features.NEGATIONS else 0 if breaks else left - 1
    for place in range(len(tokens) - 1):
        if negated[place + 1] and not negated[place]:
            tokens[place] += " " + tokens[place + 1]
    words = list(zip(tokens, negated, strict=True))

    shared = {("word", word) for word in words}
    for length in range(2, options.ngrams + 1):
        padded = [None] * (length - 1) + (words if options.negated_ngrams else tokens)
        shared |= {("gram", *padded[place : place + length]) for place in range(len(tokens))}
    shared |= {("opening", word) for word in words[: options.edge_tokens]}
    shared |= {("closing", word) for word in words[::-1][: options.edge_tokens]}
    values = {feature: len(shared) ** -0.5 for feature in shared} | {"intercept": features.INTERCEPT_VALUE}
    if domain and options.domain_variance:
        values |= {("own", domain, word): len(shared) ** -0.5 for word in words}
        values["own intercept", domain] = features.INTERCEPT_VALUE
    return values


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(TEXTS, SPELLINGS)
def test_tokens_equal_the_plain_ones(texts, loose):
    tokens, offset = tokenise(texts, loose), 0
    for row, text in enumerate(texts):
        own, expected = tokens.text == row, plain_tokens(text, loose)
        assert tokens.hashes[own].tolist() == hash_words([word for word, _, _ in expected]).tolist()
        assert (tokens.start[own] - offset).tolist() == [start for _, start, _ in expected]
        assert (tokens.end[own] - offset).tolist() == [end for _, _, end in expected]
        offset += len(text) + 1


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(TEXTS, SETTINGS)
def test_the_matrix_equals_the_plain_one_up_to_column_order(texts, options):
    domains = [["a", "", "b"][row % 3] for row in range(len(texts))]
    expected, found = defaultdict(list), defaultdict(list)
    for row, (text, domain) in enumerate(zip(texts, domains, strict=True)):
        for feature, value in plain_features(text, domain, options).items():
            expected[feature].append((row, round(value, 9)))
    design = features.design(texts, domains, options)
    for row, column, value in zip(design.rows.tolist(), design.columns.tolist(), design.values.tolist(), strict=True):
        found[column].append((row, round(value, 9)))
    assert sorted(found.values()) == sorted(expected.values())


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(TEXTS, SETTINGS)
def test_compiled_scores_equal_the_matrix_s(texts, options):
    domains = [["a", "", "b"][row % 3] for row in range(len(texts))]
    design, random = features.design(texts, domains, options), np.random.default_rng(0)
    known = random.random(len(design.keys)) < 0.8
    weights = random.normal(size=len(known)).astype(np.float32).astype(float) * known
    compiled = CompiledModel(design.keys[known], weights[known], options)
    scores, known_shares = compiled.score(texts, domains)
    assert scores.tolist() == design.score(weights).tolist()
    vocabulary = KeyIndex(design.keys[known])
    assert known_shares.tolist() == features.known_shares(texts, vocabulary, options.loose_spelling).tolist()
    assert design.score(weights) == pytest.approx(design.dot(weights), abs=1e-9)


def test_a_crowded_compiled_table_tells_near_keys_apart():
    text, options = " ".join(map(str, range(20_000))), LifelongSettings()
    design = features.design([text], [""], options)
    near = [design.keys[:-1] ^ np.uint64(1 << bit) for bit in (0, 27, 28, 39)]
    keys = np.unique(np.concatenate([design.keys[::2], *near]))
    weights = np.random.default_rng(0).normal(size=len(keys)).astype(np.float32).astype(float)
    expected = design.score(np.append(0, weights)[KeyIndex(keys).find(design.keys)])
    assert CompiledModel(keys, weights, options).score([text], [""])[0].tolist() == expected.tolist()


@pytest.mark.parametrize(
    "spellings",
    [
        ["I don't like it", "I don’t like it", "I do n't like it", "i DO NOT like it"],
        ["I can't and won't", "I ca n't and wo n't", "I can not and will not"],
        ['a "gift" (big)', "a `` gift '' -lrb- big -rrb-", "a &quot;gift&quot; ( big )", "a “gift” （big）"],
        ["it's fine. Yes", "it 's fine<br />Yes"],
    ],
)
def test_spellings_give_the_same_features(spellings):
    keys = {tuple(features.design([text], [""], LifelongSettings()).keys.tolist()) for text in spellings}
    assert len(keys) == 1


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Niiiice, realllly", "nice, really", True),
        ("Sooo gooood, tooo cooool", "so good, too cool", True),
        *((one, other, False) for one, other in [("god", "good"), ("to", "too"), ("of", "off"), ("lose", "loose")]),
        *((one, other, False) for one, other in [("super", "supper"), ("pero", "perro"), ("AAA", "a"), ("III", "I")]),
        ("shouldnt leak", "havent leak", True),
        ("Nooo good", "no good", True),
        ("100 days", "10 days", False),
    ],
)
def test_only_loose_spelling_reads_these_alike(one, other, alike):
    def are_alike(**options):
        one_s, other_s = (features.design([text], [""], LifelongSettings(**options)).keys for text in (one, other))
        return np.array_equal(one_s, other_s)

    assert are_alike(loose_spelling=True) == alike
    assert not are_alike()


@pytest.mark.parametrize("text", ["cann't", "nn't", "inn'tt", "wooo n't", "oo'n't", "aa 11 ÉÉé 好好"])
@pytest.mark.parametrize("loose", [True, SQUEEZED])
def test_compiled_loops_agree_where_a_repeat_meets_a_contraction(text, loose):
    options = LifelongSettings(loose_spelling=loose)
    design = features.design([text], [""], options)
    weights = np.arange(1.0, len(design.keys) + 1)
    assert CompiledModel(design.keys, weights, options).score([text], [""])[0] == design.score(weights)


def test_negated_praise_shares_no_feature_with_the_praise():
    def shared_kinds(**options):
        designs = (features.design([text], [""], LifelongSettings(**options)) for text in ("not like it", "like it"))
        return set(features.kinds_of(np.intersect1d(*(design.keys for design in designs))).tolist())

    assert shared_kinds() == {features.Kind.BIGRAM, features.Kind.INTERCEPT}
    assert shared_kinds(negated_ngrams=True) == {features.Kind.INTERCEPT}


def test_fingerprints_follow_the_tokens_and_their_order():
    same, again, reordered, empty = fingerprints(["Good, not bad", "good ,  NOT bad ", "bad, not good", " - "])
    assert same == again != reordered
    assert empty == 0


def test_a_very_long_text_has_the_same_tokens():
    assert set(tokenise(["word " * 100_000]).hashes.tolist()) == set(hash_words(["word"]).tolist())


@pytest.mark.parametrize("lengths", [[], [0], [5000], [10] * 100, [10, 5000, 10, 10], [0] * 500])
def test_batches_cover_every_text_once(lengths):
    texts = ["x" * length for length in lengths]
    batches = batching.batches(texts, 320)
    assert [row for batch in batches for row in range(len(texts))[batch]] == list(range(len(texts)))
    assert all(1 <= batch.stop - batch.start <= 11 for batch in batches)


def test_the_index_equals_a_dictionary_while_it_grows():
    random, index, expected = np.random.default_rng(0), KeyIndex(), {}
    pool = random.integers(0, 2**64, 20_000, dtype=np.uint64)
    for size in (0, 1, 3, 50, 2000, 10, 9000):
        keys = np.unique(random.choice(pool, size))
        assert index.add(keys).tolist() == [expected.setdefault(key, len(expected) + 1) for key in keys.tolist()]
        found = index.find(pool)
        assert found.tolist() == [expected.get(key, ABSENT) for key in pool.tolist()]
    assert index.keys.tolist() == list(expected)


def test_keys_in_order_get_the_same_numbers_before_and_after_the_table_is_filled():
    held = np.arange(10, 2010, 2, dtype=np.uint64)
    wanted = np.array([0, 9, 10, 11, 12, 2008, 2009, 2**64 - 1], np.uint64)
    index = KeyIndex(held)
    for _ in range(50):
        assert index.find(wanted).tolist() == [ABSENT, ABSENT, 1, ABSENT, 2, 1000, ABSENT, ABSENT]
    grown = KeyIndex(held)
    grown.add(wanted[1:2])
    assert grown.find(wanted).tolist() == [ABSENT, 1001, 1, ABSENT, 2, 1000, ABSENT, ABSENT]
