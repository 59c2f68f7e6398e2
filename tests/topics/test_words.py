import random
from itertools import pairwise

from lifesent.topics.words import Worded, words_of


def test_a_batch_has_the_words_that_each_text_has_alone():
    draw = random.Random(0)
    for size in range(60):
        texts = ["".join(draw.choices("aB_1 \n\t.'’…ßİé好\x1c\xa0\ud800-", k=draw.randint(0, 12))) for _ in range(size)]
        worded = Worded(texts)
        found = [
            [worded.words[token] for token in worded.tokens[start:stop]] for start, stop in pairwise(worded.bounds)
        ]
        assert found == list(map(words_of, texts))
