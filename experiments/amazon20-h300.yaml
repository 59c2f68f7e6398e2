about: Carried BLAN and nBLAN at the paper's hidden size of 300, on the first replicate of amazon20
time: 35 min
extends: amazon20
anchors:
  carried: &carried
    setting: knowledge
    overrides:
      {hidden: 300, cpu_bfloat16: true, carry_weights: true, tune_vectors: true,
       epochs: 6, patience: 2, min_steps: 0}
params:
  folds: [0]
  runs:
    blan-h300-carried: {method: blan, <<: *carried}
    nblan-h300-carried: {method: nblan, <<: *carried}
  evaluation:
    comparisons:
      - [blan-h300-carried, nblan-h300-carried]
      - [blan-h300-carried, blan-carried]
      - [nblan-h300-carried, nblan-carried]
