class Refused(Exception):
    """An input that the rules do not allow. The message is for the player, and names the rule."""

    def __init__(self, message: str, *, field: str = "", code: str = "refused") -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.code = code


class BadData(Exception):
    """A ruleset's data is incomplete or contradicts itself."""
