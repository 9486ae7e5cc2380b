from tests.aftermath.dashboard.scenes import watch_url, watched


def test_the_join_code_needs_the_spectator_link_and_goes_off_with_it(club):
    assert club.organizer.error("PUT", "tv/", {"join_code": True}) == (409, "stale")
    watched(club)
    for shown in (True, False, True):
        assert club.organizer.put("tv/", join_code=shown) == club.organizer.get("tv/") == {"join_code": shown}
        assert ('id="join"' in club.client("anonymous").get(watch_url("tv")).text) is shown

    club.organizer.call("DELETE", "links/spectator/")
    assert club.organizer.get("tv/") == {"join_code": False}
