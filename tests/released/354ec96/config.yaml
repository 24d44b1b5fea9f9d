out: full
bitexts: [{ dataset: example, max_pairs: 150 }]
monolingual: [{ dataset: example, max_lines: 100 }]
judgments: []
reports: []
scorers: [{ name: length, function: "scorer.py:length_difference" }]
phrases: { max_length: 2 }
monods: { bits: 64 }
vectors: { dimensions: 8, workers: 1 }
lexicon: { min_count: 4, top: 4 }
study: { phrases_per_length: 2, sentences: 2, min_count: 3, min_candidates: 2, bip_top: 3, syntbip_top: 2 }
