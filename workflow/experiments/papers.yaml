# The reproduction of Chan et al. 2011 and MIPA, with the papers' settings.
out: results/papers

bitexts:
  - dataset: europarl-fr-en
monolingual:
  - dataset: news
  - dataset: wikipedia
judgments:
  - { dataset: ppdb-judgments, set: ppdb-sample }
  - { dataset: ppdb-judgments, set: wiki-sample }
  - { dataset: swords, set: test }
  - { dataset: substitution-judgments, set: judgments }
  - set: study
    rater: model
    sample: labels/study/sample.tsv
    sheets: [labels/study/model-labels.csv, labels/study/model-labels-second.csv]

reports: [chan2011, mipa2017]

resources: { memory_mb: 12000 } # syntbip and learned need more than the default budget to score all of Europarl

phrases: { max_length: 4, tight: true } # as in Thrax
syntax: { share: 0.65 } # 1.3 million sentences, the size of Chan et al.'s bitext
contexts: { width: 1 }
monods: { weighting: count, bits: 512, pool: 10000, exact: false }
align: { threshold: 0.5 }

evaluation:
  pairs: ppdb-sample
  lists: wiki-sample
  calibration:
    - labels/study/model-labels-calibration.csv
    - labels/study/model-labels-calibration-in-context.csv
  sts: sts
  antonyms: wordnet
