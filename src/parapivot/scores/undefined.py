"""Where a method has no score."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def defined(probabilities: NDArray[Any]) -> NDArray[Any]:
    """Phrases that share no pivot have no paraphrase probability (Chan et al., section 3.2)."""
    return np.where(probabilities > 0, probabilities, np.nan)
