about: PyContinual's 19 domains of aspects, learned in its five orders
time: 12 min
anchors:
  all: &all {setting: knowledge, scored: final}
  ours: &ours {method: lifelong-encoder, <<: *all}
  # A head's sums are the same in any order, so one order is enough to compare its settings.
  candidate: &candidate {<<: *ours, seeds: [0]}
  small: &small {encoder: intfloat/e5-small-v2}
params:
  corpus: asc19
  folds: [0]
  seeds: [0, 1, 2, 3, 4]
  vectors: {source: encoder, dimensions: 300, min_count: 2}
  methods:
    # Chosen by five-fold cross-validation over the training and validation rows, before any test row was scored.
    lifelong-encoder: {encoder: intfloat/e5-base-v2, aspect_reach: 2.0, ridge: 10.0}
    # The schedule that dsc10 has for 200 labels, about the size of most domains here. It was fixed beforehand.
    blan: {carry_weights: true, tune_vectors: true, epochs: 6, learning_rate: 0.002}
    # Its 11 votes are of 19 other domains, and here there are 18.
    lnb: {stop_words: lnb, min_votes: 10}
  runs:
    # To spare time, forgetting is measured in the first order only.
    lifelong-encoder-knowledge: {<<: *ours, orders: 1}
    # These three read no aspect and have no neutral class, so they miss every neutral row.
    lifelong-linear-knowledge: {method: lifelong-linear, <<: *all, orders: 1}
    lnb-knowledge: {method: lnb, <<: *all, orders: 1}
    blan-carried: {method: blan, <<: *all, orders: 1}
    # The controls that tell the method from its encoder. The first two have no order of domains.
    lifelong-encoder-alone: {method: lifelong-encoder, setting: alone}
    lifelong-encoder-pooled: {method: lifelong-encoder, setting: pooled}
    lifelong-encoder-last: {<<: *ours, past_domains: 0}
    lifelong-encoder-bert: {<<: *ours, overrides: {encoder: google-bert/bert-base-uncased}}
    lifelong-encoder-small: {<<: *ours, overrides: *small}
    # Settings that were not chosen. Read their validation columns. The last needs new vectors, so it is the small one.
    lifelong-encoder-ridge3: {<<: *candidate, overrides: {ridge: 3.0}}
    lifelong-encoder-ridge30: {<<: *candidate, overrides: {ridge: 30.0}}
    lifelong-encoder-small-no-aspect: {<<: *candidate, overrides: {<<: *small, aspect_reach: null}}
  evaluation:
    comparisons:
      - [lifelong-encoder-knowledge, lifelong-encoder-alone]
      - [lifelong-encoder-knowledge, lifelong-encoder-pooled]
      - [lifelong-encoder-knowledge, lifelong-encoder-last]
      - [lifelong-encoder-knowledge, lifelong-encoder-bert]
      - [lifelong-encoder-knowledge, lifelong-encoder-small]
      - [lifelong-encoder-knowledge, lifelong-linear-knowledge]
      - [lifelong-encoder-bert, blan-carried]
      - [lifelong-linear-knowledge, blan-carried]
      - [blan-carried, lnb-knowledge]
