rule read_bitext:
    """Read a bitext in any format into a table of segments."""
    input:
        upstream("read_bitext"),
    output:
        plan.output("read_bitext"),
    log:
        plan.log("read_bitext"),
    resources:
        mem_mb=memory("read_bitext"),
        runtime=minutes("read_bitext"),
    shell:
        RUN


rule read_annotations:
    """Read a file of links or trees, one line a pair."""
    input:
        upstream("read_annotations"),
    output:
        plan.output("read_annotations"),
    log:
        plan.log("read_annotations"),
    localrule: True
    resources:
        mem_mb=memory("read_annotations"),
        runtime=minutes("read_annotations"),
    shell:
        RUN


rule read_monolingual:
    """Read running text or n-gram counts."""
    input:
        upstream("read_monolingual"),
    output:
        plan.output("read_monolingual"),
    log:
        plan.log("read_monolingual"),
    resources:
        mem_mb=memory("read_monolingual"),
        runtime=minutes("read_monolingual"),
    shell:
        RUN


rule tokenise_bitext:
    """Turn one shard of a bitext into integer arrays."""
    input:
        upstream("tokenise_bitext"),
    output:
        plan.output("tokenise_bitext"),
    log:
        plan.log("tokenise_bitext"),
    threads: cores("tokenise_bitext")
    resources:
        mem_mb=memory("tokenise_bitext"),
        runtime=minutes("tokenise_bitext"),
    shell:
        RUN


rule tokenise_monolingual:
    """Turn one shard of monolingual text into integer arrays."""
    input:
        upstream("tokenise_monolingual"),
    output:
        plan.output("tokenise_monolingual"),
    log:
        plan.log("tokenise_monolingual"),
    resources:
        mem_mb=memory("tokenise_monolingual"),
        runtime=minutes("tokenise_monolingual"),
    shell:
        RUN
