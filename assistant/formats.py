"""The version of all that Souffleur writes, and how what an earlier version wrote is converted.

The store, backups and exported sheets hold the same types as JSON, so they share one conversion.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Raw, ValidationError, json

FORMAT = 2

Node = dict[str, Any]
Conversion = Callable[[Node], Node]
"""A step: given any JSON object, whose contents are converted, it returns it in the next format.

A step leaves alone what it does not recognise. Users choose the keys of some objects, such as
names and scores, so a step looks at the values' types too.
"""


def _dice_as_terms(node: Node) -> Node:
    """A pool had a factor and a divisor of its own. They are now products around it."""
    if not isinstance(node.get("pools"), list):
        return node
    terms = []
    for pool in node["pools"]:
        factor, divisor = pool.pop("factor", 1), pool.pop("divisor", 1)
        term = {"type": "pool", **pool}
        for operator, number in (("*", abs(factor)), ("/", divisor)):
            if number != 1:
                sides = {"left": {"terms": [term]}, "right": {"bonus": number} if number else {}}
                term = {"type": "product", "operator": operator, **sides}
        terms.append(term | {"negative": True} if factor < 0 else term)
    rest = {key: value for key, value in node.items() if key != "pools"}
    return rest | {"terms": terms} if terms else rest


def _link_as_event(node: Node) -> Node:
    """A link was told by its request."""
    request = node.get("request")
    is_link = isinstance(request, dict) and request.get("type") == "LinkTable"
    return {"type": "Linked"} if is_link and node.get("type") == "Done" else node


def _conditions_as_effects(node: Node) -> Node:
    """A lasting situation was a bare id. It is now an effect, which may have a duration."""
    if node.get("type") == "SetCondition":
        effect = {"name": node["situation"]}
        if node["on"]:
            return {"type": "SetEffect", "who": node["who"], "effect": effect}
        return {"type": "LiftEffects", "who": node["who"], "patterns": [effect]}
    if node.get("type") == "Done" and node["request"]["type"] == "LiftEffects":
        lift = node["request"]
        return {"type": "Lifted", "effects": dict.fromkeys(lift["who"], lift["patterns"])}
    if isinstance(node.get("conditions"), list):
        node["effects"] = [{"name": name} for name in node.pop("conditions")]
    return node


def _fights_of_many(node: Node) -> Node:
    """An attack had one target, and initiative one declared total."""
    if node.get("type") == "Ruled" and (hit := node.pop("hit", None)):
        target = node["sides"][1]
        node["blows"] = [{"who": target["who"], "npc": target["npc"], "hit": hit}]
    if node.get("type") == "StartFight":
        total = node.pop("declared", None)
        node["entrants"] = [{"who": who, "total": total} for who in node.pop("who", ())]
    return node


STEPS: dict[int, tuple[Conversion, ...]] = {
    1: (_dice_as_terms, _link_as_event, _conditions_as_effects, _fights_of_many),
}
"""By the format that they convert from, in the order in which they apply."""


def converted(content: str | bytes, written_in: int) -> bytes:
    """JSON of an earlier format, in today's. Raises `msgspec.DecodeError` if it is damaged."""
    value = json.decode(content)
    try:
        for version in range(written_in, FORMAT):
            value = _walked(value, STEPS[version])
    except (AttributeError, LookupError, TypeError) as error:
        raise ValidationError(str(error)) from error
    return json.encode(value)


def current(content: str | bytes, mark: str) -> str | bytes:
    """A file in today's format. `mark` is the field in which it gives its own."""
    fields = json.decode(content, type=dict[str, Raw])
    written_in = json.decode(fields.get(mark, b"0"), type=int)
    if written_in not in STEPS:
        return content
    return converted(json.encode(fields | {mark: FORMAT}), written_in)


def _walked(value: object, steps: tuple[Conversion, ...]) -> object:
    if isinstance(value, list):
        return [_walked(item, steps) for item in value]
    if not isinstance(value, dict):
        return value
    node = {key: _walked(item, steps) for key, item in value.items()}
    for step in steps:
        node = step(node)
    return node
