# Wires to the stages of a corpus.


def each_text(of_bitext, of_monolingual):
    """One list over the running text: the bitexts' target sides, unless they are left out, and `monolingual`."""
    return joined(
        when(setting("contexts.from_bitexts"), each_bitext(of_bitext)),
        each(lambda scope: scope.config.monolingual, of_monolingual),
    )


def links(of):
    """`of` is `shard_of` or `shards_of`."""
    return when(entry("links"), of(rules.import_links), otherwise=of(rules.align))


def parses(of):
    """`of` is `shard_of` or `shards_of`."""
    return when(entry("trees"), of(rules.import_trees), otherwise=of(rules.parse))


def bitext_folders(parsed=False):
    tokens = shards_of(rules.tokenise_bitext)
    return each_bitext(record(segments=SEGMENTS, tokens=tokens, parses=when(parsed, parses(shards_of))))
