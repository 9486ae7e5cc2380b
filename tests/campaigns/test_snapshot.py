from concurrent.futures import ThreadPoolExecutor

from django.db import connection, connections

from rules.games.wasteland.roster.recruiting import FoundGang, Recruit
from tests.club import Club


def test_a_purchase_in_the_middle_of_a_page_is_wholly_absent_from_it(transactional_db):
    club = Club()
    club.give("player", FoundGang("Rooks", "swat"))
    client, bought = club.client("player"), []

    def buy():
        club.give("player", Recruit("lieutenant", name="Zebulon"))
        connections.close_all()

    def buy_before_the_fighters_are_read(execute, sql, *rest):
        if 'FROM "factions_fighter"' in sql and not bought:
            with ThreadPoolExecutor() as elsewhere:
                bought.append(elsewhere.submit(buy).result(120))
        return execute(sql, *rest)

    with connection.execute_wrapper(buy_before_the_fighters_are_read):
        page = client.get(club.url("gang")).text

    assert bought
    assert "Zebulon" not in page
    assert "8,300" not in page  # 10,000 less 1,700
    page = client.get(club.url("gang")).text
    assert "Zebulon" in page
    assert "8,300" in page
