"""From the state of a model in format 1 to today's. A model that is migrated gives the answers that it gave."""

from typing import Any

import numpy as np

_NETWORKS = ("conv-grnn", "lstm-grnn", "han", "srk", "nblan", "blan", "blan-plus", "rnn", "tsn", "encoder")


def migrate_model(model: dict[str, Any]) -> None:
    """Fill in the keys that the earliest models of format 1 lack, and name the spelling rule that all of them had."""
    # A model without this key has met no title.
    model.setdefault("titles", False)
    method, settings, learned = model["method"], model["settings"], model["learned"]
    if method == "three-classes":
        migrate_model(learned["polarity"])
        migrate_model(learned["neutrality"])
    if method == "lifelong-linear":
        _migrate_linear(settings, learned)
    if method in ("lifelong-encoder", "blan-plus") and learned["linear"]:
        _migrate_linear(settings["linear"], learned["linear"])
    if method in _NETWORKS:
        learned.setdefault("importance", {})


def _migrate_linear(settings: dict[str, Any], learned: dict[str, Any]) -> None:
    settings.setdefault("negated_ngrams", False)
    # Only hashes of words are stored, so the model can never change to another rule.
    settings["loose_spelling"] = "squeezed" if settings.get("loose_spelling") else False
    learned.setdefault("base_rates", {})
    for ledger in learned["ledgers"].values():
        ledger.setdefault("terms", np.zeros((len(ledger["rows"]), 4), np.int16))
