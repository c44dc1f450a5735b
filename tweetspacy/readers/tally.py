"""Count a file's faulty values, for one note at its end."""


class Tally:
    """How many values of a file had some fault, and the first of them."""

    count = 0
    example = ""

    def add(self, value: object) -> None:
        self.count += 1
        self.example = self.example or repr(str(value)[:60])
