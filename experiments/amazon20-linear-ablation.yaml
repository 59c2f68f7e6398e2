about: lifelong-linear without each ingredient, on three folds
time: 5 min
extends: amazon20
anchors:
  without: &without {method: lifelong-linear, setting: knowledge}
params:
  folds: [0, 1, 2]
  vectors: {source: none}
  runs:
    lifelong-linear-knowledge: {<<: *without, orders: 5}
    no-calibration: {<<: *without, overrides: {calibrated: false}}
    no-bayes-variance: {<<: *without, overrides: {bayes_variance: false}}
    no-bayes-mean: {<<: *without, overrides: {bayes_mean: 0.0}}
    no-negation: {<<: *without, overrides: {negation_scope: 0}}
    no-edges: {<<: *without, overrides: {edge_tokens: 0}}
    no-trigrams: {<<: *without, overrides: {ngrams: 2}}
    no-domain-weights: {<<: *without, orders: 5, overrides: {domain_variance: 0.0}}
    no-idf: {<<: *without, overrides: {idf: false}}
    no-class-weights: {<<: *without, overrides: {balanced: false}}
    no-class-weights-or-calibration: {<<: *without, overrides: {balanced: false, calibrated: false}}
