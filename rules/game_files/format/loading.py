"""From the bytes of a game file to its checked parts."""

from itertools import islice

from rules.game_files.format import checking, nodes, reading
from rules.game_files.format.document import GameFile
from rules.game_files.format.faults import MOST_FAULTS, Fault, Faulty, dotted


def load(data: bytes) -> GameFile:
    """Raises `Faulty`, with every fault."""
    root = nodes.parse(data)
    faults: list[Fault] = []
    if file := reading.read(root, GameFile, faults):
        found = islice(checking.problems(file), MOST_FAULTS - len(faults))
        lines = nodes.Lines(root)
        faults += [Fault(lines.of(path), dotted(path), message) for path, message in found]
    if faults or file is None:
        raise Faulty(faults)
    return file
