# How much does more monolingual text help? The baseline has the bitext's English and the news.
# Use after development.yaml.
out: results/experiments/monolingual-size
sweep:
  variants:
    - { name: bitext alone, set: { monolingual: [] } }
    - { name: news alone, set: { contexts.from_bitexts: false } }
    - { name: with Wikipedia, set: { monolingual: [{ dataset: news }, { dataset: wikipedia }] } }
