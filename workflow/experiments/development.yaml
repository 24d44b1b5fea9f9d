# The base of the shipped sweeps: a tenth of Europarl, evaluated on the development data alone.
bitexts:
  - { dataset: europarl-fr-en, max_pairs: 200000 }
monolingual:
  - dataset: news
judgments:
  - { dataset: ppdb-judgments, set: ppdb-sample }
  - { dataset: swords, set: dev }
methods: [bip, monods]
evaluation: { pairs: ppdb-sample, lists: null }
sweep: { development: true }
