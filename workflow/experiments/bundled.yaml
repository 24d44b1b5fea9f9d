# The lexicon in the package: `parapivot run compact --config workflow/experiments/bundled.yaml`,
# and then copy results/bundled/compact/ to src/parapivot/lexicon/english/.
out: results/bundled
bitexts:
  - dataset: europarl-fr-en
monolingual:
  - dataset: news
  - dataset: wikipedia
judgments: []
reports: []

resources: { memory_mb: 12000 }
phrases: { tight: true }
syntax: { share: 0.1 }
monods: { weighting: ppmi, exact: true }
swap: { pretrained: true }
lexicon: { min_count: 5, min_candidate_count: 5, max_entries: 150000, min_swap: 0.15 }
