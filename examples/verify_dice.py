"""Recompute every roll that the app made in a campaign's closed turns.

    AFTERMATH_TOKEN=aft_... python verify_dice.py http://localhost:8000/api/v1/campaigns/CAMPAIGN/
    python verify_dice.py http://localhost:8000/api/v1/watch/CODE/

It needs only Python, and shares no code with Aftermath. It exits with 1 if anything disagrees. Note the open
turn's commitment that it prints: if that is the same after the turn closes, the secret was not swapped.
"""

import hashlib
import hmac
import itertools
import json
import os
import sys
from urllib.request import Request, urlopen


def everything(url):
    token = os.environ.get("AFTERMATH_TOKEN")
    while url:
        request = Request(url, headers={"Authorization": f"Bearer {token}"} if token else {})
        with urlopen(request, timeout=30) as response:
            page = json.load(response)
        yield from page["results"]
        url = page["next"]


def draw(secret, counter, faces):
    """Digests past the last whole multiple of the faces are skipped, so that no face is favoured."""
    digests = (
        hmac.digest(secret, f"{counter}:{attempt}".encode(), "sha256") for attempt in itertools.count()
    )
    numbers = (int.from_bytes(digest, "big") for digest in digests)
    return next(faces[number % len(faces)] for number in numbers if number < 2**256 - 2**256 % len(faces))


def main(campaign):
    turns, faults, seen = {turn["serial"]: turn for turn in everything(f"{campaign}dice/")}, [], set()
    for turn in turns.values():
        if not turn["secret"]:  # it is open, or the campaign was exported in the middle of it
            print(f"Turn {turn['turn']} has no published secret. Its commitment is {turn['commitment']}.")
        elif hashlib.sha256(bytes.fromhex(turn["secret"])).hexdigest() != turn["commitment"]:
            faults.append(f"The secret of turn {turn['turn']} is not the one that was committed to.")

    for entry in everything(f"{campaign}ledger/"):
        secret = turns.get(entry["dice"], {}).get("secret")
        for roll in (roll for line in entry["lines"] for roll in line.get("rolls", [])):
            if not secret or roll["counter"] is None:  # the turn is open, or it was rolled on the table
                continue
            dice = zip(roll["dice"]["dice"], roll["faces"], strict=True)
            for counter, (die, face) in enumerate(dice, roll["counter"]):
                if face != draw(bytes.fromhex(secret), counter, die["faces"]) or (secret, counter) in seen:
                    faults.append(f"A die in entry {entry['number']} is not the one that its secret gives.")
                seen.add((secret, counter))

    drawn = sum(turn["drawn"] for turn in turns.values() if turn["secret"])
    print(
        f"Checked {len(seen)} of the {drawn} dice of closed turns. Any others are in lines that are secret."
    )
    print("\n".join(faults) or "All agree.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
