about: RoBERTa-base, and blan-plus with and without it as teacher (use a GPU)
time: 20 h
extends: amazon20
params:
  folds: [0]
  runs:
    encoder-pooled: {method: encoder, setting: pooled}
    blan-plus-taught:
      {method: blan-plus, setting: pooled, overrides: {teacher: encoder, unlabelled: true, augment: 4.0}}
    blan-plus-pooled: {method: blan-plus, setting: pooled}
    tfidf-svm-pooled: {method: tfidf-svm, setting: pooled, overrides: {tune_threshold: true}}
