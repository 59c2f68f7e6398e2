about: lifelong-linear and blan-plus on dsc24's published test set
time: 6 min
extends: dsc24-skewed
params:
  corpus: dsc24
  runs:
    blan-plus-pooled: {method: blan-plus, setting: pooled, overrides: {epochs: 1}}
    lifelong-linear-knowledge: {method: lifelong-linear, setting: knowledge}
