"""The GM's seat, the game and its options, house rules and the table's own words."""

from collections.abc import Sized

from msgspec.structs import replace

from assistant import limits
from assistant.messages import Sender, Standing
from assistant.requests.rulebook import AddRuling, HouseRule, RemoveHouseRule, SetHouseSituation
from assistant.requests.table import (
    ChooseGame,
    ChooseLanguage,
    DefineWord,
    ForgetWord,
    LeaveSeat,
    SeatGameMaster,
    SetOption,
    SetScale,
)
from assistant.table.actions.thresholds import read_grid, written
from assistant.table.model.outcomes import Done, SetupShown
from assistant.table.model.state import DECLARED_DICE, Fight, Patch
from assistant.table.transaction import Transaction, check_name, check_number
from locales import LANGUAGES
from rules.games import GAMES
from rules.rulings import RefusedError

Setting = ChooseGame | ChooseLanguage | SetOption | SetScale


def seat(tx: Transaction, request: SeatGameMaster | LeaveSeat) -> Done:
    """The first to claim the seat has it. Then only the GM or an admin of the chat moves it."""
    tx.require_name()
    seated = tx.table.setup.game_master
    # The host has the GM's rights anyway, and must not keep the seat from a linked group.
    taken = seated is not None and seated.standing is not Standing.HOST
    if seated and taken and not (tx.has_authority or tx.sender.standing is Standing.ADMIN):
        raise RefusedError("seat_taken", who=seated.name)
    if isinstance(request, LeaveSeat):
        tx.change_setup(game_master=None)
        return Done(request)
    chosen = _sender_named(tx, request.player) if request.player else tx.sender
    tx.change_setup(game_master=chosen)
    return Done(SeatGameMaster(chosen.name))


def choose(tx: Transaction, request: Setting) -> Done:
    tx.require_authority()
    settings, terms = tx.table.settings, tx.game.terms
    match request:
        case ChooseGame(game) if game in GAMES:
            if game != tx.table.setup.game:
                tx.change(Patch(fight=Fight()))
            tx.change_setup(game=game)
        case ChooseLanguage(language) if language in LANGUAGES:
            tx.change_setup(language=language)
        case SetOption(option, on) if option in (DECLARED_DICE, *terms.options):
            tx.change_settings(replace(settings, options=settings.options | {option: on}))
        case SetScale(grid) if terms.scale_grades:
            scale = read_grid(grid, terms)
            tx.change_settings(tx.game.with_scale(settings, scale))
            return Done(SetScale(written(scale)))
        case _:
            raise RefusedError("not_in_this_game")
    return Done(request)


def change_house_rule(tx: Transaction, request: HouseRule) -> Done:
    tx.require_authority()
    settings, rulings = tx.table.settings, tx.table.setup.rulings
    situations = settings.situations
    match request:
        case SetHouseSituation(situation, value):
            check_name(situation)
            check_number(value)
            situations = situations | {situation: value}
        case AddRuling(text):
            _check_length(text)
            rulings = tuple(dict.fromkeys((*rulings, text)))
        case RemoveHouseRule(name):
            if name not in situations and name not in rulings:
                raise RefusedError("no_such_house_rule", subject=name)
            situations = {key: value for key, value in situations.items() if key != name}
            rulings = tuple(ruling for ruling in rulings if ruling != name)
    _check_room([*situations, *rulings], limits.HOUSE_RULES_PER_TABLE)
    if situations != settings.situations:
        tx.change_settings(replace(settings, situations=situations))
    tx.change_setup(rulings=rulings)
    return Done(request)


def define_word(tx: Transaction, request: DefineWord) -> Done:
    """A player's word is their own: it must not change what others are understood to say."""
    tx.require_name()
    check_name(request.phrase)
    _check_length(request.meaning)
    personal = request.personal or not tx.has_authority
    known = tx.player.words if personal else tx.table.setup.words
    words = _without(known, request.phrase) | {request.phrase: request.meaning}
    _check_room(words, limits.OWN_WORDS_PER_TABLE)
    (tx.change_player if personal else tx.change_setup)(words=words)
    return Done(replace(request, personal=personal))


def forget_word(tx: Transaction, request: ForgetWord) -> Done:
    own, shared = tx.player.words, tx.table.setup.words
    if (words := _without(own, request.phrase)) != own:
        tx.change_player(words=words)
    elif (words := _without(shared, request.phrase)) != shared:
        tx.require_authority()
        tx.change_setup(words=words)
    else:
        raise RefusedError("no_such_word", subject=request.phrase)
    return Done(request)


def _without(words: dict[str, str], phrase: str) -> dict[str, str]:
    return {key: meaning for key, meaning in words.items() if key.casefold() != phrase.casefold()}


def _sender_named(tx: Transaction, name: str) -> Sender:
    known = {sender.id: sender for sender in (*tx.journal.senders(), tx.sender)}
    matches = [
        sender
        for sender in known.values()
        if sender.name.casefold() == name.casefold() and sender.standing is not Standing.ANONYMOUS
    ]
    if len(matches) != 1:
        raise RefusedError("unknown_player", who=name)
    return matches[0]


def _check_length(text: str) -> None:
    if len(text) > limits.RULING_CHARACTERS:
        raise RefusedError("text_too_long", number=limits.RULING_CHARACTERS)


def _check_room(items: Sized, limit: int) -> None:
    if len(items) > limit:
        raise RefusedError("list_full", number=limit)


def show(tx: Transaction) -> SetupShown:
    defaults = {**tx.game.terms.options, DECLARED_DICE: True}
    master = tx.table.setup.game_master
    return SetupShown(master.name if master else None, defaults | tx.table.settings.options)
