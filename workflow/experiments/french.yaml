# French as the language to paraphrase: every method against the French Multi-SimLex.
out: results/experiments/french
language: fr
bitexts: [{ dataset: europarl-fr-en, max_pairs: 100000 }]
monolingual: []
judgments: []
reports: [substitutes]
methods: [bip, bip_kn, monods, ppdb, pmi, cos, mipa, swap]
phrases: { tight: true }
monods: { weighting: ppmi, exact: true }
