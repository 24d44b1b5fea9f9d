rule lexicon:
    """The lexicon alone."""
    input:
        target("lexicon"),


rule chan2011:
    """The tables and figures of Chan et al. 2011."""
    input:
        target("chan2011"),


rule mipa2017:
    """The tables and figures of MIPA."""
    input:
        target("mipa2017"),


rule learned:
    """Cross-validate and retrain the learned ranker."""
    input:
        target("learned"),


rule sample:
    """Draw a new sample for a judgment study."""
    input:
        target("sample"),


rule sheets:
    """Task sheets for the frozen samples."""
    input:
        target("sheets"),


rule sweep:
    """Compare the variants that the config's `sweep` lists."""
    input:
        target("sweep"),


rule compact:
    """A small lexicon for lookup and export, like the one in the package."""
    input:
        target("compact"),


rule figures:
    """Redraw the papers' figures from the committed tables."""
    localrule: True
    shell:
        f"{plan.python} -m parapivot.experiments.rendering.render {{plan.papers:q}}"


onsuccess:
    if plan.planned:
        print(f"The results are in {plan.out}", file=sys.stderr)
