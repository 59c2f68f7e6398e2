about: lifelong-linear against the SVM on ten folds, with few labels, domain orders and its ablation
time: 7 min
extends: amazon20
anchors:
  without: &without {method: lifelong-linear, setting: knowledge, folds: [0, 1]}
params:
  vectors: {source: none}
  runs:
    lifelong-linear-knowledge:
      {method: lifelong-linear, setting: knowledge, labels: [0, 20, 50, 100, 200], orders: 5}
    tfidf-svm-pooled: {method: tfidf-svm, setting: pooled, overrides: {tune_threshold: true}}
    lifelong-linear-alone: {method: lifelong-linear, setting: alone, labels: [20, 50, 100, 200]}
    no-calibration: {<<: *without, overrides: {calibrated: false}}
    no-bayes-variance: {<<: *without, overrides: {bayes_variance: false}}
    no-bayes-mean: {<<: *without, overrides: {bayes_mean: 0.0}}
    no-negation: {<<: *without, overrides: {negation_scope: 0}}
    no-edges: {<<: *without, overrides: {edge_tokens: 0}}
    no-trigrams: {<<: *without, overrides: {ngrams: 2}}
    no-domain-weights: {<<: *without, overrides: {domain_variance: 0.0}}
    no-idf: {<<: *without, overrides: {idf: false}}
    no-class-weights: {<<: *without, overrides: {balanced: false}}
