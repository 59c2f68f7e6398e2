"""One fold's reviews, knowledge and vectors, from which a protocol picks what a method may see."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from lifesent.corpus.review import Review
from lifesent.corpus.splits import Part, tenths_in
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.text.vectors import WordVectors


@dataclass(frozen=True)
class FoldInputs:
    fold: int
    domains: Sequence[str]
    reviews: Callable[[str], Sequence[tuple[int, Review]]]
    """A domain's reviews with their tenths."""
    knowledge: KnowledgeBase | None = None
    vectors: Mapping[str | None, Callable[[], WordVectors]] | None = None
    """The corpus's under None, and a domain's under its name where it has its own."""

    def part(self, domain: str, part: Part, *, labelled: bool = True) -> list[Review]:
        tenths = set(tenths_in(part, self.fold))
        chosen = (review for tenth, review in self.reviews(domain) if tenth in tenths)
        return [review for review in chosen if (review.label is not None) == labelled]

    def vectors_for(self, domain: str | None) -> WordVectors | None:
        return self.vectors.get(domain, self.vectors[None])() if self.vectors else None
