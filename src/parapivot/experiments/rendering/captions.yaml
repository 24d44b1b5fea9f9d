# What each table and figure shows. Intervals are 95% bootstrap intervals over source phrases.
table1: Table 1. A phrase's best paraphrases, among the top 100 of each bilingual method, with the published scores. Support counts the segments behind a pair.
table2: Table 2. BiP's top 100 with two antonyms inserted, ranked by BiP and by MonoDS, with the published scores.
table3: >-
  Table 3. Mean Kendall's tau-b between each method and the ratings, with its 95% interval. Gain is over the
  bilingual method on the same pairs; † and ‡ mark p of 0.05 and 0.01 or less in a one-tailed sign test over phrases.
table4: Table 4. Mean rating of BiP's candidates in each range of scores, with its 95% interval.
table5: Table 5. Mean rating of the candidates that pass both thresholds, with its 95% interval.
table6: Table 6. Mean of the best rating among each method's top K, with its 95% interval. Gain is over the bilingual method.
table7: Table 7. The paper's example pairs, with our ranks where the pair is among BiP's top 100.
table7_disagreements: >-
  Table 7, by rule. For each method, the two pairs that it most overrates and underrates: the largest gaps between
  its rank and the judges', as a share of a pool of 10 or more.
figure1: Figure 1. A phrase and its best paraphrase, each linked to the same pivot in the bitext.
figure2: Figure 2. Mean rating of each method's top K, with its 95% interval.
lsh_error: Mean absolute error of the cosine from signatures, beside that of ideal random hyperplanes.
antonyms: The share of words that have an antonym in their top 10, among the frequent words of the bitext.
study: How much of the frozen sample this run found, and the share of each method's top K that nobody rated.
agreement: Agreement between sheets on the items that two or more rated; alpha is Krippendorff's, for intervals.
calibration: Agreement of a filled sheet with the public mean ratings of the same pairs.
smoothing: MRR of pivoting with and without Kneser-Ney smoothing, against K.
ranking: MRR, MAP and coverage against K, over the judged candidates only and over full lists, where unjudged ones count as wrong.
correlation: Spearman's correlation with the mean ratings, with its 95% interval.
density: Each method's score against the mean rating, as counts of pairs.
comparisons: Paired differences between methods, with 95% intervals and two-sided bootstrap p-values.
examples: Each method's top 10 among all words that share a pivot, marked by the ratings.
sts: Pearson's r between PAS and the gold similarity, averaged over each year's test sets by their size.
sts_comparisons: Paired differences in Pearson's r, with 95% intervals over sentence pairs.
ablation: Cross-validated Spearman's correlation without each group of features, and the loss against the whole model.
precision: The share of correct pairs among those at or above a threshold of the learned score, on held-out folds.
lists: MRR and MAP over the judged lists, from models that never saw their pairs.
transfer: Spearman's correlation when the features come from another, smaller corpus, on held-out folds.
sweep: Every metric of every variant, on its own pairs and on those that all variants score, with the difference from the baseline.
claims: >-
  The papers' claims. A claim holds if our 95% interval lies within the range that it asserts, does not hold if the
  interval lies outside, and is otherwise inconclusive.
