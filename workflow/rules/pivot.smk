rule candidates:
    """Find every frequent phrase's best paraphrases by equation 4."""
    input:
        upstream("candidates"),
    output:
        plan.output("candidates"),
    log:
        plan.log("candidates"),
    threads: cores("candidates")
    resources:
        mem_mb=memory("candidates"),
        runtime=minutes("candidates"),
    shell:
        RUN
