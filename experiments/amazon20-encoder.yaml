about: A fine-tuned MiniLM, and a small student with and without it as teacher
time: 50 min
extends: amazon20
anchors:
  minilm: &minilm
    model: sentence-transformers/all-MiniLM-L6-v2
    max_tokens: 256
    # A schedule of one epoch ends too soon, and is worse on validation reviews.
    epochs: 2
    # The other runs are short or wait for it.
    threads: 2
    learning_rate: 1.0e-4
    dropout: 0.0
  student: &student {epochs: 4, patience: 1, learning_rate: 0.002, averaging: 0.998, calibrate: true}
params:
  folds: [0]
  runs:
    encoder-pooled: {method: encoder, setting: pooled, overrides: *minilm}
    han-taught:
      method: han
      setting: pooled
      overrides: {<<: *student, teacher: encoder, teacher_settings: *minilm, pi: 0.5, unlabelled: true, augment: 0.25}
    han-pooled: {method: han, setting: pooled, overrides: *student}
    tfidf-svm-pooled: {method: tfidf-svm, setting: pooled, overrides: {tune_threshold: true}}
  evaluation:
    comparisons:
      - [encoder-pooled, tfidf-svm-pooled]
      - [han-taught, han-pooled]
      - [han-taught, encoder-pooled]
