"""Put the marks of one roll together. They become notation, which the one grammar then reads."""

from msgspec import Struct
from msgspec.structs import replace

from assistant.understanding.lexicon.senses import ORDERING, PADDING, UNKNOWN, Sense
from assistant.understanding.readers.rolls import dice_modifiers
from assistant.understanding.readers.rolls.dice_modifiers import COUNTING, SUFFIXES, UnreadError
from assistant.understanding.readers.rolls.dice_words import Mark, Part
from rules.dice import Dice, Interval, notation

_OPERATORS = {Part.PLUS: "+", Part.MINUS: "-", Part.TIMES: "*", Part.DIVIDE: "/"}
_BRACKETS = {Part.OPEN: "(", Part.CLOSE: ")"}
_OPERANDS = (Part.DICE, Part.NUMBER, Part.OPEN)
_ENDS_OF_OPERANDS = (Part.DICE, Part.NUMBER, Part.SIGNED, Part.CLOSE)
_SCALES = {Part.HALF_OF: "/2", Part.DOUBLE_OF: "*2"}
_RELATIONS = {
    Part.AT_LEAST: ">=",
    Part.AT_MOST: "<=",
    Part.ABOVE: ">",
    Part.BELOW: "<",
    Part.EXACTLY: "=",
    Part.SOME_FACES: ">=",
    Part.SOME_FACES_FROM: ">=",
}
_COUNTED_FACES = {Part.DOUBLE_FACE: Interval(2), Part.NO_FACE: Interval(0, 0)}
_FEWEST_IN_A_POOL = 4  # With fewer dice, a number to reach is one for their total.
_BREAKS = (Part.PAUSE, Part.NEXT)
_PLAIN = (*_BREAKS, Part.AND, Part.PURPOSE, Part.NEGATION, Part.STATE, Part.WHOLE, Part.LABEL)
_BEFORE_SIGN = ORDERING | PADDING | Sense.PAUSE | Sense.TOWARD | Sense.OF
_ABBREVIATION = 2  # Letters. Unknown and next to dice, such a word is another bot's notation.


class ReadRoll(Struct, frozen=True):
    dice: Dice
    goal: Interval | None
    times: int
    words: list[Mark]  # What is left, and changes nothing.


def read_roll(marks: list[Mark], *, odds: bool) -> ReadRoll:
    """Raises `UnreadError`. In a question of `odds`, a bare number is the total hoped for."""
    return _Reader(marks, odds).read()


class _Reader:
    def __init__(self, marks: list[Mark], odds: bool) -> None:
        self.marks, self.odds = marks, odds
        self.written: dict[Mark, str] = {}  # The notation, piece by piece.
        self.modifiers: list[tuple[Mark, Mark | None]] = []  # Each with the dice just before it.
        self.scales: list[str] = []
        self.goal: Interval | None = None
        self.times: int | None = None
        self.words: list[Mark] = []
        self.explaining = False  # Within « pour… », where a number is not a bonus.

    def read(self) -> ReadRoll:
        first = self.start_of_sum()
        clause = max((i for i in range(first) if self.marks[i].part in _BREAKS), default=-1)
        for index, mark in enumerate(self.marks):
            if mark.part in _BREAKS or index == first:
                self.explaining = False
            self.explaining |= mark.part is Part.PURPOSE
            if index >= first and self.calculates(index):
                continue
            if not self.qualifies(index):
                self.leave(index, in_story=index < clause)
        for modifier, dice in self.modifiers:
            self.modify(modifier, dice)
        read = self.parsed()
        self.check_successes(read.dice)
        if read.goal:
            self.aim(read.goal, self.last())
        return ReadRoll(read.dice, self.goal, 1 if self.times is None else self.times, self.words)

    def part(self, index: int) -> Part | None:
        return self.marks[index].part if 0 <= index < len(self.marks) else None

    def is_glued(self, index: int, following: Part) -> bool:
        return (
            self.part(index + 1) is following
            and self.marks[index + 1].start == self.marks[index].end
        )

    def last(self) -> Mark:
        return next(reversed(self.written))

    def start_of_sum(self) -> int:
        """Where the arithmetic that leads to the first dice begins: « 3 + 2d6 »."""
        index = next(i for i, mark in enumerate(self.marks) if mark.part is Part.DICE)
        while True:
            here, before = self.part(index), self.part(index - 1)
            if here in _OPERANDS:
                leads = before in _OPERATORS or before is Part.OPEN
            else:
                leads = before in _ENDS_OF_OPERANDS or before is Part.OPEN
            if not leads:
                break
            index -= 1
        if here not in _OPERANDS and index and not self.marks[index - 1].piece.among(_BEFORE_SIGN):
            raise UnreadError(self.marks[index].start)  # « Jet d'Esquive plus 1d10 ».
        return index

    def calculates(self, index: int) -> bool:
        """Add a mark to the notation, if it carries the arithmetic on."""
        mark, following = self.marks[index], self.part(index + 1)
        expecting = not self.written or self.last().part not in _ENDS_OF_OPERANDS
        expecting &= not self.written or self.last().part is not Part.COMPARISON
        aside = self.explaining or self.part(index - 1) is Part.STATE
        if mark.part in _OPERANDS:
            joins = expecting
        elif mark.part in _OPERATORS:
            leads_on = following in (*_OPERANDS, Part.SIGNED, Part.MINUS)
            joins = following is Part.DICE or (leads_on and not aside)
        elif mark.part is Part.CLOSE:
            text = "".join(self.written.values())
            joins = text.count("(") > text.count(")")
        elif mark.part is Part.COMPARISON:
            joins = self.marks[index - 1] is self.last()
        else:
            joins = mark.part is Part.SIGNED and not aside
        if joins:
            if self.scales_all(index):
                first = next(iter(self.written))
                self.written[first] = "(" + self.written[first]
                self.written[self.last()] += ")"
            self.written[mark] = mark.notation or (_OPERATORS | _BRACKETS)[mark.part]
            self.explaining = False
        return joins

    def scales_all(self, index: int) -> bool:
        """Said in words, « 2d6 plus 3 divisé par 2 » halves the total and not the 3."""
        mark = self.marks[index]
        if mark.part not in (Part.TIMES, Part.DIVIDE) or not self.written:
            return False
        apart = self.marks[index - 1] is not self.last() and self.part(index - 1) not in SUFFIXES
        in_words = mark.end - mark.start > 1 and self.part(index + 1) is Part.NUMBER
        return apart or (in_words and self.last().part is Part.SIGNED)

    def qualifies(self, index: int) -> bool:
        """Take note of a mark that says how the dice are thrown or judged."""
        mark = self.marks[index]
        if self.names_a_success(mark):
            self.modifiers.append((replace(mark, part=Part.SUCCESS_FROM), self.last()))
            return True
        if goal := self.goal_of(mark):
            self.aim(goal, mark)
        if mark.part in SUFFIXES:
            return self.note_modifier(index)
        if mark.part is Part.REPEAT and self.times is None and not self.explaining:
            self.times = mark.numbers[-1]
            return True
        if mark.part in _SCALES and not self.written:
            self.scales.append(_SCALES[mark.part])
            return True
        rerolls = any(each.part in (Part.REROLL, Part.REROLL_UP_TO) for each in self.marks)
        return bool(goal) or mark.part is Part.SUCCESSES or (mark.part is Part.AGAIN and rerolls)

    def names_a_success(self, mark: Mark) -> bool:
        """« Six d10, difficulté 7 », « 3 succès avec 6d10 à 8 ou plus »: a figure for each die."""
        if mark.part is not Part.AT_LEAST or len(self.written) != 1:
            return False
        dice = notation.parse(self.last().notation)
        if dice is None or not dice.pools[0].counts(Interval(mark.numbers[0])):
            return False
        said_otherwise = any(each.part in COUNTING for each in self.marks)
        meant = self.goal is not None if self.odds else dice.pools[0].count >= _FEWEST_IN_A_POOL
        return meant and not (said_otherwise or dice.pools[0].success or dice.pools[0].keep)

    def note_modifier(self, index: int) -> bool:
        mark, before = self.marks[index], self.marks[index - 1] if index else None
        describes_a_noun = mark.length == 1 and self.part(index - 1) is Part.WORD
        leads_to_dice = not self.written and self.part(index + 1) in (Part.DICE, Part.NUMBER)
        told = (
            mark.part is Part.EXPLODE and mark.length == 1 and not (self.written or leads_to_dice)
        )
        if told or (
            describes_a_noun and (self.explaining or (mark.part is Part.EXPLODE and self.written))
        ):
            return False  # « La grenade explose : 3d10 », « 2d10 de dégâts explosifs ».
        self.modifiers.append((mark, before if before and before.part is Part.DICE else None))
        return True

    def goal_of(self, mark: Mark) -> Interval | None:
        match mark.part:
            case Part.BETWEEN:
                return Interval(min(mark.numbers), max(mark.numbers))
            case Part.UNDER:  # One rolls under a score by equalling it too.
                return notation.span("<" if self.odds else "<=", mark.numbers[0])
            case Part.NUMBER if self.odds:
                return notation.span("=", mark.numbers[0])
            case Part.SIGNED if self.odds and not self.written:
                return notation.span("=", int(mark.notation))
            case Part.COMPARISON:
                relation = mark.notation.rstrip("-0123456789")
                return notation.span(relation, int(mark.notation.removeprefix(relation)))
            case part if part in _RELATIONS:
                return notation.span(_RELATIONS[part], mark.numbers[0])
        return _COUNTED_FACES.get(mark.part)

    def aim(self, goal: Interval, mark: Mark) -> None:
        if self.goal:
            raise UnreadError(mark.start)
        self.goal = goal

    def leave(self, index: int, *, in_story: bool) -> None:
        """Keep a mark as a plain word, unless it could have changed the dice."""
        mark, before = self.marks[index], self.marks[index - 1] if index else None
        match mark.part:
            case Part.WORD:
                short = mark.piece.among(UNKNOWN) and mark.end - mark.start <= _ABBREVIATION
                touches = self.is_glued(index, Part.DICE)
                follows = before in self.written and (short or before.end == mark.start)
                follows |= before in self.written and self.is_glued(index, Part.NUMBER)  # « t7 ».
                plain = not (follows or (touches and mark.piece.among(UNKNOWN | Sense.GLUE)))
            case Part.NUMBER:  # « Pour le gobelin 2 ».
                plain = in_story or self.explaining
            case Part.OPEN | Part.CLOSE:
                plain = before is None or not (before in self.written and before.end == mark.start)
            case Part.SIGNED:
                plain = self.part(index - 1) is Part.STATE
            case Part.PLUS | Part.MINUS:  # « Pour le plus proche ».
                plain = in_story or (self.explaining and mark.end - mark.start > 1)
            case Part.SUSPECT | Part.TIMES | Part.HALF_OF | Part.DOUBLE_OF:
                plain = in_story
            case Part.EXPLODE:
                plain = not self.written
            case _:
                plain = mark.part in _PLAIN or mark.part is Part.HARMLESS
        if not plain:
            raise UnreadError(mark.start)
        self.words.append(mark)

    def modify(self, modifier: Mark, beside: Mark | None) -> None:
        pools = [mark for mark in self.written if mark.part is Part.DICE]
        target = dice_modifiers.target_of(modifier, beside, pools)
        pool = bare = self.written[target].strip("()")
        single = dice_modifiers.is_one_die(pool)
        if self.times and dice_modifiers.keeps_one(modifier):
            if not single:
                raise UnreadError(modifier.start)  # The best die, or the best roll?
            pool, self.times = dice_modifiers.with_count(pool, self.times), None
        elif single and modifier.part in (Part.BEST, Part.WORST):
            self.words.append(modifier)  # « 1d6 pour savoir qui est le meilleur ».
            return
        again = any(mark.part is Part.AGAIN for mark in self.marks)
        pool = dice_modifiers.modified(pool, modifier, reroll_again=again)
        self.written[target] = self.written[target].replace(bare, pool)

    def parsed(self) -> notation.Notation:
        text = "".join(self.written.values())
        opening = "(" * len(self.scales)
        try:
            return notation.read(opening + text + "".join(f"){scale}" for scale in self.scales))
        except notation.NotationError as error:
            raise UnreadError(self.source_of(error.position - len(opening))) from error

    def source_of(self, position: int) -> int:
        """Where in the user's text a place in the notation comes from."""
        for mark, text in self.written.items():
            if position < len(text):
                as_typed = len(text) == mark.end - mark.start
                return mark.start + max(0, position) * as_typed
            position -= len(text)
        return self.last().start

    def check_successes(self, dice: Dice) -> None:
        """« 5d10, compte les succès » does not say what one is."""
        named = next((mark for mark in self.marks if mark.part is Part.SUCCESSES), None)
        several = any(pool.kept_count > 1 for pool in dice.pools)
        asks_chance = self.odds and named and Sense.ODDS in named.piece
        if named and several and not asks_chance and not any(p.success for p in dice.pools):
            raise UnreadError(named.start)
