# Which settings give `parapivot build` the best whole lists? Use after build.yaml, whose settings are the baseline.
out: results/experiments/build-lists
bitexts:
  - { dataset: europarl-fr-en, max_pairs: 50000 }
methods: [bip, monods, ppdb, pmi, swap]
sweep:
  development: true
  whole_lists: true
  variants:
    - { name: tight, set: { phrases.tight: true } }
    - { name: loose, set: { phrases.tight: false } }
    - { name: no smoothing, set: { mipa.smoothing: false } }
    - { name: counts and LSH, set: { monods.weighting: count, monods.exact: false } }
