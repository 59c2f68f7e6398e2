"""Score each kind of review with the model that was trained without it."""

from lifesent.storage.atomic import write_json
from recipes import KIND_SCORES
from recipes.reviews import kind_tests
from recipes.samples import polar
from recipes.score import compare, models

if __name__ == "__main__":
    write_json(KIND_SCORES, {kind: compare(models(kind), polar(rows)) for kind, rows in kind_tests().items()})
