"""Games share their records with each other, and must never see each other's writes."""

import pytest

from rules.core.records import Item
from rules.engine.groups import Change, grouped
from rules.engine.memory import Memory
from rules.engine.world import World


def item(key, holder=None, seat=1):
    return Item(seat=seat, key=key, gang=1, gear="rope", name="Rope", holder=holder)


def held_by(found, holder):
    return found.holder == holder


def keys(items):
    return [each.key for each in items]


class Shelf:
    """A source that hands every game the same groups, and notes what it is asked for."""

    def __init__(self, items):
        self.groups, self.asked = grouped(items), []

    def load(self, kind, groups):
        self.asked.append(groups)
        return {number: group for number, group in self.groups.items() if groups is None or number in groups}


def in_memory(items):
    memory = Memory()
    memory.save(Change(each.identity, None, each) for each in items)
    return memory


@pytest.fixture(params=[Shelf, in_memory])
def source(request):
    return request.param([item(5, holder=7), item(2), item(9, holder=7), item(1, seat=2)])


def test_records_stay_in_key_order_wherever_one_is_put(source):
    world = World(source)
    for key in (3, 10, 1, 5):
        world.put(item(key))
    world.delete(item(9))

    assert keys(world.of(Item, 1)) == [1, 2, 3, 5, 10]


def test_what_is_worked_out_from_a_group_follows_each_write(source):
    world = World(source)
    for record, expected in ((item(1), [5, 9]), (item(2, holder=7), [2, 5, 9]), (item(9), [2, 5])):
        world.put(record)

        assert keys(world.of_with(Item, 1, "holder", 7)) == expected
        assert keys(world.of_where(Item, 1, held_by, 7)) == expected


def test_one_games_writes_and_lists_do_not_reach_another(source):
    writer, reader = World(source), World(source)
    reader.of_with(Item, 1, "holder", 7).clear()
    reader.of_where(Item, 1, held_by, 7).clear()
    writer.delete(item(5))
    writer.put(item(3, holder=7, seat=3))

    for world in (reader, World(source)):
        assert keys(world.everything(Item)) == [2, 5, 9, 1]
        assert (
            keys(world.of_with(Item, 1, "holder", 7)) == keys(world.of_where(Item, 1, held_by, 7)) == [5, 9]
        )
    assert keys(writer.everything(Item)) == [2, 9, 1, 3]


def test_memory_keeps_a_game_as_it_was_then():
    world = World(memory := in_memory([item(1)]))
    world.put(item(2))
    memory.keep(world)
    world.put(item(3))

    assert keys(World(memory).of(Item, 1)) == [1, 2]


def test_a_group_is_loaded_once_even_if_it_is_empty():
    world = World(shelf := Shelf([item(1)]))
    for seat in (1, 4, 1, 4):
        world.of(Item, seat)

    assert shelf.asked == [{1}, {4}]


def test_a_selection_notes_the_gang_that_it_read(source):
    world = World(source)
    world.of_with(Item, 1, "holder", 8)
    world.of_where(Item, 2, held_by, 8)
    world.index(Item, "holder", 3)

    assert world.reads == {"gang:1", "gang:2"}
