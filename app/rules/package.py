"""What the server knows of an installed game, whether or not it works."""

import traceback
from dataclasses import dataclass
from pathlib import Path

from app.i18n import _
from app.rules.system import System


@dataclass(frozen=True, eq=False)
class GamePackage:
    id: str
    """The name of its entry point."""
    source: str
    """The name and version of its distribution."""
    system: System | None = None
    """None if it is broken."""
    folder: Path | None = None
    """Where its `templates` and `style.css` are. None for a built-in game, whose files are among Storytable's."""
    problem: str = ""
    """Why it is broken, in a sentence for the host."""

    def broken_by(self, error: BaseException) -> "GamePackage":
        return GamePackage(
            self.id, self.source, problem=error.args[0] if isinstance(error, Unfit) else described(error)
        )


class Unfit(Exception):
    """A package does not keep to the rules for a game. The message says how."""


def described(error: BaseException) -> str:
    """An error of a package's own code, in one line. Only for errors at start-up, which cannot quote a user."""
    reason = str(error).strip().partition("\n")[0][:300]
    what = f"{type(error).__name__}: {reason}" if reason else type(error).__name__
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "importlib" not in frame.filename]
    # The first frame is that of the handler.
    if len(frames) < 2:
        return _("It raised “{error}”.", error=what)
    file = "/".join(Path(frames[-1].filename).parts[-2:])
    return _("It raised “{error}” at line {line} of {file}.", error=what, line=frames[-1].lineno, file=file)
