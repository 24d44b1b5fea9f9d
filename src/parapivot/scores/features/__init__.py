"""The one set of named features of a pair, on which every ranker draws. `named.Features` is the way in.

A name is `group.feature`, and a group is one function. No feature names a word or a language, so trees that were
trained on English serve any language. A feature is NaN where it is undefined.
"""
