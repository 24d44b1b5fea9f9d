# Training the corpus-only model of swap. The catalogues are whichever the system has installed.
out: results/experiments/swap
bitexts: [{ dataset: europarl-fr-en }]
monolingual: []
judgments: []
reports: []
methods: [bip, swap]
resources: { memory_mb: 12000 }
phrases: { tight: true }
lexicon: { min_count: 2, min_candidate_count: 1 }

swap:
  ratings: workflow/swap/model-labels.tsv
  corpora:
    - name: europarl
      set:
        monolingual: [{ dataset: news }, { dataset: wikipedia }]
        lexicon.min_count: 5
        lexicon.min_candidate_count: 5
        lexicon.max_entries: 1000000
    - { name: europarl-100k, set: { bitexts: [{ dataset: europarl-fr-en, max_pairs: 100000 }] } }
    - { name: europarl-10k, set: { bitexts: [{ dataset: europarl-fr-en, max_pairs: 10000 }] } }
    - { name: europarl-30k-fr, set: { language: fr, bitexts: [{ dataset: europarl-fr-en, max_pairs: 30000 }] } }
    - { name: gettext-en, set: { bitexts: [{ files: [/usr/share/locale/fr] }] } }
    - { name: gettext-es, set: { language: es, bitexts: [{ files: [/usr/share/locale/es] }] } }
    - { name: gettext-fr, set: { language: fr, bitexts: [{ files: [/usr/share/locale/fr] }] } }
    - { name: gettext-nl, set: { language: nl, bitexts: [{ files: [/usr/share/locale/nl] }] } }
    - { name: gettext-ru, set: { language: ru, bitexts: [{ files: [/usr/share/locale/ru] }] } }
    - { name: gettext-sv, set: { language: sv, bitexts: [{ files: [/usr/share/locale/sv] }] } }
