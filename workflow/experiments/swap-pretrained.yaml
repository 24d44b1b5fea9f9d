# Training the pretrained model of swap, which ranks the bundled lexicon. Use after swap.yaml.
out: results/experiments/swap-pretrained
monolingual: [{ dataset: news }, { dataset: wikipedia }]
lexicon: { min_count: 5, min_candidate_count: 5, max_entries: 1000000 }
swap:
  pretrained: true
  corpora: [{ name: europarl, set: {} }]
