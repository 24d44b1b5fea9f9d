from snakemake.utils import min_version

min_version("9.27")


configfile: f"{workflow.basedir}/config.yaml"


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/helpers/corpus.smk"
include: "workflow/helpers/scores.smk"
include: "workflow/helpers/judgments.smk"
include: "workflow/helpers/training.smk"
include: "workflow/helpers/results.smk"
include: "workflow/rules/read.smk"
include: "workflow/rules/tokenise.smk"
include: "workflow/rules/align.smk"
include: "workflow/rules/parse.smk"
include: "workflow/rules/dictionary.smk"
include: "workflow/rules/phrases.smk"
include: "workflow/rules/contexts.smk"
include: "workflow/rules/vectors.smk"
include: "workflow/rules/profile.smk"
include: "workflow/rules/expressions.smk"
include: "workflow/rules/pivot.smk"
include: "workflow/rules/lexicon.smk"
include: "workflow/rules/judgments.smk"
include: "workflow/rules/study.smk"
include: "workflow/rules/chan2011.smk"
include: "workflow/rules/mipa2017.smk"
include: "workflow/rules/learned.smk"
include: "workflow/rules/substitutes.smk"
include: "workflow/rules/swap.smk"
include: "workflow/rules/relations.smk"
include: "workflow/rules/package.smk"
include: "workflow/rules/sentences.smk"
include: "workflow/rules/languages.smk"
include: "workflow/rules/ablation.smk"
include: "workflow/rules/sweep.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/targets.smk"
