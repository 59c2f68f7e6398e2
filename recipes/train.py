"""Train the linear model on the English corpora, without any kind that is left out."""

import sys

import pyarrow.parquet as pq

from recipes import BUILD
from recipes.adapter import clauses_file, plan_without
from recipes.linear import train_linear
from recipes.reviews import ENGLISH, without


def main(left_out: str) -> None:
    corpora = [without(left_out, corpus) for corpus in ENGLISH]
    train = [review for corpus in corpora for review in corpus.train]
    validation = [review for corpus in corpora for review in corpus.validation]
    taught = pq.read_table(clauses_file(plan_without(left_out))).to_pylist()
    clauses = {row["text"]: row["log_odds"] for row in taught if row["kind"] != left_out}
    train_linear(train, validation, clauses).save(BUILD / left_out / "linear", compress=True)


if __name__ == "__main__":
    main(sys.argv[1])
