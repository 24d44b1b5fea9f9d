# What `parapivot build` changes in config.yaml: no example, no evaluation and no parsing.
monolingual: []
judgments: []
reports: []
methods: [bip, bip_kn, monods, ppdb, pmi, cos, mipa, learned]
lexicon: { min_count: null, min_candidate_count: null }

# Chosen by build-defaults.yaml.
mipa: { smoothing: false }
monods: { weighting: ppmi, exact: true }
