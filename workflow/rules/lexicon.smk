rule score_lexicon:
    """Score the lexicon's pairs by every method."""
    input:
        upstream("score_lexicon"),
    output:
        plan.output("score_lexicon"),
    log:
        plan.log("score_lexicon"),
    threads: cores("score_lexicon")
    resources:
        mem_mb=memory("score_lexicon"),
        runtime=minutes("score_lexicon"),
    shell:
        RUN


rule cut_lexicon:
    """Cut a small lexicon from the full one."""
    input:
        upstream("cut_lexicon"),
    output:
        plan.output("cut_lexicon"),
    log:
        plan.log("cut_lexicon"),
    resources:
        mem_mb=memory("cut_lexicon"),
        runtime=minutes("cut_lexicon"),
    shell:
        RUN
