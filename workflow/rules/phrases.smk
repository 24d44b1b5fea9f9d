rule count_words:
    """Count one shard's word links."""
    input:
        upstream("count_words"),
    output:
        plan.output("count_words"),
    log:
        plan.log("count_words"),
    resources:
        mem_mb=memory("count_words"),
        runtime=minutes("count_words"),
    shell:
        RUN


rule word_table:
    """Add up the word links."""
    input:
        upstream("word_table"),
    output:
        plan.output("word_table"),
    log:
        plan.log("word_table"),
    threads: cores("word_table")
    resources:
        mem_mb=memory("word_table"),
        runtime=minutes("word_table"),
    shell:
        RUN


rule count_phrases:
    """Extract and count one shard's phrase pairs."""
    input:
        upstream("count_phrases"),
    output:
        plan.output("count_phrases"),
    log:
        plan.log("count_phrases"),
    resources:
        mem_mb=memory("count_phrases"),
        runtime=minutes("count_phrases"),
    shell:
        RUN


rule count_labelled:
    """The same, under syntactic labels."""
    input:
        upstream("count_labelled"),
    output:
        plan.output("count_labelled"),
    log:
        plan.log("count_labelled"),
    resources:
        mem_mb=memory("count_labelled"),
        runtime=minutes("count_labelled"),
    shell:
        RUN


rule phrase_table:
    """Add up the shards and estimate the probabilities."""
    input:
        upstream("phrase_table"),
    output:
        plan.output("phrase_table"),
    log:
        plan.log("phrase_table"),
    threads: cores("phrase_table")
    resources:
        mem_mb=memory("phrase_table"),
        runtime=minutes("phrase_table"),
    shell:
        RUN
