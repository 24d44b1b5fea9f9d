# MIPA on links as noisy as those behind the slides' lists, where smoothing should matter. Use after papers.yaml.
out: results/experiments/noisy-links
align: { threshold: 0.05 }
reports: [mipa2017]
evaluation: { sts: null }
