about: Forgetting on Amazon(20) over three orders, EWC and replay against it, and BLAN's filter with a margin
time: 35 min
extends: amazon20
anchors:
  # One short schedule for every network that learns domain after domain.
  schedule: &schedule {epochs: 2, learning_rate: 0.002}
  carried: &carried {<<: *schedule, carry_weights: true, tune_vectors: true}
  final: &final {setting: knowledge, scored: final, seeds: [0, 1, 2]}
  steps: &steps {<<: *final, orders: 3}
  # A remedy's strength is chosen by validation F1, on a fourth order.
  trial: &trial {method: blan, setting: knowledge, scored: final, seeds: [3]}
  replay_trial: &replay_trial {<<: *trial, setting: replay, replay_reviews: 200}
  replay: &replay {<<: *steps, method: blan, setting: replay, overrides: {<<: *carried, replay_weight: 0.2}}
  # As in amazon20-ablation.
  fresh: &fresh {epochs: 3, learning_rate: 0.004}
params:
  folds: [0]
  runs:
    lifelong-encoder-knowledge: {method: lifelong-encoder, <<: *steps}
    lifelong-linear-knowledge: {method: lifelong-linear, <<: *steps}
    blan-carried: {method: blan, <<: *steps, overrides: *carried}
    nblan-carried: {method: nblan, <<: *steps, overrides: *carried}
    srk-knowledge: {method: srk, <<: *steps, overrides: *schedule}
    blan-ewc: {method: blan, <<: *steps, overrides: {<<: *carried, ewc: 1}}
    blan-replay-200: {<<: *replay, replay_reviews: 200}
    blan-replay-2000: {<<: *replay, replay_reviews: 2000}
    trial-ewc-slight: {<<: *trial, overrides: {<<: *carried, ewc: 0.03}}
    trial-ewc-1: {<<: *trial, overrides: {<<: *carried, ewc: 1}}
    trial-ewc-30: {<<: *trial, overrides: {<<: *carried, ewc: 30}}
    trial-ewc-1000: {<<: *trial, overrides: {<<: *carried, ewc: 1000}}
    trial-replay-light: {<<: *replay_trial, overrides: {<<: *carried, replay_weight: 0.2}}
    trial-replay-equal: {<<: *replay_trial, overrides: {<<: *carried, replay_weight: 1}}
    margin-carried: {method: blan, <<: *final, overrides: {<<: *carried, min_ratio: 1.3}}
    margin-words-carried: {method: blan, <<: *final, overrides: {<<: *carried, min_ratio: 1.3, lifelong: words}}
    blan-knowledge: {method: blan, setting: knowledge, overrides: *fresh}
    margin-fresh: {method: blan, setting: knowledge, overrides: {<<: *fresh, min_ratio: 1.3}}
  evaluation:
    comparisons:
      - [blan-ewc, blan-carried]
      - [blan-replay-200, blan-carried]
      - [blan-replay-2000, blan-carried]
      - [blan-carried, nblan-carried]
      - [blan-carried, srk-knowledge]
      - [lifelong-encoder-knowledge, lifelong-linear-knowledge]
      - [lifelong-linear-knowledge, blan-replay-2000]
      - [margin-carried, blan-carried]
      - [margin-carried, nblan-carried]
      - [margin-words-carried, margin-carried]
      - [margin-words-carried, nblan-carried]
      - [margin-fresh, blan-knowledge]
