"""A chat model as the teacher. It names topics and labels a sample, by an API or in a chat window, and never counts."""

from typing import NamedTuple


class Llm(NamedTuple):
    """What a user asks for. The address and the key come only from the environment."""

    model: str | None = None
    language: str | None = None
    """Of the topics' names."""
    context: int | None = None
    """In tokens."""


NO_LLM = Llm()
