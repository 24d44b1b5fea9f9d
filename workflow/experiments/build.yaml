# What `parapivot build` changes in config.yaml: no example, no evaluation and no parsing.
keep_text: false
monolingual: []
judgments: []
reports: []
methods: [bip, bip_kn, monods, ppdb, pmi, cos, mipa, learned, swap]
lexicon: { min_count: null, min_candidate_count: null }

phrases: { tight: pivot } # so that `in addition` is a phrase, although `in` is unlinked

# Chosen by build-lists.yaml.
monods: { weighting: ppmi, exact: true }
