from aftermath.api.models import Token
from aftermath.notices import mail
from aftermath.notices.models import Subscription
from tests.permissions.rows import EVERYONE, MEMBERS, NOBODY, ORGANIZERS, SIGN_IN, SIGNED_IN, Row, nothing


def players_token(club):
    Token.issue(club.users["player"], "Bot")
    return [Token.objects.get().pk]


def subscription(club, name="player"):
    return Subscription.objects.create(
        campaign=club.campaign, user=club.users[name], email="player@club.example", calendar_code="feed"
    )


def mail_link(club):
    return [(own := subscription(club)).pk, mail.code(own)]


ROWS = [
    Row("tokens", SIGNED_IN, nothing),
    Row("revoke_token", (SIGN_IN, 404, 404, 302, 404), players_token, post={}),
    Row("notices", MEMBERS),
    Row("notices", MEMBERS, post={"_action": "calendar", "on": "true"}),
    Row("notices", (SIGN_IN, 404, 422, 422, 422), post={"_action": "announce", "text": "Hello"}),
    Row("notices", MEMBERS, post={"_action": "discord", "discord_id": "123456789012345678"}),
    Row("notices", MEMBERS, post={"_action": "push_key"}),
    Row("notices", (SIGN_IN, 404, 422, 422, 422), post={"_action": "add_device"}),
    Row("notices", (SIGN_IN, 404, 409, 409, 409), post={"_action": "test_device"}),
    Row("notices", MEMBERS, post={"_action": "remove_device", "device": 1}),
    Row("deadlines", ORGANIZERS),
    Row("deadlines", ORGANIZERS, post={"_action": "announce", "text": "Hello"}),
    Row("webhooks", ORGANIZERS),
    Row("calendar_feed", EVERYONE, lambda club: [subscription(club).calendar_code]),
    Row("calendar_feed", NOBODY, lambda club: [subscription(club, "outsider").calendar_code]),
    Row("mail_link", EVERYONE, mail_link),
    Row("mail_link", NOBODY, lambda club: [subscription(club).pk, "guessed"]),
]
