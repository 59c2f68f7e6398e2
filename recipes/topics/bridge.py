"""A linear map from the multilingual encoder to the tuned one. Learned on English, it serves every language."""

import numpy as np
from sklearn.linear_model import Ridge

from lifesent.text.encoders.frozen import open_encoder
from lifesent.text.encoders.revisions import MULTILINGUAL
from lifesent.topics.vectors import unit
from recipes.topics import BRIDGE, SEED
from recipes.topics.taught import read_taught

CLAUSES = 5000
"""Of the examples, and as many of the unlabelled clauses."""
_PENALTY = 1.0


def main() -> None:
    taught, random = read_taught(), np.random.default_rng(SEED)
    parts = np.split(np.arange(len(taught.clauses)), [len(taught.examples)])
    places = np.concatenate([random.choice(part, CLAUSES, replace=False) for part in parts])
    states = open_encoder(MULTILINGUAL).encode([taught.clauses[place].lower() for place in places], threads=1)
    model = Ridge(_PENALTY).fit(unit(states.astype(np.float32)), taught.clause_vectors[places])
    np.save(BRIDGE, np.vstack([model.coef_.T, model.intercept_]))


if __name__ == "__main__":
    main()
