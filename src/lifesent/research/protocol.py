"""The settings. Each is enforced here, by what a method's tasks hold."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from lifesent.corpus.review import Review
from lifesent.corpus.splits import Part, tenths_in
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.methods.contract import Method, Task
from lifesent.research.runs import FULL_BUDGET, Run
from lifesent.text.vectors import WordVectors

Model = Method[Any]


@dataclass(frozen=True)
class FoldInputs:
    """One fold's reviews, knowledge and vectors, from which a protocol picks what a method may see."""

    fold: int
    domains: Sequence[str]
    reviews: Callable[[str], Sequence[tuple[int, Review]]]
    """A domain's reviews with their tenths."""
    knowledge: KnowledgeBase | None = None
    vectors: Mapping[str | None, Callable[[], WordVectors]] | None = None
    """The corpus's under None, and a domain's under its name where it has its own."""
    published_orders: Sequence[Sequence[str]] = ()

    def part(self, domain: str, part: Part, *, labelled: bool = True) -> list[Review]:
        tenths = set(tenths_in(part, self.fold))
        chosen = (review for tenth, review in self.reviews(domain) if tenth in tenths)
        return [review for review in chosen if (review.label is not None) == labelled]

    def neutral(self, domain: str, part: Part) -> list[Review]:
        return [review for review in self.part(domain, part, labelled=False) if review.is_neutral]

    def scored(self, domain: str, part: Part) -> list[Review]:
        """The reviews on which a model is scored, whether or not it has learned a neutral class."""
        return self.part(domain, part) + self.neutral(domain, part)

    def order(self, seed: int) -> list[str]:
        """The order of domains for `scored: final`. The first seeds take the published ones."""
        if seed < len(self.published_orders):
            return list(self.published_orders[seed])
        return domain_order(self.domains, seed)

    def vectors_for(self, domain: str | None) -> WordVectors | None:
        return self.vectors.get(domain, self.vectors[None])() if self.vectors else None


def domain_order(domains: Sequence[str], seed: int, number: int = 0) -> list[str]:
    return [domains[index] for index in np.random.default_rng([seed, number]).permutation(len(domains))]


@dataclass(frozen=True)
class Protocol:
    """Trains the models of one replicate of a run."""

    run: Run
    inputs: FoldInputs
    seed: int
    new_model: Callable[[], Model]
    checkpoints: Path | None = None

    def pooled_model(self) -> Model:
        """The one model of a pooled run at its full budget."""
        return self.new_model().fit(self._task(None, FULL_BUDGET, past=[], shared_vectors=True))

    def target_models(self, targets: Collection[str]) -> Iterator[tuple[str, Iterator[tuple[str, Model]]]]:
        """Each target with its models, one a budget. A target's models do not depend on the other `targets`."""
        for target, start, past in self._starting_points(targets):
            yield target, self._budget_models(target, start, past)

    def sequence(self, order: Sequence[str]) -> Iterator[Model]:
        """One model, after it has learned each domain of `order` in turn."""
        model = self.new_model()
        for position, domain in enumerate(order):
            yield model.fit(self._task(domain, self._each_domain, order[:position], shared_vectors=True))

    def alone(self, domain: str) -> Model:
        return self.new_model().fit(self._task(domain, self._each_domain, past=[], shared_vectors=False))

    def kept_of(self, past: Sequence[str]) -> list[Review]:
        """The reviews for replay: an equal share of each domain. Shares only shrink, so no dropped one returns."""
        if not self.run.replay_reviews:
            return []
        kept = []
        for position, domain in enumerate(past):
            share = len(range(position, self.run.replay_reviews, len(past)))
            kept += self._shuffled(domain, self._draw(domain, self._each_domain)[0])[:share]
        return kept

    @property
    def _each_domain(self) -> str:
        """The budget of every domain of a sequence."""
        return f"labels={self.run.labels_per_domain}" if self.run.labels_per_domain else FULL_BUDGET

    def _starting_points(self, targets: Collection[str]) -> Iterator[tuple[str, Model, list[str]]]:
        order = domain_order(self.inputs.domains, self.seed)
        if self.run.is_lifelong and self.run.past_domains is None:
            yield from self._carry(self.new_model(), [], order, targets)
            return
        for target in targets:
            others = [domain for domain in self._shuffled(target, order) if domain != target]
            past = others[: self.run.past_domains] if self.run.is_lifelong else []
            yield target, self._remember(self.new_model(), [], past), past

    def _carry(
        self, model: Model, past: list[str], rest: list[str], targets: Collection[str]
    ) -> Iterator[tuple[str, Model, list[str]]]:
        """Learn one half and recurse into the other: every target follows all other domains, in n log n trainings."""
        if len(rest) == 1:
            yield rest[0], model, past
            return
        halves = rest[: len(rest) // 2], rest[len(rest) // 2 :]
        for kept, learned in (halves, halves[::-1]):
            if any(domain in targets for domain in kept):
                yield from self._carry(self._remember(deepcopy(model), past, learned), past + learned, kept, targets)

    def _remember(self, model: Model, past: list[str], domains: list[str]) -> Model:
        for position, domain in enumerate(domains if model.sequential else []):
            model.remember(self._task(domain, FULL_BUDGET, past + domains[:position], shared_vectors=True))
        return model

    def _budget_models(self, target: str, start: Model, past: list[str]) -> Iterator[tuple[str, Model]]:
        pooled = self.run.setting == "pooled"
        budgets = self.run.budgets[1:] if pooled else self.run.budgets
        for budget in budgets:
            model = start if budget == budgets[-1] else deepcopy(start)
            yield budget, model.fit(self._task(target, budget, past, pooled or (start.sequential and bool(past))))

    def _task(self, target: str | None, budget: str, past: Sequence[str], shared_vectors: bool) -> Task:
        inputs = self.inputs
        visible = list(inputs.domains) if self.run.setting == "pooled" or target is None else [target]
        others = [domain for domain in visible if domain != target]
        train = [review for domain in others for review in inputs.part(domain, "train")]
        validation = [review for domain in others for review in inputs.part(domain, "validation")]
        undrawn: list[Review] = []
        if target is not None:
            drawn, undrawn = self._draw(target, budget)
            train += drawn
            validation += [] if budget.startswith("labels") else inputs.part(target, "validation")

        def unlabelled() -> list[Review]:
            hidden = [name for name in inputs.domains if name not in visible and self.run.unlabelled_from == "all"]
            neutral = [review for name in visible + hidden for review in inputs.part(name, "train", labelled=False)]
            labelled = undrawn + [review for name in hidden for review in inputs.part(name, "train")]
            return [replace(review, label=None, is_neutral=False) for review in neutral + labelled]

        # A budget counts labels of the two sides, so the target's neutral reviews would come on top of it.
        whole = visible if budget == FULL_BUDGET else others
        return Task(
            train,
            validation,
            unlabelled,
            self._knowledge([*past, *others]),
            inputs.vectors_for(None if shared_vectors else target),
            self.checkpoints,
            self.kept_of(past),
            neutral_train=[review for domain in whole for review in inputs.neutral(domain, "train")],
            neutral_validation=[review for domain in whole for review in inputs.neutral(domain, "validation")],
        )

    def _knowledge(self, domains: Sequence[str]) -> KnowledgeBase | None:
        stored = self.inputs.knowledge
        if stored and self.run.labels_per_domain:
            # The stored counts come from all labels.
            return stored.only([]).learn([one for name in domains for one in self._draw(name, self._each_domain)[0]])
        return stored and stored.only(domains)

    def _draw(self, target: str, budget: str) -> tuple[list[Review], list[Review]]:
        """The budget's training reviews and the rest. A larger budget holds each smaller one."""
        reviews = self.inputs.part(target, "train")
        if budget == FULL_BUDGET:
            return reviews, []
        kind, _, amount = budget.partition("=")
        size = int(amount) if kind == "labels" else max(1, round(float(amount) * len(reviews)))
        shuffled = self._shuffled(target, reviews)
        return shuffled[:size], shuffled[size:]

    def _shuffled(self, target: str, items: list[Any]) -> list[Any]:
        random = np.random.default_rng([self.seed, self.inputs.fold, crc32(target.encode())])
        return [items[index] for index in random.permutation(len(items))]
