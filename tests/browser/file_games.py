"""Playing a game from a file in the browser."""

from tests.browser.acting import open_tab, settle, tap


def now(page):
    open_tab(page, "Now")
    return page


def figure(page, label):
    return page.locator(".pinned div", has=page.locator("dt", has_text=label)).locator("dd")


def enter_dice(page, *faces):
    fold = page.locator("#fold-table-dice")
    if fold.get_attribute("open") is None:
        fold.locator("summary").click()
    for die, face in zip(fold.locator("fieldset").all(), faces, strict=True):
        die.locator(f"[value='{face}']").check()
    tap(page, "Use these dice")


def answer_everything(page):
    """By the app's dice, and by the first option of each choice."""
    while (prompt := page.locator("#prompt")).count():
        if (
            prompt.locator("details:not(#fold-table-dice)").count()
            and not prompt.locator("button:visible").count()
        ):
            prompt.locator("summary").first.click()
        controls = prompt.locator(
            "#roll-the-rest, button.choice:enabled:visible, .send button, form > div > button"
        )
        controls.first.click()
        settle(page)


def start_battle(starter, rival, name, word):
    now(starter).get_by_role("checkbox", name=name).first.check()
    tap(starter, f"Start a {word}")
    tap(now(rival), f"Open the {word}", "link")
    tap(rival, "Accept")
    for page in (rival, starter):
        answer_everything(now(page))
    tap(starter, f"Open the {word}", "link")


def send_and_confirm(reporter, rival, word):
    tap(reporter, "Send the report")
    tap(now(rival), f"Open the {word}", "link")
    tap(rival, "Confirm", exact=True)
