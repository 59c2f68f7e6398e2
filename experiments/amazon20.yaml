about: BLAN's Table 3 on Amazon(20), all twelve methods in both columns, at H = 64
time: 45 min
anchors:
  counting: &counting {stop_words: lnb, min_count: 3}
  network: &network {hidden: 64}
params:
  corpus: amazon20
  folds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
  vectors: {source: encoder, dimensions: 300}
  runs:
    blan-pooled: {method: blan, setting: pooled, folds: [0]}
