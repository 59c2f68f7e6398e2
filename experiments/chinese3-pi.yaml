about: TSN over π, zero included, and with softer out-of-fold targets
time: 4 min
extends: chinese3
anchors:
  tsn: &tsn {method: tsn, setting: alone, shares: [0.1]}
params:
  seeds: [0]
  runs:
    pi-0: {<<: *tsn, overrides: {pi: 0.0}}
    pi-25: {<<: *tsn, overrides: {pi: 0.25}}
    pi-50: {<<: *tsn, overrides: {pi: 0.5}}
    pi-100: {<<: *tsn, overrides: {pi: 1.0}}
    pi-50-soft: {<<: *tsn, overrides: {pi: 0.5, temperature: 2.0, teacher_folds: 5}}
    teacher-2000: {method: nb-chi2, setting: alone}
    teacher-500: {method: nb-chi2, setting: alone, overrides: {features: 500}}
    teacher-8000: {method: nb-chi2, setting: alone, overrides: {features: 8000}}
