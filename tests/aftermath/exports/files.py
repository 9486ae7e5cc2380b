"""Exports to test with."""

import io
import json

from aftermath.exports.archive.reading import import_campaign
from aftermath.exports.archive.schema import checksum
from aftermath.exports.archive.writing import export


def exported(club):
    export(club.campaign, file := io.BytesIO(), club.member("organizer"))
    return file.getvalue()


def imported(content, organizer=None):
    return import_campaign(io.BytesIO(content), organizer)


def forged(content, change):
    """The file after `change(campaign)`, with a checksum to match."""
    document = json.loads(content)
    change(document["campaign"])
    document["checksum"] = checksum(document["campaign"])
    return json.dumps(document).encode()
