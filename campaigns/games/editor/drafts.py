"""Starting, saving and publishing a draft."""

from io import BytesIO

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from campaigns.games import catalogue, uploads
from campaigns.games.editor.models import GameDraft
from campaigns.models import UploadedGame
from rules.core import words
from rules.core.errors import Refused
from rules.core.values import replace
from rules.game_files.editing import draft as drafting
from rules.game_files.format import writing
from rules.games import registry

MOST_DRAFTS = 20  # for each person


class Stale(Refused):
    def __init__(self) -> None:
        said = "Not done: the draft has changed since this page was drawn. Look it over, and try again."
        super().__init__(said, code="stale")


def starting_points(user: User) -> list[catalogue.Listing]:
    files = (each for each in catalogue.games_for(user) if each.digest)
    return sorted(files, key=lambda each: each.id != registry.ANY_GAME)


@transaction.atomic
def start(user: User, source: str, name: str) -> GameDraft:
    """With a name it is a new game. With none it keeps the id, so that running campaigns can take it up."""
    user.check_may_start_campaigns()
    if not (listing := next((each for each in starting_points(user) if each.id == source), None)):
        raise Refused("Choose a game to start from.", field="source")
    User.objects.select_for_update().get(pk=user.pk)
    if user.game_drafts.count() >= MOST_DRAFTS:
        raise Refused(f"You can keep {MOST_DRAFTS} drafts. Delete one to make room.")
    file = listing.ruleset.book.file
    if name.strip():
        name, own = words.typed(name, "name"), (user.games.all(), user.game_drafts.all())
        taken = {
            *registry.IDS,
            file.id,
            *(id for rows in own for id in rows.values_list("game_id", flat=True)),
        }
        file = replace(file, id=drafting.unused(drafting.slug(name, "game"), taken), name=name)
        if listing.id == registry.ANY_GAME:  # which says of itself that it has no rules
            file = replace(file, summary="", credit="", notice="", rulings=())
    text = drafting.as_text(file)
    return user.game_drafts.create(game_id=file.id, name=file.name, text=text, follows=listing.digest or "")


def save(draft: GameDraft, text: str, *, undoable: bool = True) -> None:
    """Unless somebody has saved since `draft` was loaded."""
    if text != draft.text:
        changes = {"text": text, "before": draft.text * undoable, "name": drafting.read(text).file.name}
        unchanged = GameDraft.objects.filter(pk=draft.pk, version=draft.version)
        if not unchanged.update(**changes, version=F("version") + 1, changed=timezone.now()):
            raise Stale
        draft.refresh_from_db()


def source(text: str) -> bytes:
    return writing.written(drafting.read(text).file)


def published_game(draft: GameDraft) -> UploadedGame | None:
    return uploads.games_of(draft.maker).filter(game_id=draft.game_id).first()


def publish(draft: GameDraft, replacing: str) -> uploads.Uploaded:
    """`replacing` is the latest edition that the page knew of."""
    if replacing != getattr(published_game(draft), "latest_id", ""):
        raise Refused("Another edition has been published since this page was drawn.", code="stale")
    uploaded = uploads.upload(draft.maker, BytesIO(source(draft.text)))
    GameDraft.objects.filter(pk=draft.pk).update(published=draft.version, follows=uploaded.game.latest_id)
    return uploaded
