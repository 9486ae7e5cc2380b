"""Play your gang's turn: take each prompt's default, and the first move on offer.

    AFTERMATH_TOKEN=aft_... python play_turn.py http://localhost:8000 CAMPAIGN

It needs only Python. It stops when the next turn opens, or when something needs a person, as a battle does.
"""

import json
import os
import sys
import time
import uuid
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SITE, CAMPAIGN = sys.argv[1:]


def call(path, body=None):
    headers = {
        "Authorization": f"Bearer {os.environ['AFTERMATH_TOKEN']}",
        "Content-Type": "application/json",
        "Idempotency-Key": str(uuid.uuid4()),  # so that sending it again is safe
    }
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{SITE}/api/v1/campaigns/{CAMPAIGN}/{path}", data, headers)
    while True:
        try:
            with urlopen(request, timeout=30) as response:
                return json.load(response)
        except HTTPError as error:
            if error.code != 429:
                sys.exit(json.load(error)["message"])
            time.sleep(int(error.headers["Retry-After"]))


def play(path, body):
    for line in call(path, body)["entry"]["lines"]:
        print(line["text"])


def first_move(task):
    places = "order" if task["screen"] == "map" else "done"
    for offer in call(f"commands/?place={places}")["results"]:
        if not offer.get("refusal") and not offer.get("fields"):
            return {"command": offer["command"], **offer.get("fixed", {})}
    sys.exit(f"This needs you: {task['title']}.")


turn = call("")["turn"]
while True:
    now, campaign = call("now/"), call("")
    if campaign["turn"] != turn or campaign["phase"] == "ended":
        break
    if now["prompts"]:
        prompt = now["prompts"][0]
        play(f"prompts/{prompt['id']}/", prompt["default"])
    elif now["task"] and now["task"]["holds_turn"]:
        play("commands/", first_move(now["task"]))
    else:
        time.sleep(1)  # for the other players
print(f"Turn {turn} is over.")
