about: blan-plus's network without its knowledge inputs, and without out-of-fold ratios, pooled on one fold
time: 5 min
extends: amazon20
anchors:
  pooled: &pooled {method: blan-plus, setting: pooled}
params:
  folds: [0]
  methods:
    # The linear model would hide what the network loses.
    blan-plus: {epochs: 4, stack: false}
  runs:
    blan-plus-pooled: *pooled
    no-knowledge-inputs: {<<: *pooled, overrides: {knowledge_inputs: false}}
    no-out-of-fold: {<<: *pooled, overrides: {ratio_folds: 1}}
