import random

import pytest

from lifesent.text.tokenizer import Tokenizer, english_splitters


def test_english_sentences_and_tokens_need_no_downloaded_data(monkeypatch):
    monkeypatch.setattr("nltk.data.path", [])
    text = "It weighs 2.5 lbs. and doesn’t rattle.<br />Fish &amp; chips? Loved them!"
    assert Tokenizer(normalise="stem").split(text) == [
        ["it", "weigh", "2.5", "lbs.", "and", "doe", "n't", "rattl", "."],
        ["fish", "&", "chip", "?"],
        ["love", "them", "!"],
    ]


MARKS = [*" " * 14, *".,:;!?'\"`()[]-*$»\n\t1", "...", "''", "'s", "n't", "'t", "is", "cannot", "wanna", "It", "é"]
WORDS = ["Cannot", "gimme", "gonna", "gotta", "lemme", "wanna", "whatcha", "etc", "Dr", "a", "B", "12", "fine", "Good"]


@pytest.mark.parametrize(
    "pieces", [MARKS, [word + end for word in WORDS for end in (" ", ". ", ", ", "! ", "? ", ".")]]
)
def test_the_shortcuts_give_exactly_nltks_tokens(pieces):
    punkt, words = english_splitters()
    draw = random.Random(0)
    for _ in range(3000):
        text = (
            draw.choice(["", "So "])
            + "".join(draw.choices(pieces, k=draw.randrange(12)))
            + draw.choice(["", "x.", " ."])
        )
        plain = [[token.lower() for token in words.tokenize(sentence)] for sentence in punkt.tokenize(text)]
        assert Tokenizer().split(text) == [sentence for sentence in plain if sentence], repr(text)


def test_tokenised_corpora_are_split_at_spaces_but_new_text_is_not():
    tokenizer = Tokenizer(pretokenised=True)
    assert tokenizer.split_corpus_text("It be good ! ! do n't") == [["it", "be", "good", "!", "!"], ["do", "n't"]]
    assert tokenizer.split("Don't.") == [["do", "n't", "."]]


def test_chinese_is_segmented_and_split_at_its_own_sentence_ends():
    assert Tokenizer(language="chinese").split("房间很干净。服务太差了！！OK") == [
        ["房间", "很", "干净", "。"],
        ["服务", "太差", "了", "！", "！"],
        ["ok"],
    ]


@pytest.mark.parametrize("settings", [{}, {"language": "chinese"}, {"pretokenised": True}])
def test_blank_text_has_no_sentence(settings):
    assert Tokenizer(**settings).split_corpus_text(" \n") == []
