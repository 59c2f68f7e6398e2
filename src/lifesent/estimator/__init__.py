"""The Python front: a scikit-learn classifier that also has the command's verbs."""

from lifesent.estimator.verbs import SentimentClassifier

__all__ = ["SentimentClassifier"]
