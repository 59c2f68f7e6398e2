about: lifelong-linear, blan-plus and the SVM on dsc24's published test set
time: 10 min
extends: dsc24-skewed
params:
  corpus: dsc24
  runs:
    blan-plus-pooled: {method: blan-plus, setting: pooled, overrides: {epochs: 1}}
    lifelong-linear-knowledge: {method: lifelong-linear, setting: knowledge}
    tfidf-svm-pooled: {method: tfidf-svm, setting: pooled, overrides: {tune_threshold: true, c: [0.5, 0.125]}}
