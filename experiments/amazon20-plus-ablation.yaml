about: blan-plus without each ingredient, pooled on one fold
time: 5 min
extends: amazon20-plus
anchors:
  without: &without {method: blan-plus, setting: pooled, folds: [0]}
params:
  runs:
    blan-plus-pooled: *without
    no-knowledge-inputs: {<<: *without, overrides: {knowledge_inputs: false}}
    no-out-of-fold: {<<: *without, overrides: {ratio_folds: 1}}
    no-class-weights: {<<: *without, overrides: {class_weights: false}}
