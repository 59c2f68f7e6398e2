about: The settings and ingredients of our two methods, on three folds that amazon20 neither tests nor validates on
time: 8 min
extends: amazon20
anchors:
  linear: &linear {method: lifelong-linear, setting: knowledge}
  encoder: &encoder {method: lifelong-encoder, setting: knowledge}
params:
  folds: [6, 7, 8]
  vectors: {source: none}
  runs:
    lifelong-encoder-knowledge: *encoder
    ridge-1: {<<: *encoder, overrides: {ridge: 1.0}}
    ridge-100: {<<: *encoder, overrides: {ridge: 100.0}}
    only-doubtful: {<<: *encoder, overrides: {encoded_share: 0.18}}
    lifelong-linear-knowledge: *linear
    no-bayes-variance: {<<: *linear, overrides: {bayes_variance: false}}
    no-bayes-mean: {<<: *linear, overrides: {bayes_mean: 0.0}}
    no-negation: {<<: *linear, overrides: {negation_scope: 0}}
    no-edges: {<<: *linear, overrides: {edge_tokens: 0}}
    no-trigrams: {<<: *linear, overrides: {ngrams: 2}}
    no-domain-weights: {<<: *linear, overrides: {domain_variance: 0.0}}
    no-idf: {<<: *linear, overrides: {idf: false}}
    no-class-weights: {<<: *linear, overrides: {balanced: false}}
