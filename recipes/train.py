"""Train the linear model on the English corpora, without any kind that is left out."""

import sys

from recipes import BUILD
from recipes.linear import train_linear
from recipes.reviews import ENGLISH, without


def main(left_out: str) -> None:
    corpora = [without(left_out, corpus) for corpus in ENGLISH]
    train = [review for corpus in corpora for review in corpus.train]
    validation = [review for corpus in corpora for review in corpus.validation]
    train_linear(train, validation).save(BUILD / left_out / "linear", compress=True)


if __name__ == "__main__":
    main(sys.argv[1])
