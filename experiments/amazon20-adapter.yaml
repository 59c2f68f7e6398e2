about: lifelong-encoder with and without the packaged adapter, on ten folds
time: 12 min
extends: amazon20
params:
  vectors: {source: none}
  runs:
    lifelong-encoder-adapted: {method: lifelong-encoder, setting: knowledge, overrides: {adapter: reviews-1}}
    lifelong-encoder-adapted-long:
      {method: lifelong-encoder, setting: knowledge, overrides: {adapter: reviews-1, max_tokens: 256}}
    lifelong-encoder-knowledge: {method: lifelong-encoder, setting: knowledge}
  evaluation:
    comparisons:
      - [lifelong-encoder-adapted, lifelong-encoder-knowledge]
      - [lifelong-encoder-adapted-long, lifelong-encoder-adapted]
