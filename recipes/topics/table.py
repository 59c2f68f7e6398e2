"""Train the table of word vectors: a clause's sum should match the tuned encoder, and lie near its heading."""

from pathlib import Path

import numpy as np
import torch
from scipy.sparse import csr_array
from torch.nn import functional

from lifesent.topics.vectors import FOLDER, TABLE, Vocabulary, as_lines
from lifesent.topics.words import Worded
from recipes.topics import BRIDGE, SEED
from recipes.topics.catalogue import write_catalogue
from recipes.topics.taught import Taught, read_taught
from recipes.topics.texts import NOTHING

PAIRS, EPOCHS = 14_000, 8
_LEAST_USES_OF_A_PAIR = 4
_CLAUSES_A_STEP, _EXAMPLES_A_STEP = 1024, 256
_SHARED_RATE, _OWN_RATE = 3e-3, 1e-2
_SHARPNESS, _HEADINGS_WEIGHT = 15, 0.05
_DROPPED = 0.1
"""The share of an example's words that are hidden at each step, so that no one word carries its heading."""
_HIDDEN = 256
_STEPS_EACH_WAY = 15
"""So few levels leave the vectors as good, and let the file compress."""


class Table(torch.nn.Module):
    """A row is its own part, plus for a word what a shared network makes of the encoder's vector of it alone.

    That network is all that a word has which the training text lacks.
    """

    def __init__(self, alone: np.ndarray, rows: int, width: int) -> None:
        super().__init__()
        self.alone = torch.from_numpy(alone * alone.shape[1] ** 0.5 / 4)
        self.direction = torch.nn.Linear(alone.shape[1], width, bias=False)
        self.length = torch.nn.Sequential(
            torch.nn.Linear(alone.shape[1], _HIDDEN), torch.nn.GELU(), torch.nn.Linear(_HIDDEN, 1), torch.nn.Softplus()
        )
        self.own = torch.nn.Embedding.from_pretrained(torch.zeros(rows, width), freeze=False, sparse=True)

    def rows(self, wanted: torch.Tensor) -> torch.Tensor:
        """`wanted` is sorted, so its words come before its pairs."""
        alone = self.alone[wanted[wanted < len(self.alone)]]
        with torch.autocast("cpu", torch.bfloat16):
            shared = self.direction(alone) * self.length(alone)
        return self.own(wanted) + functional.pad(shared.float(), (0, 0, 0, len(wanted) - len(alone)))

    def forward(self, found: csr_array, dropped: float = 0) -> torch.Tensor:
        wanted, places = torch.from_numpy(found.indices).long().unique(return_inverse=True)
        kept = (torch.rand(len(places)) >= dropped).float()
        starts = torch.from_numpy(found.indptr[:-1]).long()
        sums = functional.embedding_bag(places, self.rows(wanted), starts, mode="sum", per_sample_weights=kept)
        return functional.normalize(sums, dim=-1)


def vocabulary_of(words: list[str], clauses: Worded) -> Vocabulary:
    """With the commonest pairs."""
    plain = Vocabulary(words, np.zeros(0, dtype=np.int64))
    _, keys = plain.pairs_in(clauses, plain.rows_of(clauses.words)[clauses.tokens])
    keys, uses = np.unique(keys, return_counts=True)
    commonest = np.argsort(-uses, kind="stable")[:PAIRS]
    return Vocabulary(words, np.sort(keys[commonest[uses[commonest] >= _LEAST_USES_OF_A_PAIR]]))


def train(taught: Taught, found: csr_array) -> np.ndarray:
    """Shape (rows, width). `found` has the rows of each of the clauses."""
    random, targets = np.random.default_rng(SEED), torch.from_numpy(taught.clause_vectors)
    table = Table(taught.word_vectors, found.shape[1], targets.shape[1])
    keys = [(one.side, "" if one.side == NOTHING else one.heading) for one in taught.examples]
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    classes = torch.tensor([numbers[key] for key in keys])
    centres = functional.normalize(
        torch.zeros(len(numbers), targets.shape[1]).index_add(0, classes, targets[: len(classes)]), dim=-1
    )
    optimisers = (
        torch.optim.Adam([*table.direction.parameters(), *table.length.parameters()], _SHARED_RATE),
        torch.optim.SparseAdam(table.own.parameters(), _OWN_RATE),
    )
    order = np.concatenate([random.permutation(len(targets)) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // _CLAUSES_A_STEP)
    schedules = [torch.optim.lr_scheduler.LinearLR(one, 1, 0.05, len(batches)) for one in optimisers]
    for batch in batches:
        shown = random.choice(len(classes), _EXAMPLES_A_STEP)
        distance = 1 - (table(found[batch]) * targets[batch]).sum(dim=-1).mean()
        confusion = functional.cross_entropy(_SHARPNESS * table(found[shown], _DROPPED) @ centres.T, classes[shown])
        table.zero_grad()
        (distance + _HEADINGS_WEIGHT * confusion).backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
    print(f"A clause's sum has a cosine of {1 - distance.item():.2f} with the encoder's vector.")
    with torch.inference_mode():
        return table.rows(torch.arange(found.shape[1])).numpy()


def write_table(taught: Taught, folder: Path) -> None:
    torch.manual_seed(SEED)
    clauses = Worded(taught.clauses)
    vocabulary = vocabulary_of(taught.words, clauses)
    table = train(taught, vocabulary.found_in(clauses))
    step_sizes = (np.abs(table).max(axis=1) / _STEPS_EACH_WAY).astype(np.float16)
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(
        folder / TABLE,
        words=as_lines(vocabulary.words),
        pairs=vocabulary.pairs,
        steps=np.rint(table / step_sizes[:, np.newaxis]).astype(np.int8),
        step_sizes=step_sizes,
    )


def main() -> None:
    taught = read_taught()
    write_table(taught, FOLDER)
    write_catalogue(taught, np.load(BRIDGE), FOLDER)


if __name__ == "__main__":
    main()
