"""Train one adapter by its plan."""

import sys

from lifesent.text.encoders.adapters import Adapter
from lifesent.text.encoders.revisions import PINS
from recipes.adapter import PLANS, folder_of
from recipes.adapter.examples import examples_for
from recipes.adapter.pool import read_pool
from recipes.adapter.training import train

CORPORA = ["dsc10", "dsc24", "dsc24-skewed", "snap24", "wide"]
"""Those that it reads, and those that are drawn from the same reviews."""


def main(name: str) -> None:
    plan = PLANS[name]
    network = train(plan.encoder, plan.shape, examples_for(plan, read_pool()))
    Adapter(PINS[plan.encoder].weights_sha256, CORPORA, network.factors()).save(folder_of(name))


if __name__ == "__main__":
    main(sys.argv[1])
