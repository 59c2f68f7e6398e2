# The starter experiment. `./run --help` lists the others, and docs/parameters.md explains every key.
corpus: starter

corpora:
  starter:
    source: {path: data/starter/reviews.csv}
    text: {language: english, normalise: stem}
  amazon20:
    source: {public: amazon20}
    text: {language: english, normalise: lemma, pretokenised: true}
  snap24:
    source: {public: snap24, sample: 10000, seed: 0}
    text: {language: english, normalise: lemma}
  dsc10:
    source: {public: dsc10}
    text: {language: english, normalise: none, pretokenised: true}
  dsc24:
    source: {public: dsc24}
    text: {language: english, normalise: none, pretokenised: true}
  dsc24-skewed:
    source: {public: dsc24-skewed, seed: 0}
    text: {language: english, normalise: none, pretokenised: true}
  asc19:
    source: {public: asc19}
    text: {language: english, normalise: stem}
  chinese3:
    source: {public: chinese3, seed: 0}
    text: {language: chinese}
  chinese10:
    source: {public: chinese10}
    text: {language: chinese}
  wide:
    source: {public: wide}
    text: {language: english, normalise: stem}
  # Neither language is English, but both put spaces between their words.
  languages:
    source: {public: languages}
    text: {language: english, normalise: none}
  # To use your own reviews, add an entry like this one and name it under `corpus`. The file stays out of Git.
  # shop:
  #   source:
  #     path: data/shop.csv
  #   text: {language: english, normalise: stem}

split: {seed: 0}
folds: [0]
seeds: [0]

# The counts of the knowledge base, which only blan and blan-plus read. `nb` has its own: methods.nb.smoothing.
bayes: {smoothing: 1.0, min_count: 3}
patterns: {min_support: 10, min_ratio: 1.0, max_length: 1}
vectors:
  source: skip-gram
  dimensions: 100
  min_count: 2
  window: 5
  epochs: 40
  seed: 0
  model: sentence-transformers/all-MiniLM-L6-v2
  path: null

# The settings that are changed most often. A key that is left out has its default.
methods:
  majority: {}
  nb: {smoothing: 1.0, negation: true, stop_words: none, min_count: 1}
  nb-chi2: {features: 2000, smoothing: 1.0}
  llv: {smoothing: 0.1, negation: true, stop_words: none, min_count: 1}
  lsc: {smoothing: 0.1, negation: true, stop_words: none, min_count: 1, min_votes: 11}
  lnb: {smoothing: 0.1, negation: true, stop_words: none, min_count: 1, min_votes: 11}
  nbsvm-uni: {c: 1.0, beta: 0.25, min_count: 1}
  nbsvm-bi: {c: 1.0, beta: 0.25, min_count: 1}
  tfidf-svm: {c: [0.5, 0.125, 0.03, 2.0], tune_threshold: false}
  lifelong-linear: {}
  lifelong-encoder: {encoder: intfloat/e5-small-v2, max_tokens: 128, ridge: 10.0, encoded_share: 1.0}
  conv-grnn: {hidden: 64, epochs: 20, learning_rate: 0.001, dropout: 0.5, class_weights: false}
  lstm-grnn: {hidden: 64, epochs: 20, learning_rate: 0.001, dropout: 0.5, class_weights: false}
  han: {hidden: 64, epochs: 20, learning_rate: 0.001, dropout: 0.5, class_weights: false}
  srk: {hidden: 64, epochs: 20, learning_rate: 0.001, dropout: 0.5}
  nblan: {hidden: 64, epochs: 20, learning_rate: 0.001, dropout: 0.5, class_weights: false}
  blan:
    hidden: 64
    epochs: 20
    learning_rate: 0.001
    dropout: 0.5
    class_weights: false
    score_penalty: 0.01
    lifelong: both
    sentence_rule: product
    ratio_folds: 1
  blan-plus: {hidden: 64, knowledge_inputs: true, stack: true}
  rnn: {hidden: 64, epochs: 20, learning_rate: 0.001, dropout: 0.5, pooling: max}
  tsn:
    hidden: 64
    epochs: 20
    learning_rate: 0.001
    dropout: 0.5
    pooling: max
    teacher: nb-chi2
    pi: 0.5
    temperature: 1.0
    teacher_folds: 1
  encoder: {model: FacebookAI/roberta-base, max_tokens: 256, epochs: 3, learning_rate: 2.0e-5}

runs:
  nb-alone: {method: nb, setting: alone}
  nb-pooled: {method: nb, setting: pooled}
  tfidf-svm-pooled: {method: tfidf-svm, setting: pooled}
  lifelong-linear-knowledge: {method: lifelong-linear, setting: knowledge, orders: 2}
  nblan-pooled: {method: nblan, setting: pooled}
  blan-alone: {method: blan, setting: alone, overrides: {class_weights: true, min_steps: 30}}
  blan-knowledge: {method: blan, setting: knowledge, overrides: {class_weights: true, min_steps: 30}}
  blan-pooled: {method: blan, setting: pooled}
  nb-chi2-pooled: {method: nb-chi2, setting: pooled}
  rnn-pooled: {method: rnn, setting: pooled}
  tsn-pooled: {method: tsn, setting: pooled}

evaluation: {resamples: 1000, confidence: 0.95, seed: 0, reference: null, comparisons: [], external: {}}
report: {examples: 4, seed: 0, speed: null}
compute:
  workers: null
  scheduler: null
