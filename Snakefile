from snakemake.utils import min_version

min_version("9.10")


configfile: f"{workflow.basedir}/config.yaml"


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/targets.smk"
include: "workflow/rules/tokenise.smk"
include: "workflow/rules/align.smk"
include: "workflow/rules/parse.smk"
include: "workflow/rules/phrases.smk"
include: "workflow/rules/pivot.smk"
include: "workflow/rules/contexts.smk"
include: "workflow/rules/signatures.smk"
include: "workflow/rules/vectors.smk"
include: "workflow/rules/lexicon.smk"
include: "workflow/rules/study.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/report.smk"


rule all:
    """The lexicon and the config's `reports`; or its sweep, if it has one."""
    input:
        target("all"),
