# French alone, against French and Italian.
# Use after development.yaml.
out: results/experiments/pivot-languages
methods: [bip, ppdb]
sweep:
  variants:
    - name: French and Italian
      set:
        bitexts:
          - { dataset: europarl-fr-en, max_pairs: 200000 }
          - { dataset: europarl-it-en, max_pairs: 100000 }
