"""The names of our rankers and of their models. Planning a run reads these, and should not wait for numba."""

#: What each of the rankers needs, in the words of `methods.Method`.
RANKERS = dict.fromkeys(["learned", "swap"], ("phrases", "text", "contexts", "profile"))
MULTILINGUAL = "multilingual"  # the model of `swap` for every language but English


def model_kind(pretrained: bool) -> str:
    return "pretrained" if pretrained else "corpus-only"
