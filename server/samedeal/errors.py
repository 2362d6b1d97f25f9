"""The errors that a person is meant to read."""


class SameDealError(Exception):
    """Something went wrong that one clear line can explain."""


class Refused(SameDealError):
    """A request was turned down and changed nothing. `code` is for programs, the text for people."""

    def __init__(self, code: str, text: str) -> None:
        super().__init__(code, text)
        self.code = code
        self.text = text

    def __str__(self) -> str:
        return self.text


class IllegalMove(Refused):
    """The rules, or the state of the race, do not allow the move."""

    def __init__(self, text: str, code: str = "illegal") -> None:
        super().__init__(code, text)
        self.args = (text, code)


class Unreadable(Refused):
    """Text is not the card, move, seed, game or record that it should be."""

    def __init__(self, text: str) -> None:
        super().__init__("unreadable", text)
        self.args = (text,)
