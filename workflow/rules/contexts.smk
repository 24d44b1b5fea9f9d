rule unigrams:
    """Count the words of the monolingual text."""
    input:
        upstream("unigrams"),
    output:
        plan.output("unigrams"),
    log:
        plan.log("unigrams"),
    resources:
        mem_mb=memory("unigrams"),
        runtime=minutes("unigrams"),
    shell:
        RUN


rule count_contexts:
    """Count the words around a list of phrases in one shard."""
    input:
        upstream("count_contexts"),
    output:
        plan.output("count_contexts"),
    log:
        plan.log("count_contexts"),
    resources:
        mem_mb=memory("count_contexts"),
        runtime=minutes("count_contexts"),
    shell:
        RUN


rule contexts:
    """Add up the contexts."""
    input:
        upstream("contexts"),
    output:
        plan.output("contexts"),
    log:
        plan.log("contexts"),
    threads: cores("contexts")
    resources:
        mem_mb=memory("contexts"),
        runtime=minutes("contexts"),
    shell:
        RUN
