# Chan et al.'s study on Moses' loose phrases, with a sample and ratings of its own. Use after papers.yaml.
out: results/experiments/loose-study
phrases: { tight: false }
syntax: { share: 1 }
study: { syntbip_top: 10 }
judgments:
  - set: study
    rater: model
    sample: labels/study/loose/sample.tsv
    sheets: [labels/study/loose/model-labels.csv, labels/study/loose/model-labels-second.csv]
reports: [chan2011]
evaluation: { calibration: [] }
