# Training and measuring our own rankers, and the bundled lexicon. See docs/training.md.
out: results/rankers
bitexts: [{ dataset: europarl-fr-en }]
monolingual: [{ dataset: news }, { dataset: wikipedia }]
judgments:
  - { dataset: ppdb-judgments, set: ppdb-sample }
  - { dataset: ppdb-judgments, set: wiki-sample }
reports: []

resources: { memory_mb: 12000 }
phrases: { tight: pivot }
syntax: { share: 0.1 }
monods: { weighting: ppmi, exact: true }

rankers:
  retrain: true
  changes: labels/rewrite/changes.tsv
  phrases: labels/expressions/phrases.tsv
  senses: labels/senses
  sentences: labels/languages/sentences.tsv
  other_changes: labels/languages/changes.tsv
  english:
    bitexts: &bundled [{ dataset: europarl-fr-en }, { dataset: tatoeba }]
    dictionaries: &wiktionary [{ dataset: wiktionary }]
    phrases.max_length: 5
    swap.pretrained: true
    lexicon: { min_candidate_count: 5, max_entries: 300000, min_swap: 0.15, compact_mb: 13 }
    lexicon.always: [fiscal burden] # Chan et al.'s example, which Europarl has too seldom to show it as a unit
  languages:
    - &other
      language: es
      bitexts: [{ dataset: tatoeba }]
      dictionaries: *wiktionary
      monolingual: []
      methods: [bip, swap]
      phrases: { max_length: 3, tight: true }
      lexicon: { only_lemmas: true, min_count: 3, min_candidate_count: 3, top: 30, min_swap: 0.15, compact_mb: 3.0 }
    - { <<: *other, language: pt }
    - { <<: *other, language: de }
    - { <<: *other, language: it, bitexts: [{ dataset: europarl-it-en }, { dataset: tatoeba }] }
    - { <<: *other, language: fr, bitexts: [{ dataset: europarl-fr-en, max_pairs: 1000000 }, { dataset: tatoeba }] }

learned:
  slices: [100000, 10000]
  transfer: [{ dataset: europarl-it-en, max_pairs: 100000 }]

# The catalogues are whichever the system has installed.
swap:
  ratings: labels/swap/pairs.tsv
  expressions: labels/expressions/training.tsv
  corpora:
    - name: bundled
      set: { bitexts: *bundled, dictionaries: *wiktionary, phrases.max_length: 5, lexicon: { min_candidate_count: 5 } }
    - { name: europarl, set: { lexicon: { min_candidate_count: 5 } } }
    - name: europarl-100k
      set: &small
        bitexts: [{ dataset: europarl-fr-en, max_pairs: 100000 }]
        monolingual: []
        lexicon: { min_count: 2, min_candidate_count: 1 }
    - { name: europarl-10k, set: { <<: *small, bitexts: [{ dataset: europarl-fr-en, max_pairs: 10000 }] } }
    - { name: europarl-30k-wiktionary, set: { <<: *small, bitexts: [{ dataset: europarl-fr-en, max_pairs: 30000 }], dictionaries: *wiktionary } }
    - { name: wiktionary, set: { <<: *small, bitexts: [], dictionaries: *wiktionary } }
    - { name: wiktionary-de, set: { <<: *small, bitexts: [], dictionaries: [{ dataset: wiktionary, pivot_language: de }] } }
    - { name: gettext-en, set: { <<: *small, bitexts: [{ files: [/usr/share/locale/fr] }] } }
  lists: labels/swap/lists.tsv
  other_corpora:
    - { name: europarl-30k-fr, set: { <<: *small, language: fr, bitexts: [{ dataset: europarl-fr-en, max_pairs: 30000 }] } }
    - { name: europarl-30k-fr-wiktionary, set: { <<: *small, language: fr, bitexts: [{ dataset: europarl-fr-en, max_pairs: 30000 }], dictionaries: *wiktionary } }
    - { name: gettext-es, set: { <<: *small, language: es, bitexts: [{ files: [/usr/share/locale/es] }] } }
    - { name: gettext-fr, set: { <<: *small, language: fr, bitexts: [{ files: [/usr/share/locale/fr] }] } }
    - { name: gettext-nl, set: { <<: *small, language: nl, bitexts: [{ files: [/usr/share/locale/nl] }] } }
    - { name: gettext-ru, set: { <<: *small, language: ru, bitexts: [{ files: [/usr/share/locale/ru] }] } }
    - { name: gettext-sv, set: { <<: *small, language: sv, bitexts: [{ files: [/usr/share/locale/sv] }] } }
    - { name: europarl-it, set: { <<: *small, language: it, bitexts: [{ dataset: europarl-it-en, max_pairs: 50000 }] } }
    - { name: tatoeba-es, set: { <<: *small, language: es, bitexts: [{ dataset: tatoeba }] } }
    - { name: tatoeba-es-wiktionary, set: { <<: *small, language: es, bitexts: [{ dataset: tatoeba }], dictionaries: *wiktionary } }
    - { name: wiktionary-nl, set: { <<: *small, language: nl, bitexts: [], dictionaries: *wiktionary } }
    - { name: wiktionary-pl, set: { <<: *small, language: pl, bitexts: [], dictionaries: *wiktionary } }
    - { name: wiktionary-ru, set: { <<: *small, language: ru, bitexts: [], dictionaries: *wiktionary } }
    - { name: wiktionary-fi, set: { <<: *small, language: fi, bitexts: [], dictionaries: *wiktionary } }

evaluation:
  pairs: ppdb-sample
  lists: wiki-sample
  pretrained_swap: true
  language_model_sample: 300
