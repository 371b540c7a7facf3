"""What is prepared in private stays backstage until its author plays it in public."""

from msgspec import convert, to_builtins
from msgspec.structs import replace

from assistant.requests import Question
from assistant.table.model.events import Event, Undone
from assistant.table.model.outcomes import Outcome, named_in, parts_of
from assistant.table.model.state import Patch
from assistant.table.storage.entries import EntryBody
from assistant.table.transaction import Transaction


def bring_on_stage(tx: Transaction, outcome: Outcome) -> None:
    """Call it once the table has been told this outcome: what it names is no longer a secret."""
    parts = parts_of(outcome)
    if tx.message.private or any(isinstance(part, Undone) for part in parts):
        return
    events = (part for part in parts if isinstance(part, Event))
    for name in {name for event in events for name in named_in(event, tx.known.backstage)}:
        tx.bring_on_stage(name)
        if counted := tx.table.counters.get(name):
            tx.change(Patch(counters={name: replace(counted, author=None)}))
        if name in (rules := tx.table.setup.backstage_rules):
            tx.change_setup(backstage_rules={key: by for key, by in rules.items() if key != name})


def newly_prepared(tx: Transaction) -> tuple[str, ...]:
    """The characters that this request has put backstage, unless nobody else is at the table."""
    if tx.revised or tx.table.characters is tx.before.characters:
        return ()
    new = (one for name, one in tx.table.characters.items() if name not in tx.before.characters)
    prepared = tuple(one.name for one in new if one.backstage and not (one.claimed or one.stand_in))
    return prepared if prepared and (tx.is_game_master or tx.has_company()) else ()


def shows_through(tx: Transaction) -> bool:
    """Whether the GM, in private, has changed a sheet that its player reads."""
    if not (tx.message.private and tx.is_game_master) or tx.revised:
        return False
    changed = tx.before.patch_to(tx.table).characters.values()
    return any(one and one.owner not in (None, tx.sender.id) for one in changed)


def fit_to_ask(tx: Transaction, question: Question) -> Question:
    """A question put in public offers nothing that is backstage as a choice."""
    unsaid = () if tx.message.private else tx.table.backstage
    choices = tuple(choice for choice in question.choices if choice.value not in unsaid)
    return replace(question, choices=choices)


def conceal_new_npcs(tx: Transaction) -> None:
    """The record stops showing the figures of a character who has become the GM's."""
    for name, was in tx.table.patch_to(tx.before).characters.items():
        now = tx.table.characters.get(name)
        if was and now and now.npc and not was.npc:
            for each in (name, *now.formerly):
                for entry in tx.journal.naming(each):
                    event = _as_npc(to_builtins(entry.body.event), each)
                    concealed = convert(
                        to_builtins(entry.body) | {"event": event}, EntryBody, str_keys=True
                    )
                    tx.journal.rewrite(entry.id, concealed)


def _as_npc(value: object, name: str) -> object:
    if isinstance(value, list | tuple):
        return [_as_npc(item, name) for item in value]
    if not isinstance(value, dict):
        return value
    node = {key: _as_npc(item, name) for key, item in value.items()}
    return node | {"npc": True} if node.get("who") == name and node.get("npc") is False else node
