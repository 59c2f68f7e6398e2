about: lifelong-linear and blan-plus against the SVM on dsc24's published test set
time: 15 min
extends: dsc24-skewed
params:
  corpus: dsc24
  runs:
    blan-plus-pooled: {method: blan-plus, setting: pooled, overrides: {epochs: 3}}
    lifelong-linear-knowledge: {method: lifelong-linear, setting: knowledge}
    tfidf-svm-pooled: {method: tfidf-svm, setting: pooled, overrides: {tune_threshold: true}}
