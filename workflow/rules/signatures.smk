rule signatures:
    """Sign the lexicon's phrases by online LSH."""
    input:
        upstream("signatures"),
    output:
        plan.output("signatures"),
    log:
        plan.log("signatures"),
    threads: cores("signatures")
    resources:
        mem_mb=memory("signatures"),
        runtime=minutes("signatures"),
    shell:
        RUN
