"""A simulation's table in the database, where every input goes through `play()`."""

from campaigns import jobs
from campaigns.ledger import locked, open_turn
from campaigns.models import Campaign
from campaigns.play import Actor, play
from campaigns.store import Store
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.engine.run import Outcome


class DatabaseTable:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def look(self) -> Game:
        return Game(self.campaign.ruleset, Store(self.campaign))

    def play(self, command: Command, seat: int = 0) -> list[Outcome]:
        actor = Actor(seat=seat, trusted=True)
        played = [play(self.campaign, command, actor, f"bot-{self.campaign.version + 1}")]
        while job := self.campaign.jobs.due().filter(kind="advance").first():
            played.append(jobs.run(job.pk))
            self.campaign.refresh_from_db(fields=["version"])
        return [each.outcome for each in played if each and each.outcome]

    def hand_over(self) -> None:
        """People could go on from here, so the dice must stop being foreseeable."""
        with locked(self.campaign) as ledger:
            self.campaign.seed = None
            self.campaign.save(update_fields=["seed"])
            ledger.turn.closed = True
            ledger.turn.save(update_fields=["closed"])
            open_turn(self.campaign, ledger.turn.serial + 1, ledger.turn.number)
