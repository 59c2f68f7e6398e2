"""LLV (Xia, Jiang and He 2017): one naive Bayes classifier for each domain, and a soft vote."""

from collections.abc import Sequence

import numpy as np

from lifesent.corpus.review import Review
from lifesent.methods.bayes.counting_method import CountingMethod, CountingSettings
from lifesent.methods.decision import sigmoid


class Llv(CountingMethod[CountingSettings]):
    """Lifelong voting: every domain's probability counts the same, whichever domain the review comes from."""

    Settings = CountingSettings

    def predict_proba(self, reviews: Sequence[Review]) -> np.ndarray:
        tables, vocabulary = self._tables(), self.memory_.vocabulary
        if not tables:
            return np.full(len(reviews), 0.5)
        bags = self._features(reviews)
        places = bags.columns_in(vocabulary)
        total = np.zeros(len(reviews))
        for columns, table in tables.values():
            weights = np.zeros(len(vocabulary))
            weights[columns] = np.log(table.ratios(self.settings.smoothing))
            total += sigmoid(table.prior + bags.sum(weights, places))
        return total / len(tables)
