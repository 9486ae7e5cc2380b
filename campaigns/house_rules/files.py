"""A campaign's house rules as a file."""

from typing import IO, Any

import msgspec
from django.http import HttpResponse

from campaigns import downloads, json_files
from campaigns.access import Access
from rules.kit.house_rules import sharing


def download(access: Access) -> HttpResponse:
    content = msgspec.json.format(msgspec.json.encode(sharing.saved(access.game))) + b"\n"
    return downloads.download(access.campaign.name, "-house-rules.json", content, "application/json")


def as_command(file: IO[bytes]) -> dict[str, Any]:
    what = "a file of house rules saved from Aftermath"
    data = json_files.read_json(file, kind=sharing.KIND, what=what, newest=sharing.VERSION, megabytes=1)
    try:
        saved = msgspec.convert(data, sharing.RulesFile)
    except msgspec.ValidationError as error:
        raise json_files.damaged(f"{str(error)[:200]}.") from None
    command = sharing.LoadHouseRules.tag()
    return {"command": command, "ruleset": saved.ruleset, "switches": saved.switches, "rules": saved.rules}
