"""From files to tokens: bitext readers, the tokeniser, the parser and the public data sets."""
