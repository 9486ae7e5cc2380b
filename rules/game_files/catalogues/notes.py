"""What a conversion leaves out or simplifies, by name."""

from enum import Enum

from rules.core.values import Value


class Why(Enum):
    """In the order of the preview: files, prices, what is missing, limits."""

    UNREADABLE = "Files that cannot be read"
    OTHER_SYSTEM = "Catalogues of another game system"
    OLDER = "Files that repeat another, or are an older revision of it"
    NO_FIGHTERS = "Catalogues with nobody to hire"
    BROKEN_LINK = "Links to something that is not in the data"
    PRICE_VARIES = "Prices that change under conditions: the basic price is used"
    OTHER_COST = "Also priced in another cost type, which is shown and not charged"
    ROUNDED = "Prices that are rounded to a whole number"
    ODD_PRICE = "Left out, as the price is below 0, over a million or no number"
    SWAP = "Replacements for default gear: they cost the difference, or nothing, and the default stays"
    CHOICE = "Choices that the data requires: they are bought on top, and not enforced"
    WHOLE_UNIT = "Units with a price of their own: hired as one, at their smallest size"
    SPLIT_UNIT = "Units whose models are hired one by one, with no smallest size"
    HIDDEN = "Left out wherever the data hides them"
    UNREACHED = "Models that no faction can hire"
    NOT_A_FIGHTER = "Left out, as they are neither fighters nor priced"
    FREE_OPTION = "Free options with no profile, such as advances and injuries: type these in"
    SOMETIMES = "Always on offer here, and in the data only under conditions"
    NO_STATS = "Fighters with no stats"
    SEVERAL_STATS = "Fighters with several lines of stats: one is used"
    STATS_VARY = "Fighters whose stats change under conditions: the basic ones are used"
    STAT_AS_TEXT = "Stats that are shown as text, as they are long or there are too many"
    SHORTENED = "Names and lists that are cut short"
    LIMIT_VARIES = "Limits that depend on conditions or on the bearer: not enforced, or only the loosest"
    OTHER_LIMIT = "Limits on a group of options, on a cost or on a share: not enforced"


class Note(Value, frozen=True):
    why: str
    names: list[str]


class Notes:
    def __init__(self) -> None:
        self._names: dict[Why, set[str]] = {why: set() for why in Why}

    def add(self, why: Why, name: str) -> None:
        self._names[why].add(name[:300] or "Unnamed")

    def of(self, why: Why) -> list[str]:
        return sorted(self._names[why], key=lambda name: (name.casefold(), name))

    def listed(self) -> list[Note]:
        return [Note(why.value, self.of(why)) for why in Why if self._names[why]]
