about: Why the networks, NBSVM-bi and LLV fall short of the paper on the stand-in
time: 15 min
extends: dsc24-skewed
anchors:
  longer: &longer {setting: alone, overrides: {epochs: 6, patience: 2, learning_rate: 0.004}}
params:
  runs:
    blan-longer-alone: {method: blan, <<: *longer}
    nblan-longer-alone: {method: nblan, <<: *longer}
    conv-tuned-pooled: {method: conv-grnn, setting: pooled, overrides: {tune_vectors: true}}
    nbsvm-bi-beta-1-pooled: {method: nbsvm-bi, setting: pooled, overrides: {beta: 1.0}}
    nbsvm-bi-beta-1-alone: {method: nbsvm-bi, setting: alone, overrides: {beta: 1.0}}
    llv-past-2: {method: llv, setting: knowledge, past_domains: 2}
  evaluation:
    comparisons:
      - [blan-longer-alone, nblan-longer-alone]
