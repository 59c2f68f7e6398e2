about: lifelong-linear against the SVM on ten folds, with few labels and several domain orders
time: 8 min
extends: amazon20
params:
  vectors: {source: none}
  report: {speed: metrics/benchmarks.json}
  runs:
    # A seed draws the few labels, and orders the past domains.
    lifelong-linear-knowledge:
      {method: lifelong-linear, setting: knowledge, seeds: [0, 1, 2], labels: [0, 20, 50, 100, 200], orders: 5}
    tfidf-svm-pooled: {method: tfidf-svm, setting: pooled, overrides: {tune_threshold: true}}
    lifelong-linear-alone: {method: lifelong-linear, setting: alone, labels: [20, 50, 100, 200]}
