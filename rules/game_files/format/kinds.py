"""The kinds of text and number in a game file. One that `names` something is checked to do so."""

from typing import Annotated

from msgspec import Meta

from rules.core.values import Value

ID = r"^[a-z0-9]+([-_][a-z0-9]+)*$"

Id = Annotated[str, Meta(pattern=ID, max_length=50)]
Name = Annotated[str, Meta(max_length=60)]
Figure = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
StatText = Annotated[str, Meta(max_length=16)]  # such as 4+ or D6
Few = Annotated[int, Meta(ge=1, le=100)]
Sides = Annotated[int, Meta(ge=2, le=20)]
Variable = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]*$", max_length=50, extra={"defines": "variable"})]
NewTag = Annotated[str, Meta(pattern=ID, max_length=50, extra={"defines": "tag"})]

Tag = Annotated[str, Meta(extra={"names": "tag"})]
StatId = Annotated[str, Meta(extra={"names": "stat"})]
CurrencyId = Annotated[str, Meta(extra={"names": "currency"})]
CounterId = Annotated[str, Meta(extra={"names": "counter"})]
RankId = Annotated[str, Meta(extra={"names": "rank"})]
TypeId = Annotated[str, Meta(extra={"names": "type"})]
ThingId = Annotated[str, Meta(extra={"names": "thing"})]
ProfileId = Annotated[str, Meta(extra={"names": "profile"})]
FactionId = Annotated[str, Meta(extra={"names": "faction"})]
ChartId = Annotated[str, Meta(extra={"names": "chart"})]
ProcedureId = Annotated[str, Meta(extra={"names": "procedure"})]
ScenarioId = Annotated[str, Meta(extra={"names": "scenario"})]
RulingId = Annotated[str, Meta(extra={"names": "ruling"})]

# These may also be a variable that holds one.
AnyThing = Annotated[str, Meta(extra={"names": "thing or variable"})]
AnyTag = Annotated[str, Meta(extra={"names": "tag or variable"})]
AnyProfile = Annotated[str, Meta(extra={"names": "profile or variable"})]
ChartOrDice = Annotated[str, Meta(extra={"names": "chart or dice"})]


class Part(Value, frozen=True, kw_only=True, rename="kebab", omit_defaults=True):
    """Any mapping in a game file that has keys of its own."""
