"""Territories are holdings of one type. Their incomes are the steps of one procedure, so each can be dice."""

from rules.game_files.editing.draft import TERRITORY, literal
from rules.game_files.editing.places import Data

TYPE, INCOME = TERRITORY, "territory-income"


def require_type(data: Data) -> str:
    data.setdefault("types", {}).setdefault(TYPE, {"name": "Territories"})
    return TYPE


def picked(data: Data) -> Data:
    return {"pick": f"it.has('{require_type(data)}')", "from": "things"}


def _step(data: Data, id: str) -> Data | None:
    steps = data.get("procedures", {}).get(INCOME, ())
    return next((step for step in steps if step.get("repeat") == f"owns('{id}')"), None)


def _gain(data: Data, id: str) -> Data:
    return next((each for each in (_step(data, id) or {}).get("do", ()) if "gain" in each), {})


def income(data: Data, id: str) -> str:
    return str(_gain(data, id).get("gain", ""))


def set_income(data: Data, id: str, amount: str) -> None:
    """Whatever else has been put in its step stays."""
    step, gain = _step(data, id), _gain(data, id)
    if amount:
        if not step:
            step = {"repeat": f"owns('{id}')", "do": []}
            data.setdefault("procedures", {}).setdefault(INCOME, []).append(step)
        if not gain:
            step["do"].append(gain)
        gain |= {"gain": amount, "title": literal(data["holdings"][id].get("name", ""))}
    elif step and gain:
        step["do"].remove(gain)
        if not step["do"]:
            forget(data, id)


def forget(data: Data, id: str) -> None:
    if step := _step(data, id):
        data["procedures"][INCOME].remove(step)
