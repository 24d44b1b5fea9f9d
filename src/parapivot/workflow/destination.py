"""Where a run's results go. Without `keep_text`, all that holds text goes to a private folder beside `out`."""

import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from parapivot.core.config import Config
from parapivot.core.errors import ParapivotError
from parapivot.core.storage import BOOKKEEPING, user_path
from parapivot.lexicon.layout import private_folder
from parapivot.workflow.output import Output, check_output, lock_output

#: The part that goes to `out` when all others go to the private folder.
SHAREABLE = "shareable"
_KEEP_TEXT = "pass --keep-text to have everything, with your text, in one folder."


class Destination(NamedTuple):
    out: Path
    whole: Path  # `out` itself, or its private folder
    cache: Path

    @classmethod
    def of(cls, config: Config, base: Path) -> "Destination":
        """Relative paths start at `base`, the folder that the user is in."""
        out, cache = (Path(os.path.abspath(base / user_path(name))) for name in (config.out, config.cache))
        return cls(out, out if config.keep_text else private_folder(out), cache)

    @property
    def is_split(self) -> bool:
        return self.whole != self.out

    def check(self, config: Config) -> None:
        """Before any work is done."""
        check_output(config, self.out)
        if not self.is_split:
            return
        if self.cache.resolve().is_relative_to(self.out.resolve()):
            cause = "is within the output folder, and a cache holds all of the text."
            raise ParapivotError(cause, f"Put `cache` elsewhere, or {_KEEP_TEXT}", path=self.cache)
        with self._making_private():
            if self.whole.exists() and not (self.whole / BOOKKEEPING).is_dir() and any(self.whole.iterdir()):
                cause = "was not written by parapivot, and is where the private part of the lexicon would go."
                raise ParapivotError(cause, "Choose another output folder, or move it away.", path=self.whole)
        check_output(config, self.whole)

    @contextmanager
    def privately(self) -> Iterator[None]:
        """If there is a private folder, it is made, and whatever is written meanwhile is for the owner alone."""
        if not self.is_split:
            yield
            return
        lock_output(self.out).release()  # which makes `out`, as readable as the user's folders usually are
        with umask(stat.S_IRWXG | stat.S_IRWXO):
            with self._making_private():
                (self.whole / BOOKKEEPING).mkdir(parents=True, exist_ok=True)
                self.whole.chmod(stat.S_IRWXU)
                (self.whole / ".gitignore").write_text("*\n")
            yield

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """For one run alone."""
        with self.privately(), ExitStack() as locks:
            for folder in dict.fromkeys([self.out, self.whole]):
                locks.callback(lock_output(folder).release)
            yield

    def has(self, keys: dict[str, str], is_claimed: bool = True) -> bool:
        """Whether each part is there as it was made under its key."""
        whole, out = Output(self.whole), Output(self.out)
        if not all(
            out.has("lexicon", key) if part == SHAREABLE else whole.has(part, key) for part, key in keys.items()
        ):
            return False
        for output in (whole, out) if is_claimed else ():
            output.save_stamps()
        return True

    @contextmanager
    def _making_private(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = f"cannot be written ({error.strerror}), and the private part of the lexicon goes there."
            raise ParapivotError(cause, f"Choose another output folder, or {_KEEP_TEXT}", path=self.whole) from None


@contextmanager
def umask(mask: int) -> Iterator[None]:
    usual = os.umask(mask)
    try:
        yield
    finally:
        os.umask(usual)
