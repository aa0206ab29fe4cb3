"""The package's exception and its category of warning."""

import inspect
import warnings
from typing import Literal

# BEGIN GENERATED kinds
ErrorKind = Literal[
    "out_of_bounds",
    "unknown_node",
    "invalid_cost",
    "invalid_option",
    "overflow",
    "internal",
    "bad_input",
    "cancelled",
]
# END GENERATED kinds


class Error(ValueError):
    """Bad input. Finding no path is an answer, not an error."""

    key: int | None = None
    """The key of the request, if a scheduler refused one."""

    def __init__(self, message: str, reason: ErrorKind = "bad_input") -> None:
        super().__init__(message)
        self.reason: ErrorKind = reason
        """The kind of error. Each kind has the same name in every language."""


class WayfareWarning(UserWarning):
    """Something in a file, an array or a query may not mean what was intended."""


def warn(message: str) -> None:
    """Issues a warning that points to the line which called this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, WayfareWarning, stacklevel=level)
