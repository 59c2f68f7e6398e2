about: BLAN by Algorithm 1 with each part changed in turn, on one fold and a short schedule
time: 9 min
extends: amazon20
anchors:
  blan: &blan {method: blan, setting: knowledge}
params:
  folds: [0]
  methods:
    blan: {epochs: 3, learning_rate: 0.004}
  runs:
    blan-knowledge: *blan
    words-only: {<<: *blan, overrides: {lifelong: words}}
    sentences-only: {<<: *blan, overrides: {lifelong: sentences}}
    no-filter: {<<: *blan, overrides: {min_support: 0}}
    support-15: {<<: *blan, overrides: {min_support: 15}}
    past-5: {<<: *blan, past_domains: 5}
