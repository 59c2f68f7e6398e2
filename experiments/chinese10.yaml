about: Lifelong learning over ten Chinese product categories, with the quick methods
time: 3 min
params:
  corpus: chinese10
  vectors: {source: none}
  methods:
    lnb: {min_votes: 6}
  runs:
    lifelong-linear-knowledge: {method: lifelong-linear, setting: knowledge, orders: 3}
    lifelong-linear-alone: {method: lifelong-linear, setting: alone}
    lnb-knowledge: {method: lnb, setting: knowledge, orders: 3}
    nb-alone: {method: nb, setting: alone}
    tfidf-svm-pooled: {method: tfidf-svm, setting: pooled, overrides: {tune_threshold: true}}
