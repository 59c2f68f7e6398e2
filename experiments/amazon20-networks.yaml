about: Table 3's other networks, and blan-plus, on the first three replicates of amazon20
time: 45 min
extends: amazon20
anchors:
  pooled: &pooled {setting: pooled, overrides: {epochs: 10, patience: 2}}
params:
  folds: [0, 1, 2]
  methods:
    # On frozen vectors, its reading of a sentence is little more than the mean of the words.
    conv-grnn: {tune_vectors: true}
  # The slowest come first, which keeps all cores busy to the end.
  runs:
    srk-knowledge: {method: srk, setting: knowledge, overrides: {epochs: 6, patience: 2, min_steps: 0}}
    nblan-pooled: {method: nblan, <<: *pooled}
    lstm-grnn-pooled: {method: lstm-grnn, <<: *pooled}
    conv-grnn-pooled: {method: conv-grnn, <<: *pooled}
    blan-alone: {method: blan, setting: alone}
    nblan-alone: {method: nblan, setting: alone}
    han-alone: {method: han, setting: alone}
    srk-alone: {method: srk, setting: alone}
    lstm-grnn-alone: {method: lstm-grnn, setting: alone}
    conv-grnn-alone: {method: conv-grnn, setting: alone}
    blan-plus-pooled: {method: blan-plus, setting: pooled, overrides: {epochs: 4}}
  evaluation:
    comparisons:
      - [blan-knowledge, blan-alone]
      - [han-pooled, han-alone]
      - [srk-knowledge, srk-alone]
      - [nblan-pooled, nblan-alone]
      - [lstm-grnn-pooled, lstm-grnn-alone]
      - [conv-grnn-pooled, conv-grnn-alone]
      - [blan-alone, nblan-alone]
      - [blan-carried, srk-knowledge]
      - [blan-carried, nblan-pooled]
      - [blan-plus-pooled, lifelong-linear-knowledge]
