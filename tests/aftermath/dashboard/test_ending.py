from tests.club import Club


def test_a_campaign_that_is_over_leads_to_its_chronicle(db):
    club = Club().play_until(lambda game: game.turn == 1)
    pages = [(club.client("player"), club.url("now")), (club.client("organizer"), club.url("dashboard"))]
    link = f'href="{club.url("chronicle")}"'
    assert not any(link in client.get(url).text for client, url in pages)

    club.post("organizer", club.url("manage"), command="end-campaign")

    assert all(link in client.get(url).text for client, url in pages)
