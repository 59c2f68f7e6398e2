about: Why Conv-GRNN and NBSVM-bi fall short of the paper, on one fold
time: 4 min
extends: amazon20
params:
  folds: [0]
  runs:
    conv-tuned-pooled: {method: conv-grnn, setting: pooled, overrides: {tune_vectors: true, epochs: 3}}
    conv-tuned-alone:
      {method: conv-grnn, setting: alone, overrides: {tune_vectors: true, epochs: 5, learning_rate: 0.003}}
    nbsvm-bi-pooled: {method: nbsvm-bi, setting: pooled}
    nbsvm-bi-beta-1: {method: nbsvm-bi, setting: pooled, overrides: {beta: 1.0}}
