"""The order of a fight: its start, who joins or leaves it, its turns, and its end."""

from collections.abc import Iterator

from assistant.requests import Slot, together
from assistant.requests.base import Who
from assistant.requests.fights import DelayTurn, EndFight, Entrant, LeaveFight, NextTurn, StartFight
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.clauses.people import Party, is_npc, names_in, parties
from assistant.understanding.lexicon.senses import DETERMINERS, PADDING, SIGNED, SPEAKER, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.common.fight_phrases import said
from assistant.understanding.readers.common.spans import pieces_of
from assistant.understanding.readers.fights.bearers import behind_a_pronoun
from assistant.understanding.templates import Found

_TOTALS = Sense.DECLARED | Sense.NUMBER | Sense.SCORE | Sense.QUANTITY
_FIGURES = _TOTALS | SIGNED
_BEFORE_A_FIGURE = PADDING | (
    Sense.HAVE | Sense.BE | Sense.TOWARD | Sense.SO | Sense.INITIATIVE | Sense.SET | Sense.OF
)


def read_order(sentence: Sentence) -> Iterator[Candidate]:
    ending = {*sentence.find(Sense.END_FIGHT), *pieces_of(said(sentence, "fight_ends"))}
    # « Fin du combat ! » holds « combat ! ».
    openings = [it for it in said(sentence, "starts", "joins") if ending.isdisjoint(it.covered)]
    starts = [*sentence.find(Sense.INITIATIVE), *pieces_of(openings)]
    if starts or _newcomers(sentence):
        starts += pieces_of(said(sentence, "arrives"))
        # « Combat ! Les sbires attaquent » rolls no attack.
        starts += [
            it for it in sentence.find(Sense.ATTACK) if starts and Sense.STOP in sentence.after(it)
        ]
    if starts:
        request = _initiative(min(starts, key=lambda piece: piece.index), sentence)
        cues = cues_that_hold(
            initiative=Sense.INITIATIVE in sentence,
            joins=said(sentence, "joins", "arrives"),
            listed=any(it.total is not None for it in request.entrants[1:]),
        )
        yield Candidate(Intent.FIGHT, request, starts[0], starts, cues)
    yield from _turns(sentence)
    for cue in [*sentence.find(Sense.END_FIGHT), *pieces_of(said(sentence, "fight_ends"))][:1]:
        used = pieces_of(said(sentence, "fight_ends"))
        yield Candidate(Intent.FIGHT, EndFight(), cue, used, ["ends the fight"])
    if sentence.context.fighting and (leaving := pieces_of(said(sentence, "leaves"))):
        named = names_in(parties(sentence))
        if not (named or sentence.context.speaker):
            named = behind_a_pronoun(sentence, acts=True)
        names = [name for name in named if name in sentence.context.fighters] or named or (None,)
        request_for_all = together([LeaveFight(name) for name in names])
        yield Candidate(Intent.FIGHT, request_for_all, leaving[0], leaving, ["leaves"])


def _turns(sentence: Sentence) -> Iterator[Candidate]:
    for found in said(sentence, "delays")[:1]:
        named = parties(sentence)
        later = [party for party in named if party.first.index > found.covered[0].index]
        who = next((party.names[0] for party in named if party not in later), None)
        yield found.candidate(Intent.FIGHT, DelayTurn(who, later[0].names[0] if later else None))
    for found in said(sentence, "new_round")[:1]:
        number = next(iter(found.numbers), None)
        yield found.candidate(Intent.FIGHT, NextTurn(new_round=True, number=number))
    for found in _turns_given(sentence)[: sentence.context.fighting]:
        if len(named_now := found.who()) == 1 and named_now[0]:
            used = [*found.covered, *sentence.find(Sense.NEXT_TURN)]
            yield Candidate(Intent.FIGHT, NextTurn(to=named_now[0]), used[0], used, ["next turn"])
            return
    passing = [*sentence.find(Sense.NEXT_TURN), *pieces_of(said(sentence, "passes"))]
    if passing and not said(sentence, "new_round"):
        used = [*passing, *sentence.find(Sense.CHARACTER)]  # Whoever has just played.
        beside = (sentence.before(passing[0]), *passing)
        whose = next((it.value(Sense.CHARACTER) for it in beside if Sense.CHARACTER in it), None)
        yield Candidate(Intent.FIGHT, NextTurn(ending=whose), passing[0], used, ["next turn"])


def _turns_given(sentence: Sentence) -> list[Found]:
    """« À Nyx » gives her the turn only if it is all that is said, and no name is awaited."""
    words = {it for it in sentence.pieces if not it.among(Sense.FILLER | Sense.PAUSE | Sense.AND)}
    question = sentence.context.pending
    awaits_a_name = question is not None and question.slot in (Slot.WHO, Slot.OPPONENT)
    alone = [it for it in said(sentence, "turn_of_alone") if words.issubset(it.covered)]
    return said(sentence, "turn_of") or ([] if awaits_a_name else alone)


def _newcomers(sentence: Sentence) -> set[Who]:
    """Those who are named, and not yet in the fight that is going on."""
    fighters = sentence.context.fighters
    return set(names_in(parties(sentence))) - {None, *fighters} if fighters else set()


def _initiative(cue: Piece, sentence: Sentence) -> StartFight:
    named = [party for party in parties(sentence) if not _is_narrated(party, cue, sentence)]
    figures = [piece for piece in sentence.select(_FIGURES) if _is_a_figure(piece, sentence)]
    own = {id(party): _figures_of(party, figures, sentence) for party in named}
    loose = [piece for piece in figures if not any(piece in each for each in own.values())]
    if _is_for_everyone(named, loose, sentence):
        left_out = {name for party in named for name in party.excepted}
        modifier = sum(piece.signed for piece in figures if piece.among(SIGNED))
        again = Sense.RETRY in sentence
        told = names_in(it for it in parties(sentence) if Sense.EVERYONE not in it.first)
        unmet = (role.name for role in sentence.context.roster.cast if role.backstage and role.npc)
        also = tuple(name for name in unmet if name in told)
        return StartFight((), tuple(sorted(left_out, key=str)), modifier, again, also=also)
    listed = len(named) > 1 and not said(sentence, "real_die")
    shared = loose if len(named) < 2 else [piece for piece in loose if piece.among(SIGNED)]
    entrants = {
        name: _entrant(name, own[id(party)] + shared, sentence, listed=listed)
        for party in named
        for name in party.names
    }
    if said(sentence, "arrives") and (newcomers := _newcomers(sentence)):
        entrants = {name: it for name, it in entrants.items() if name in newcomers} or entrants
    if _is_against(named, sentence):
        players = sentence.context.party
        able = (name for name in players if name not in sentence.context.out_of_action)
        entrants = {name: Entrant(name) for name in able} | entrants
    return StartFight(tuple(entrants.values()) or (_entrant(None, loose, sentence, listed=False),))


def _is_narrated(party: Party, cue: Piece, sentence: Sentence) -> bool:
    """« Le garde dégaine, initiative ! » is not the guard's alone."""
    if (
        party.last.index > cue.index
        or party.last in sentence.around(cue)
        or said(sentence, "joins", "arrives")
        or _newcomers(sentence).issuperset(party.names)
    ):
        return False
    return not sentence.after(party.last).among(Sense.PAUSE | _FIGURES)


def _is_a_figure(piece: Piece, sentence: Sentence) -> bool:
    """A total before a name may have been taken for a count of it."""
    counts = Sense.QUANTITY in piece and Sense.CHARACTER not in sentence.after(piece)
    return not (piece.denied or counts or piece in pieces_of(said(sentence, "new_round")))


def _figures_of(party: Party, figures: list[Piece], sentence: Sentence) -> list[Piece]:
    """« Nyx 12 », « Nyx à +2 », « 12 pour Nyx »."""
    link = sentence.before(party.first, DETERMINERS)
    if (
        Sense.FOR in link
        and sentence.before(link) in figures
        and sentence.before(link).among(_TOTALS)
    ):
        return [sentence.before(link)]
    found: list[Piece] = []
    for piece in sentence.pieces[party.last.index + 1 :]:
        if piece in figures:
            found.append(piece)
        elif found or not piece.among(_BEFORE_A_FIGURE):
            break
    return found


def _is_for_everyone(named: list[Party], loose: list[Piece], sentence: Sentence) -> bool:
    if named:
        whole = all(Sense.EVERYONE in party.first and party.first is party.last for party in named)
        return whole and not said(sentence, "players")
    own = Sense.MY in sentence or (said(sentence, "joins") and sentence.has(SPEAKER))
    if loose and sentence.context.speaker and not sentence.context.game_master:
        return False  # A player's modifier is their own.
    return not (own or any(piece.among(_TOTALS) for piece in loose))


def _is_against(named: list[Party], sentence: Sentence) -> bool:
    """« Combat contre les sbires », « initiative, avec les sbires » leave the players unsaid."""
    if not named:
        return False
    link = sentence.before(named[0].first, DETERMINERS)
    are_npcs = all(is_npc(party, sentence) for party in named)
    with_players = link in pieces_of(said(sentence, "along_with")) or bool(
        said(sentence, "arrives", "players")
    )
    return Sense.VERSUS in link or (are_npcs and with_players and not sentence.context.fighting)


def _entrant(who: Who, figures: list[Piece], sentence: Sentence, *, listed: bool) -> Entrant:
    modifier = sum(piece.signed for piece in figures if piece.among(SIGNED))
    figure = next((piece for piece in figures if not piece.among(SIGNED)), None)
    if figure is None:
        return Entrant(who, modifier=modifier)
    thrown = Sense.DECLARED in figure and not listed and not said(sentence, "of_initiative")
    if said(sentence, "real_die") or (thrown and (modifier or sentence.game.takes_target)):
        return Entrant(who, die=figure.number, modifier=modifier)
    return Entrant(who, figure.number, modifier=modifier)
