from playwright.sync_api import expect

_ADD_BUTTON = """(main) => {
  main.innerHTML = '<button hx-post="/accounts/login/" hx-target="#answer">Send</button><p id="answer"></p>';
  htmx.process(main);
}"""


def test_htmx_sends_the_csrf_token_shows_refusals_and_reports_failures(server, phone):
    page = phone()
    page.goto(f"{server.url}/accounts/signup/")
    page.locator("main").evaluate(_ADD_BUTTON)
    send, answer = page.get_by_role("button", name="Send"), page.locator("#answer")

    def refuse(route):
        assert route.fetch().status != 403
        route.fulfill(status=422, content_type="text/html", body="Not enough money.")

    page.route("**/login/", refuse, times=1)
    send.click()
    expect(answer).to_have_text("Not enough money.")

    page.route("**/login/", lambda route: route.fulfill(status=404, body="A whole error page."), times=1)
    send.click()
    expect(page.get_by_role("status")).to_contain_text("did not go through")
    expect(answer).to_have_text("Not enough money.")
