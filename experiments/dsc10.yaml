about: PyContinual's ten domains, learned in five orders, with all labels and with 200
time: 30 min
anchors:
  all: &all {setting: knowledge, scored: final, orders: 5}
  few: &few {<<: *all, labels_per_domain: 200}
  # One schedule for both networks, fixed beforehand. An epoch is 105 updates with all labels, and 7 with 200.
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
    encoder:
      model: sentence-transformers/all-MiniLM-L6-v2
      carry_weights: true
      max_tokens: 64
      epochs: 1
      learning_rate: 1.0e-4
      dropout: 0.0
      cpu_bfloat16: true
  runs:
    lifelong-encoder-knowledge: {method: lifelong-encoder, <<: *all}
    lifelong-encoder-200: {method: lifelong-encoder, <<: *few}
    lifelong-linear-knowledge: {method: lifelong-linear, <<: *all}
    lifelong-linear-200: {method: lifelong-linear, <<: *few}
    lnb-knowledge: {method: lnb, <<: *all}
    lnb-200: {method: lnb, <<: *few}
    # To spare time, a network is scored after every domain in its first order only.
    blan-carried: {method: blan, <<: *all, orders: 1, overrides: *long}
    blan-200: {method: blan, <<: *few, orders: 1, overrides: *short}
    srk-knowledge: {method: srk, <<: *all, orders: 1, overrides: *long}
    srk-200: {method: srk, <<: *few, orders: 1, overrides: *short}
    encoder-200: {method: encoder, <<: *few, orders: 1}
  evaluation:
    comparisons:
      - [lifelong-encoder-knowledge, lifelong-linear-knowledge]
      - [lifelong-encoder-knowledge, lifelong-encoder-200]
      - [lifelong-linear-knowledge, blan-carried]
      - [blan-carried, srk-knowledge]
      - [blan-carried, lnb-knowledge]
      - [lifelong-encoder-200, encoder-200]
      - [lifelong-encoder-200, lifelong-linear-200]
      - [lifelong-linear-200, blan-200]
      - [blan-200, srk-200]
      - [blan-200, lnb-200]
