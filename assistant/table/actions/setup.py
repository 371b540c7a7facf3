"""The game and its options, house rules and the table's own words."""

from collections.abc import Sized

from msgspec.structs import replace

from assistant import limits
from assistant.requests.rulebook import AddRuling, HouseRule, RemoveHouseRule, SetHouseSituation
from assistant.requests.table import (
    ChooseLanguage,
    DefineWord,
    ForgetWord,
    SetOption,
    SetScale,
)
from assistant.sheets.thresholds import read_grid, written
from assistant.table.model.events import Done
from assistant.table.model.outcomes import SetupShown, WordsShown
from assistant.table.model.state import DECLARED_DICE
from assistant.table.transaction import Transaction, check_name, check_number
from locales import LANGUAGES
from rules.rulings import RefusedError

Setting = ChooseLanguage | SetOption | SetScale


def choose(tx: Transaction, request: Setting) -> Done:
    tx.require_authority()
    settings, terms = tx.table.settings, tx.game.terms
    match request:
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
    """A new rule made in private is backstage. A change to one that the table knows is not."""
    tx.require_authority()
    settings, rulings = tx.table.settings, tx.table.setup.rulings
    situations, backstage = settings.situations, tx.table.setup.backstage_rules
    known = {*tx.known.settings.situations, *tx.known.setup.rulings}
    match request:
        case SetHouseSituation(name, value):
            check_name(name)
            check_number(value)
            situations = situations | {name: value}
        case AddRuling(name):
            _check_length(name)
            rulings = tuple(dict.fromkeys((*rulings, name)))
        case RemoveHouseRule(name):
            if name not in known:
                raise RefusedError("no_such_house_rule", subject=name)
            situations = {key: value for key, value in situations.items() if key != name}
            rulings = tuple(ruling for ruling in rulings if ruling != name)
            backstage = {key: author for key, author in backstage.items() if key != name}
    if name not in known and name not in tx.game.terms.situations and tx.message.private:
        backstage = backstage | {name: tx.sender.id}
    _check_room([*situations, *rulings], limits.HOUSE_RULES_PER_TABLE)
    if situations != settings.situations:
        tx.change_settings(replace(settings, situations=situations))
    tx.change_setup(rulings=rulings, backstage_rules=backstage)
    return Done(request)


def define_word(tx: Transaction, request: DefineWord) -> Done:
    """A player's word is their own, and so is one defined in private."""
    tx.require_name()
    check_name(request.phrase)
    _check_length(request.meaning)

    def among(known: dict[str, str]) -> dict[str, str]:
        words = _without(known, request.phrase) | {request.phrase: request.meaning}
        _check_room(words, limits.OWN_WORDS_PER_TABLE)
        return words

    if tx.message.private:
        tx.change_player(private_words=among(tx.player.private_words))
        return Done(replace(request, personal=True))
    if (others := _without(tx.player.private_words, request.phrase)) != tx.player.private_words:
        tx.change_player(private_words=others)
    if request.personal or not tx.has_authority:
        tx.change_player(words=among(tx.player.words))
        return Done(replace(request, personal=True))
    tx.change_setup(words=among(tx.table.setup.words))
    return Done(request)


def forget_word(tx: Transaction, request: ForgetWord) -> Done:
    private, own, shared = tx.player.private_words, tx.player.words, tx.table.setup.words
    if (words := _without(private, request.phrase)) != private:
        tx.change_player(private_words=words)
    elif (words := _without(own, request.phrase)) != own:
        tx.change_player(words=words)
    elif (words := _without(shared, request.phrase)) != shared:
        tx.require_authority()
        tx.change_setup(words=words)
    else:
        raise RefusedError("no_such_word", subject=request.phrase)
    return Done(request)


def list_words(tx: Transaction) -> WordsShown:
    public = tx.table.setup.words | tx.player.words
    return WordsShown(tx.own_words if tx.message.private else public)


def _without(words: dict[str, str], phrase: str) -> dict[str, str]:
    return {key: meaning for key, meaning in words.items() if key.casefold() != phrase.casefold()}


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
