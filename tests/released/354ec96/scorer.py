def length_difference(pairs):
    return -(pairs["phrase"].str.len() - pairs["paraphrase"].str.len()).abs()
