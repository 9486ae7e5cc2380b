"""A draft that is changed as its forms would change it."""

from rules.game_files.editing import draft
from rules.game_files.editing.changing import PLAIN, Editing
from rules.game_files.format import writing
from rules.games import registry

STEPS = "procedures/after-battle"


class Maker:
    """Each change is saved and read again, as between two requests."""

    def __init__(self, game="any-game"):
        self.now = Editing(draft.as_text(registry.ruleset(game).book.file))

    def at(self, path):
        return self.now.at(tuple(filter(None, path.split("/"))))

    def do(self, change):
        try:
            change(self.now)
            self.now = Editing(self.now.text())
        finally:
            self.now = Editing(draft.as_text(self.now.file))
        return self

    def add(self, path, how=PLAIN, /, **fields):
        return self.do(lambda now: now.add(self.at(path), how, sent(fields)))

    def save(self, path, **fields):
        return self.do(lambda now: now.save(self.at(path), sent(fields)))

    def remove(self, path):
        return self.do(lambda now: now.remove(self.at(path).path))

    @property
    def file(self):
        return self.now.file

    def source(self):
        return writing.written(self.file)


def sent(fields):
    return {name.replace("__", "."): [str(value)] for name, value in fields.items()}
