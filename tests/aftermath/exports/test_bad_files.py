"""Each is refused with its cause, and leaves nothing behind."""

import gzip
import io
import json

import pytest

from aftermath.exports.archive import schema
from aftermath.exports.archive.reading import import_campaign
from campaigns import json_files
from campaigns.models import Campaign, Entry, Seat
from rules.core.errors import Refused
from tests.aftermath.exports.files import exported, forged, imported
from tests.club import Club

pytestmark = pytest.mark.django_db


@pytest.fixture
def content():
    return exported(Club().play_until_a_battle())


def refusal(content):
    counts = [model.objects.count() for model in (Campaign, Entry, Seat)]
    with pytest.raises(Refused) as refused:
        imported(content)
    assert [model.objects.count() for model in (Campaign, Entry, Seat)] == counts
    return refused.value.message


def test_files_damaged_on_the_way(content, subtests):
    packed = gzip.compress(content)
    for cause, damaged in [
        ("is empty", b""),
        ("not a campaign exported", b"Name,Profile\nZed,Juve\n"),
        ("not a campaign exported", b'{"aftermath": "house-rules", "version": 1}'),
        ("cut short", content[: len(content) // 2]),
        ("cut short", packed[:-20]),
        ("cannot be unpacked", packed[:-8] + bytes(8)),
        ("checksum does not match", content.replace(b'"name":"Dust"', b'"name":"Rust"')),
        ("checksum does not match", b'{"aftermath": "campaign", "version": 1}'),
        ("not UTF-8", content.replace(b"Dust", b"D\xfcst")),
        ("control characters", content.replace(b"Dust", b"D\\u0000st")),
        ("half of a character", content.replace(b"Dust", b"D\\ud800st")),
        ("NaN is no number", content.replace(b'"Dust"', b"NaN")),
        ("not JSON", content.replace(b'"kind":', b'"kind"', 1)),
        ("not JSON", b'{"aftermath": "campaign", "version": 1,}'),
        ("more after its end", content + b"{}"),
        ("should be", content.replace(b'"entries":[', b'"entries":{')),
        ("which version", content.replace(b'"version":1', b'"version":"one"')),
        ("newer version", content.replace(b'"version":1', b'"version":99')),
        ("damaged", b'{"a":' + b"[" * 100_000),
    ]:
        with subtests.test(cause):
            assert cause in refusal(damaged)


def first_roll(data):
    return next(
        roll for entry in data["entries"] for line in entry["lines"] for roll in line.get("rolls", ())
    )


def everywhere(kind, **fields):
    """Change a kind of record in the ledger too, so that the two still agree."""

    def change(data):
        afters = [each[3] for entry in data["entries"] for each in entry["changes"] if each[0] == kind]
        for image in filter(None, [*data["records"][kind], *afters]):
            image.update(fields)

    return change


def test_files_whose_checksum_is_right_and_whose_content_is_not(content, subtests):
    for cause, change in [
        ("newer version", lambda data: data.update(format=99)),
        ("newer version", lambda data: data["records"].update(starship=[])),
        ("newer version", everywhere("gang", morale=3)),
        ("newer version", lambda data: data["rows"].update({"accounts.user": [{"is_owner": True}]})),
        ("does not have the game “chess”", lambda data: data.update(ruleset="chess")),
        ("has no entries", lambda data: data.pop("entries")),
        ("name is needed", lambda data: data.update(name=" ")),
        ("cannot be read", everywhere("fighter", cost="dear")),
        ("cannot be read", lambda data: data["rows"].update({"notices.battledate": [{"at": "soon"}]})),
        ("record twice", lambda data: data["records"]["seat"].append(data["records"]["seat"][0])),
        ("one that is missing", lambda data: data["records"]["seat"].pop()),
        ("contradict each other", everywhere("item", count=0)),
        ("out of range", everywhere("fighter", cost=2**63)),
        ("do not fit this site's rules", everywhere("gang", faction="elves")),
        ("not the ones that its ledger leads to", lambda data: data["records"]["gang"][0].update(won=9)),
        ("not the one that was promised", lambda data: data["turns"][0].update(secret="0" * 64)),
        ("a turn or a seat that is missing", lambda data: data["turns"].pop()),
        ("undone by one that is missing", lambda data: data["entries"][3].update(undone_by=99_999)),
        ("its dice cannot show", lambda data: first_roll(data).update(faces=[7])),
        ("fails the audit", lambda data: (roll := first_roll(data)).update(faces=[roll["faces"][0] % 6 + 1])),
    ]:
        with subtests.test(cause):
            assert cause in refusal(forged(content, change))


def test_a_file_over_the_limit_is_refused_packed_or_not(content, tmp_path, monkeypatch):
    with (tmp_path / "huge").open("w+b") as huge:
        huge.truncate(10_000_000_001)
        with pytest.raises(Refused, match="too large: the limit is 10,000 MB"):
            import_campaign(huge, None)
    monkeypatch.setattr(schema, "LARGEST_FILE", len(content) - 1)
    assert "too large once unpacked" in refusal(gzip.compress(content))


def test_so_is_one_that_would_fill_the_memory(content, monkeypatch):
    monkeypatch.setattr(json_files, "LARGEST_VALUE", 3_000_000)
    for start, filling in ((b'{"a": [', b"[],"), (b'{"a": "', b"aaa"), (b"{", b"   ")):
        assert "too large to unpack in one piece" in refusal(gzip.compress(start + filling * 3_000_000))

    def swell(data):
        for number, entry in enumerate(data["entries"][:4]):
            entry["changes"].append(["gang", 900 + number, 1, {"name": "a" * 1_000_000}])

    assert "too large in its records" in refusal(forged(content, swell))


@pytest.mark.parametrize("size", [137, 1009])
def test_it_reads_alike_wherever_the_file_is_cut_into_pieces(content, monkeypatch, size):
    text = json.dumps(
        json.loads(forged(content, lambda data: data.update(name="Żółw 💀"))), ensure_ascii=size < 1000
    )
    expected = imported(content).digest
    monkeypatch.setattr(json_files, "MEGABYTE", size)
    campaign, digest = imported(text.encode())
    assert (campaign.name, digest) == ("Żółw 💀", expected)


def test_an_editor_may_change_the_spacing_the_order_and_the_encoding(content):
    text = json.dumps(json.loads(content), indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    digests = {imported(text.encode(encoding)).digest for encoding in ("utf-8-sig", "utf-16")}
    assert digests == {imported(content).digest}


def test_the_page_gives_the_cause():
    response = (
        Club().client("player").post("/campaigns/import/", {"file": io.BytesIO(b'{"aftermath": "camp')})
    )
    assert response.status_code == 422
    assert "it is cut short. Nothing was imported." in response.text
