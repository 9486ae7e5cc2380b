"""What a gang's link shows: as much of that gang as a spectator sees, and nothing else of the campaign."""

from django.http import Http404

from aftermath.careers.annals import Annals, BattleFought, GangNamed, gang_named
from aftermath.photos.album import Album
from aftermath.photos.images import Size
from aftermath.sharing.preview import Poster
from aftermath.stories.shelf import Shelf
from campaigns import subjects
from campaigns.access import Access
from rules.core.display import Sheet, Stat
from rules.core.records import Battle, Fighter
from rules.core.values import Value
from rules.kit import battles

LATEST_BATTLES = 10


class Showcase(Value, frozen=True, kw_only=True):
    """`portraits` and `notes` go by the keys of the sheet's cards. The latest battle is first."""

    campaign: str
    game: str
    gang: GangNamed
    record: str
    sheet: Sheet
    story: str
    photos: list[str]
    portraits: dict[int, str]
    notes: dict[int, str]
    battles: list[BattleFought]


def showcase(public: Access, seat: int) -> Showcase:
    game, subject, album = public.game, subjects.find(public, seat), Album(public)
    gang, annals = game.gang(seat), Annals(game)
    own = [each for each in Shelf(public).everything(seat) if each.subject]
    fought = [
        battle
        for battle in reversed(annals.settled)
        if seat in battle.seats
        and (then := battles.gang_in(game, battle, seat))
        and then.founded_after == gang.founded_after
    ]
    results = [battles.result_for(battle, seat) for battle in fought]
    return Showcase(
        campaign=public.campaign.name,
        game=game.ruleset.name,
        gang=gang_named(gang),
        record="–".join(str(results.count(each)) for each in ("won", "drawn", "lost")),
        sheet=game.ruleset.sheet(game, seat),
        story=Shelf(public).of(subject).get(seat, ""),
        photos=[photo.digest for photo in album.of(subject)],
        portraits=album.portraits(seat),
        notes={
            of.key: story.text for story, of in own if of and of.kind == Fighter.kind and of.gang == gang.key
        },
        battles=[annals.fought(battle, seat) for battle in fought[:LATEST_BATTLES]],
    )


def pixels(public: Access, seat: int, digest: str, size: Size) -> bytes:
    subject = (album := Album(public)).find(digest).subject
    if subject is None or subject.kind == Battle.kind or subject.seat != seat:
        raise Http404("There is no such photo.")
    return album.pixels(digest, size)


def poster(public: Access, seat: int) -> Poster:
    shown, gang = showcase(public, seat), public.game.gang(seat)
    digest = next(iter(shown.photos), None) or shown.portraits.get(gang.leader or 0)
    figures = (Stat("W–D–L", shown.record), *shown.sheet.figures)
    photo = Album(public).pixels(digest, "preview") if digest else None
    where = shown.campaign if shown.game in shown.campaign else f"{shown.campaign} · {shown.game}"
    return Poster(gang.name, shown.sheet.faction, where, gang.heraldry, figures, photo)
