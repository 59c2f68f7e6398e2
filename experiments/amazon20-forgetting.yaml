about: One pass through Amazon(20), scored by the last model, with BLAN's variants and the remedies for forgetting
time: 13 min
extends: amazon20
anchors:
  final: &final {setting: knowledge, scored: final}
  steps: &steps {<<: *final, orders: 1}
  carried: &carried {epochs: 2, learning_rate: 0.002, carry_weights: true, tune_vectors: true}
params:
  folds: [0, 1, 2]
  runs:
    blan-replay:
      {method: blan, <<: *steps, setting: replay, replay_reviews: 2000, overrides: {<<: *carried, replay_weight: 0.2}}
    blan-ewc: {method: blan, <<: *steps, overrides: {<<: *carried, ewc: 1}}
    blan-final: {method: blan, <<: *steps, overrides: *carried}
    nblan-final: {method: nblan, <<: *steps, overrides: *carried}
    blan-mean: {method: blan, <<: *final, overrides: {<<: *carried, scaling: mean}}
    blan-margin: {method: blan, <<: *final, overrides: {<<: *carried, min_ratio: 1.3}}
    lifelong-encoder-final: {method: lifelong-encoder, <<: *steps}
    lifelong-linear-final: {method: lifelong-linear, <<: *steps}
  evaluation:
    comparisons:
      - [blan-ewc, blan-final]
      - [blan-replay, blan-final]
      - [blan-final, nblan-final]
      - [blan-mean, nblan-final]
      - [blan-margin, nblan-final]
      - [lifelong-linear-final, blan-replay]
