about: lifelong-encoder against lifelong-linear on ten folds, with few labels, and encoding only doubtful reviews
time: 25 min
extends: amazon20
params:
  vectors: {source: none}
  runs:
    lifelong-encoder-knowledge: {method: lifelong-encoder, setting: knowledge, labels: [0, 20, 100], orders: 2}
    lifelong-encoder-doubtful: {method: lifelong-encoder, setting: knowledge, overrides: {encoded_share: 0.18}}
    lifelong-linear-knowledge: {method: lifelong-linear, setting: knowledge}
    lifelong-encoder-alone: {method: lifelong-encoder, setting: alone, labels: [20, 100]}
