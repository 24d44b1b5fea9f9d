# Every setting, with its default. As it stands, this file runs the bundled synthetic example.
# Your own file needs only what differs: mappings merge with these, lists replace them.

out: results/example # folder for the lexicon, the tables and the manifest
keep_text: true # false leaves in `out` only a lexicon that holds no sentence, and puts the rest in `out`.private
cache: cache # folder for finished stages, shared between experiments
data_dir: null # folder of public data sets; null means $PARAPIVOT_DATA, or else ./data
seed: 1 # for LSH, word vectors, folds, sampling and the bootstrap
language: en # the language to paraphrase

bitexts: # the entries' keys are in docs/settings.md
  - dataset: example
dictionaries: [] # glossaries, term bases or the data set wiktionary, whose rows count as phrase pairs
monolingual: # running text or n-gram counts, besides the target side of the bitexts
  - dataset: example
judgments: # ratings to evaluate against
  - { dataset: example, set: pairs }
  - { dataset: example, set: lists }
  - { dataset: example, set: study }

methods: [bip, bip_kn, syntbip, monods, ppdb, pmi, cos, mipa, learned, swap] # the lexicon's columns
scorers: [] # your own methods: {name, function: "file.py:function", parameters, needs}
reports: [chan2011, mipa2017] # what a plain run makes besides the lexicon; `learned` retrains the ranker

resources: # none of these changes a result
  shards: null # jobs for each corpus stage; null chooses from the size of the input
  memory_mb: 6000 # budget for one job

corpus:
  max_sentence_length: 100 # pairs with more tokens on either side are skipped and counted

align:
  model1_iterations: 2 # of joint Model 1
  hmm_iterations: 2 # of the joint HMM
  null_probability: 0.12 # of a word being linked to nothing
  prune: 0.001 # word pairs below this probability in both directions are forgotten
  max_training_pairs: 2500000 # larger corpora train on an even sample
  threshold: 0.5 # links whose mean posterior is above it are kept

phrases:
  max_length: 4 # words in a phrase, on either side
  tight: false # true leaves out pairs with an unlinked word at an edge; pivot, only where that is on the pivot side

syntax: # used when `methods` has syntbip
  model: en_core_web_sm # spaCy model for bitexts that bring no `trees`
  min_label_count: 2 # a phrase's rarer labels are taken for stray parses
  share: 1 # of the sentences that spaCy parses; the others give no labels

contexts:
  width: 1 # words on each side of a phrase; each position is its own feature
  from_bitexts: true # also count the target side of the bitexts

monods:
  weighting: count # count, as in the paper, or ppmi
  bits: 512 # in a signature
  pool: 10000 # draws from N(0, 1) that stand in for the projection matrix
  exact: false # true scores by exact cosine instead of Hamming distance

vectors:
  file: null # word2vec or GloVe vectors to use instead of training CBOW
  dimensions: 200 # of a word vector
  window: 5 # words on each side
  epochs: 3 # passes over the text
  min_count: 3 # rarer words get no vector

mipa:
  smoothing: true # ppdb, pmi and mipa use Kneser-Ney probabilities

learned:
  pretrained: false # true also uses WordNet and sentence encoders: parapivot[pretrained]
  folds: 5 # for cross-validation
  slices: [] # also train on the first N pairs of the bitexts alone, as a user's small corpus would be
  transfer: [] # bitexts on whose lexicon the `learned` report also tests the ranker

swap:
  pretrained: false # true, for English, also uses WordNet and a sentence encoder: parapivot[pretrained]
  ratings: null # for the `swap` target: a TSV of corpus, phrase, candidate and usable
  expressions: null # for the same: a TSV of kind, expression and substitutes
  corpora: [] # for the same: {name, set: {setting: value}} for each corpus to train on
  lists: null # for the `languages` target: a TSV of language, phrase and substitutes
  other_corpora: [] # for the same: those of other languages, besides `rankers.languages`

lexicon:
  min_count: 5 # phrases seen this often get an entry; null chooses 2 to 5 by the corpus's size
  min_candidate_count: 2 # phrases seen this often may be listed as paraphrases; null chooses 1 or 2
  top: 20 # candidates kept for each phrase by bip, and as many again by swap; up to 10,000
  max_entries: null # if set, only this many words and likely expressions get an entry, the commonest first
  only_lemmas: false # true lists only lemmas and dictionaries' terms, from which a look-up makes the other forms
  always: [] # phrases that max_entries and the `compact` target keep in any case, as they do evaluation.examples
  ranking: null # the default order; null means the first of swap, learned, ppdb and bip that is in `methods`
  min_swap: 0.5 # `lookup` leaves out less likely substitutes, unless asked for all
  compact_mb: 10 # size limit of the `compact` target

rankers: # see docs/training.md
  retrain: false # true scores with models that this run trains, in place of the package's; languages, only outside English
  changes: null # for the `rankers` target: a TSV of rated changes, from which `rewrite` learns its confidence
  phrases: null # for the same: a TSV of phrases, rated for being an expression
  senses: null # for the same: a folder with the labels of English senses, as in labels/senses
  english: {} # for the same: {setting: value} for all in which the bundled lexicon differs from this config
  languages: [] # for the `languages` target: the same for each other bundled lexicon
  sentences: null # for that too: a TSV of language, sentence and substitutes
  other_changes: null # and a TSV of language, sentence, substitute and acceptable

study: # how the `sample` target draws a judgment study
  phrases_per_length: 25 # for each length from 1 to phrases.max_length
  sentences: 5 # for each phrase
  min_count: 5 # occurrences in the bitexts
  min_candidates: 10 # of BiP and SyntBiP together
  bip_top: 15 # candidates substituted from BiP
  syntbip_top: 15 # and from SyntBiP; more than the 10 of Table 6, or reranking could gain nothing there

evaluation:
  resamples: 1000 # bootstrap samples, over source phrases
  correct: 3 # the lowest mean rating of a correct paraphrase
  pairs: example-pairs # the judgments for pooled correlations, and for training `learned`
  lists: example-lists # the judgments for MRR and MAP
  calibration: [] # filled copies of the calibration sheet, to compare raters with `pairs`
  sts: example # data set of sentence similarities
  sts_stop_words: false # true drops stop words before PAS
  antonyms: example # data set of antonyms: wordnet or example
  pretrained_swap: false # true has `substitutes` also measure the pretrained model of swap
  language_model_sample: 0 # targets of each set on which `substitutes` also measures `substitute --pretrained`
  examples:
    table1: huge amount of # Chan et al.'s Table 1
    table2: reluctant # their Table 2
    inserted: [willing, eager] # the antonyms put into that list
    figure1: thrown into jail # their Figure 1
    words: [cultural, hardware] # the MIPA slides' examples
  bip_bins: [1, 0.37, 0.14, 0.05, 0.018, 0.0067, 0.0025, 0.00091, 0.00034, 0.00012, 0.000045] # upper bin edges of Table 4
  monods_bins: [1, 0.95, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0] # the same for MonoDS
  bip_thresholds: [0.05, 0.01, 0.0067] # of Table 5
  monods_thresholds: [0.9, 0.8, 0.7] # of Table 5

sweep: # see docs/sweeps.md
  grid: [] # {setting, values}; every combination is a variant
  variants: [] # {name, set: {setting: value}}
  development: false # true evaluates on the development data alone
  whole_lists: false # true also measures whole English lists against the substitutes that people gave
