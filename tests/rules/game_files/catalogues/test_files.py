"""Opening the data, and what is said when that fails."""

import pytest

from rules.core.errors import Refused
from rules.game_files.catalogues import files, system
from rules.game_files.catalogues.notes import Why
from tests.rules.game_files.catalogues.data import DUST, Result, catalogue, model, only, zipped

RATS = DUST["rats.cat"]


def test_a_folder_a_zip_and_packed_files_give_the_same(tmp_path):
    packed = {f"data/{name.upper()}Z": zipped({name: data}) for name, data in DUST.items()}
    (tmp_path / "data").mkdir()
    for name, data in packed.items():
        (tmp_path / name).write_bytes(data)
    clutter = {"__MACOSX/._rats.cat": b"\0", "README.md": b"Hello"}
    assert Result(files.from_path(tmp_path)).source == Result(DUST).source
    assert Result(files.from_zip(zipped(packed | clutter))).source == Result(DUST).source


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encodings(encoding):
    given = {name: data.decode().encode(encoding) for name, data in only(model("Niño", 5)).items()}
    assert Result(given).costs() == {"Niño": 5}


def test_a_damaged_file_and_an_older_one_are_named_and_the_rest_is_read():
    newer = catalogue("Rats", model("Runt", 11), revision=2)
    result = Result(DUST | {"crows.cat": DUST["crows.cat"][:-9], "newer.cat": newer})
    assert (result.costs(), result.noted(Why.OLDER)) == ({"Runt": 11}, ["rats.cat"])
    assert result.noted(Why.UNREADABLE)[0].startswith("crows.cat: Its XML is damaged")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (RATS, "not a zip"),
        (zipped(DUST)[:-30], "damaged or cut short"),
        (zipped({"list.ros": b"<roster/>"}), "no BattleScribe data"),
        (zipped({"rats.cat": RATS}), "no game system"),
        (zipped({"dust.gst": DUST["dust.gst"]}), "anyone to hire"),
        (zipped(only() | {"rats.cat": catalogue("Rats", system="ash")}), "another .gst file: “Rats”"),
        (
            zipped({"a.gst": b'<!DOCTYPE a [<!ENTITY b "c">]><gameSystem/>'}),
            "a.gst: It declares XML entities",
        ),
        (zipped({"a.gst": b"<a>" * 200}), "nested more than"),
        (zipped({"a.gst": b'<gameSystem battleScribeVersion="1.15"/>'}), "BattleScribe 1"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        Result(files.from_zip(data))


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (files, "LARGEST_DATA", "once unzipped"),
        (files, "MOST_ELEMENTS", "XML elements"),
        (system, "MOST_STEPS", "too many entries"),
    ],
)
def test_limits_are_for_all_files_together(module, limit, cause, monkeypatch):
    monkeypatch.setattr(module, limit, 50)
    with pytest.raises(Refused, match=cause):
        Result(DUST)
