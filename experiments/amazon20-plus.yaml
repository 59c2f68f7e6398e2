about: blan-plus against the SVM, pooled on three folds and with carried weights on one
time: 15 min
extends: amazon20
anchors:
  carried: &carried {setting: knowledge, folds: [0]}
params:
  folds: [0, 1, 2]
  methods:
    blan-plus: {epochs: 4}
  runs:
    blan-plus-pooled: {method: blan-plus, setting: pooled}
    blan-plus-knowledge: {method: blan-plus, <<: *carried, overrides: {epochs: 3, patience: 1, min_steps: 0}}
    no-stack: {method: blan-plus, setting: pooled, overrides: {stack: false}}
    lifelong-linear-pooled: {method: lifelong-linear, setting: pooled}
    lifelong-linear-knowledge: {method: lifelong-linear, <<: *carried}
    tfidf-svm-pooled: {method: tfidf-svm, setting: pooled, overrides: {tune_threshold: true}}
  report: {speed: metrics/benchmarks.json}
