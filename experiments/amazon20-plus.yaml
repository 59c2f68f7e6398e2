about: blan-plus against the SVM, pooled on three folds and with carried weights on one
time: 8 min
extends: amazon20
params:
  folds: [0, 1, 2]
  methods:
    blan-plus: {epochs: 3, patience: 1, min_steps: 0}
  runs:
    blan-plus-pooled: {method: blan-plus, setting: pooled}
    blan-plus-knowledge: {method: blan-plus, setting: knowledge, folds: [0], overrides: {epochs: 1}}
    no-stack: {method: blan-plus, setting: pooled, overrides: {stack: false}}
    lifelong-linear-pooled: {method: lifelong-linear, setting: pooled}
    tfidf-svm-pooled: {method: tfidf-svm, setting: pooled, overrides: {tune_threshold: true}}
