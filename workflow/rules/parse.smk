rule parse:
    """Find the constituents of one shard, with spaCy or in the user's trees."""
    input:
        upstream("parse"),
    output:
        plan.output("parse"),
    log:
        plan.log("parse"),
    resources:
        mem_mb=memory("parse"),
        runtime=minutes("parse"),
    shell:
        RUN
