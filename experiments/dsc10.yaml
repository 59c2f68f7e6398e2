about: PyContinual's ten domains, learned in its five orders, with all labels and with 200
time: 25 min
anchors:
  all: &all {setting: knowledge, scored: final}
  few: &few {<<: *all, labels_per_domain: 200}
  # One schedule, fixed beforehand. An epoch is 105 updates with all labels, and 7 with 200.
  long: &long {epochs: 1, learning_rate: 0.002}
  short: &short {epochs: 6, learning_rate: 0.002}
params:
  corpus: dsc10
  folds: [0]
  seeds: [0, 1, 2, 3, 4]
  bayes: {min_count: 3}
  vectors: {source: encoder, dimensions: 300, min_count: 5}
  methods:
    blan: {carry_weights: true, tune_vectors: true}
    # Its 11 votes are of 19 other domains, and here there are 9.
    lnb: {stop_words: lnb, min_count: 3, min_votes: 5}
  runs:
    # To spare time, forgetting is measured in the first order only.
    lifelong-encoder-knowledge: {method: lifelong-encoder, <<: *all, orders: 1}
    lifelong-linear-knowledge: {method: lifelong-linear, <<: *all, orders: 1}
    lnb-knowledge: {method: lnb, <<: *all, orders: 1}
    blan-carried: {method: blan, <<: *all, orders: 1, overrides: *long}
    lifelong-encoder-200: {method: lifelong-encoder, <<: *few}
    lifelong-linear-200: {method: lifelong-linear, <<: *few}
    lnb-200: {method: lnb, <<: *few}
    blan-200: {method: blan, <<: *few, overrides: *short}
    # The controls that tell the method from its encoder. The first two have no order of domains.
    lifelong-encoder-alone: {method: lifelong-encoder, setting: alone, seeds: [0, 1, 2]}
    lifelong-encoder-pooled: {method: lifelong-encoder, setting: pooled, seeds: [0, 1, 2]}
    lifelong-encoder-last: {method: lifelong-encoder, <<: *all, past_domains: 0}
    # The published rows' encoder. Each order draws 2,000 more reviews for it to read, so it has the first three.
    lifelong-encoder-bert-200:
      {method: lifelong-encoder, <<: *few, seeds: [0, 1, 2], overrides: {encoder: google-bert/bert-base-uncased}}
  evaluation:
    comparisons:
      - [lifelong-encoder-knowledge, lifelong-encoder-alone]
      - [lifelong-encoder-knowledge, lifelong-encoder-pooled]
      - [lifelong-encoder-knowledge, lifelong-encoder-last]
      - [lifelong-encoder-knowledge, lifelong-linear-knowledge]
      - [lifelong-linear-knowledge, blan-carried]
      - [blan-carried, lnb-knowledge]
      - [lifelong-encoder-200, lifelong-encoder-bert-200]
      - [lifelong-encoder-bert-200, lifelong-linear-200]
      - [lifelong-linear-200, blan-200]
