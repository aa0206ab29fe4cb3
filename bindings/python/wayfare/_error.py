"""The one exception."""


class Error(ValueError):
    """Bad input. Finding no path is an answer, and no error."""

    key: int | None = None
    """That of the scheduler's request that was refused."""

    def __init__(self, message: str, reason: str = "bad_input") -> None:
        super().__init__(message)
        self.reason = reason
        """out_of_bounds, unknown_node, invalid_cost, invalid_option, overflow or bad_input."""
