"""A mistake made while correcting the data is refused on loading, with its place named."""

import shutil

import pytest

from rules.core import data
from rules.core.errors import BadData
from rules.games.wasteland.book.loading import book, read_book


@pytest.fixture
def folder(tmp_path, monkeypatch):
    book()  # cached from the real files, before the copy takes their place
    copy = shutil.copytree(data.FIXTURES / "wasteland", tmp_path / "wasteland")
    monkeypatch.setattr(data, "FIXTURES", tmp_path)
    return copy


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_a_correction_is_read(folder):
    edit(folder / "shops.yaml", "pistol: 25,", "pistol: 12,")
    assert read_book().list_price("pistol") == 12


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("factions", "{club: 1}", "{cub: 1}", "Raiders, Raiders Thug: there is no gear 'cub'"),
        ("factions", "{medic: 6}", "{doctor: 6}", "Corpsman: there is no skill 'doctor'"),
        ("factions", "advancement: swat", "advancement: cops", "there is no advancement 'cops'"),
        ("factions", "{electric-gun: mist", "{pistol: mist", "there is no starting gear 'pistol'"),
        ("factions", "rac: C", "rac: F", "CSD Mk1: rac must be a class from A to E, not 'F'"),
        ("factions", "hits: 3", "hits: C", "CSD Mk1: hits must be a number, not 'C'"),
        ("factions", "hits: 3, ", "", "CSD Mk1: there is no figure for 'hits'"),
        ("factions", "id: cadet", "id: sniper", "SWAT: the id 'sniper' is used twice"),
        ("factions", "cost: 1095", "price: 1095", "factions.yaml: .*unknown field `price`"),
        ("gear", "ammo: pistol-ammo", "ammo: rope", "Pistol: there is no ammunition 'rope'"),
        ("gear", "id: axe,", "id: club,", "Gear: the id 'club' is used twice"),
        ("shops", "rope: 120", "string: 120", "Black Market: there is no gear 'string'"),
        ("shops", "[saw-ammo,", "[rope,", "Armory: there is no price for 'rope'"),
        ("map", "type: commercial", "type: rural", "there is no block type 'rural'"),
        ("map", "site: mall", "site: zoo", "Map area: there is no site 'zoo'"),
        ("map", "site: jail", "site: zoo", "Special site: there is no site 'zoo'"),
        ("map", "ruling: area-chart", "ruling: gone", "there is no ruling 'gone'"),
        ("monsters", "{rad-ghoul: 8", "{ghost: 8", "there is no monster 'ghost'"),
        ("monsters", "{nail-board: 1", "{plank: 1", "Super Mutant: there is no gear 'plank'"),
        ("scenarios", "scenario: raid", "scenario: picnic", "there is no scenario 'picnic'"),
        ("wounds", "chart: wounds-heavy-limb", "chart: limb", "there is no wound chart 'limb'"),
        ("wounds", "otherwise: wounds-melee-", "otherwise: ", "there is no wound chart 'lobotomy'"),
        ("wounds", "condition: disfigured", "condition: ugly", "there is no condition 'ugly'"),
        ("wounds", "stat: mac", "stat: luck", "there is no stat 'luck'"),
        ("wounds", "from: 6, to: 9", "from: 6, to: 8", "a roll of 9 hits 0 rows"),
        ("advancement", "1-3: raise mac", "1-4: raise mac", "Remnant Forces melee.*a roll of 4 hits 2 rows"),
        ("advancement", "1-3: raise mac", "low: raise mac", "'low' is not a roll"),
        ("advancement", "raise charge", "raise hell", "'raise hell' is not an advance"),
        ("advancement", "4: learn melee", "4: learn cookery", "'learn cookery' is not an advance"),
        ("advancement", "5: improve melee", "5: improve melee from 9", "is not an advance"),
        ("advancement", "{mac: B", "{mac: 2", "Remnant Forces caps: mac must be a class"),
        ("income", "[200, 180,", "[200,", "Net income needs 15 rows of 7 figures"),
        ("names", "  swat:", "  police:", "Fighter names: there is no faction 'police'"),
        ("rulings", "{id: magic,", "{id: map-size,", "Switches: the id 'map-size' is used twice"),
    ],
)
def test_a_mistake_is_named(folder, file, old, new, message):
    edit(folder / f"{file}.yaml", old, new)
    with pytest.raises(BadData, match=message):
        read_book()
