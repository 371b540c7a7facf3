"""Who leads the game, and which characters are theirs."""

from msgspec.structs import replace

from assistant.messages import Sender, Standing
from assistant.requests.table import LeaveSeat, SeatGameMaster, SetRole
from assistant.table.model.events import Done
from assistant.table.model.state import Patch
from assistant.table.storage import names
from assistant.table.transaction import Transaction
from rules.rulings import RefusedError


def seat(tx: Transaction, request: SeatGameMaster | LeaveSeat) -> Done:
    """The first to claim the seat has it. Then only the GM or an admin of the chat moves it."""
    tx.require_name()
    seated = tx.table.setup.game_master
    # The host has the GM's rights anyway, and must not keep the seat from a linked group.
    taken = seated is not None and seated.standing is not Standing.HOST
    if seated and taken and not (tx.has_authority or tx.sender.standing is Standing.ADMIN):
        raise RefusedError("seat_taken", who=seated.name)
    if tx.message.private and not tx.is_game_master and tx.holds_secrets_of_others():
        raise RefusedError("seat_in_public")
    with tx.store.transaction(write=True) as connection:
        names.drop_codes(connection, tx.journal.table)  # They would outlive their GM's rights.
    if isinstance(request, LeaveSeat):
        tx.change_setup(game_master=None)
        return Done(request)
    chosen = player_named(tx, request.player) if request.player else tx.sender
    tx.change_setup(game_master=chosen)
    _bring_players_on_stage(tx, chosen)
    return Done(SeatGameMaster(chosen.name))


def set_role(tx: Transaction, request: SetRole) -> Done:
    tx.require_authority()
    character = tx.find(request.name) or tx.create(request.name, npc=request.npc)
    if not tx.may_read(character):
        raise RefusedError("hidden_sheet")
    if not request.npc:
        tx.put(replace(character, npc=False, backstage=False, author=None))
        return Done(SetRole(character.name, npc=False))
    if character.owner not in (None, tx.sender.id) and not tx.is_game_master:
        raise RefusedError("not_yours", who=character.name)
    tx.put(replace(character, npc=True, owner=None, stand_in=False, author=tx.sender.id))
    playing = {key: one for key, one in tx.table.players.items() if one.character == character.name}
    tx.change(Patch(players={key: replace(one, character=None) for key, one in playing.items()}))
    return Done(SetRole(character.name, npc=True))


def player_named(tx: Transaction, name: str) -> Sender:
    """By their own name, or else by that of the character that they play."""
    senders = {one.id: one for one in (*tx.journal.senders(), tx.sender)}
    known = [one for one in senders.values() if one.standing is not Standing.ANONYMOUS]
    matches = [one for one in known if one.name.casefold() == name.casefold()]
    if not matches and (character := tx.find(name)):
        playing = [key for key, one in tx.table.players.items() if one.character == character.name]
        matches = [
            one for one in known if one.id in playing or (not playing and one.id == character.owner)
        ]
    if len(matches) != 1:
        raise RefusedError("unknown_player", who=name)
    return matches[0]


def _bring_players_on_stage(tx: Transaction, game_master: Sender) -> None:
    """Characters that players took in private, before there was a GM, now join the party."""
    for key, player in tx.table.players.items():
        character = tx.table.characters.get(player.character or "")
        plays_it = character is not None and (character.claimed or character.stand_in)
        if character and character.backstage and plays_it and key != game_master.id:
            tx.put(replace(character, backstage=False, author=None))
