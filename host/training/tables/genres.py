"""The columns of the kinds of table that people copy."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from training.tables.draft import Align, DraftColumn
from training.tables.wording import Maker, Wording


@dataclass
class ColumnPlan:
    column: DraftColumn
    make: Maker
    heading: str
    gaps: float = 0.0  # the share of its cells that are empty


@dataclass
class Genre:
    labels: list[ColumnPlan]
    values: list[ColumnPlan]
    sections: float  # the odds that it has titled sections, groups with a label beside them, and totals
    groups: float
    totals: float
    alternatives: tuple[int, ...] = ()  # columns of which each row fills one, as with debit and credit


def results(words: Wording) -> Genre:
    dice = words.dice
    make = dice.pick(
        {words.name: 6, words.texts(3): 3, words.numbers(2, 0, 1): 1, words.word: 1, words.relations(): 0.7}
    )
    labels = [_plan(words, dice.pick({"left": 3, "center": 2}), make)]
    labels += [
        _plan(words, "center", words.tags(), gaps=dice.choice([0, 0, 0.4])) for _ in range(dice.choice([0, 0, 1, 2]))
    ]
    align: Align = dice.pick({"center": 7, "right": 2, "left": 1.5})
    shared, gaps = words.scores() if dice.odds(0.6) else None, dice.pick({0: 8, 0.1: 1, 0.4: 0.5})
    width = dice.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 6, 8, 9, 12])
    values = [ColumnPlan(DraftColumn(align), shared or words.scores(), words.measure(), gaps) for _ in range(width)]
    for plan in values[1:]:
        plan.gaps = dice.pick({gaps: 30, 0.85: 1})
    return Genre(labels, values, sections=0.2, groups=0.3, totals=0.15)


def settings(words: Wording) -> Genre:
    """Names with values of all sorts, or nothing but words."""
    dice = words.dice
    makers = [words.scores(), words.scores(), words.word, words.name, words.texts(3), words.dates(), words.symbol]
    name = dice.choice([words.word, words.symbol, words.texts(3), words.texts(5), lambda: words.phrase(1, 3) + ":"])
    kinds: list[Maker] = [lambda: dice.choice(makers)(), words.word, words.name]
    value = dice.choices(kinds, [4, 1, 1])[0]
    align: Align = dice.pick({"left": 2, "center": 2, "right": 0.5})
    values = [_plan(words, align, value) for _ in range(dice.choice([1, 1, 1, 2, 3, 4]))]
    labels = [_plan(words, dice.pick({"left": 3, "center": 1}), name)]
    if dice.odds(0.12):
        labels, values = (
            [_plan(words, "center", words.tags(), gaps=0.5)],
            [_plan(words, "left", words.texts(7)), *values[1:]],
        )
    return Genre(labels, values, sections=0.2, groups=0.15, totals=0)


def prose(words: Wording) -> Genre:
    dice = words.dice
    align: Align = dice.pick({"left": 6, "justify": 3, "center": 1})
    labels = [_plan(words, "left", _counter(words))] if dice.odds(0.2) else []
    labels.append(_plan(words, align, words.texts(dice.choice([2, 5])), dice.choice([None, dice.uniform(6, 12)])))
    values = [
        _plan(words, align, words.texts(dice.choice([5, 10, 25]), True), dice.uniform(7, 24), dice.choice([0, 0, 0.25]))
        if at == 0 or dice.odds(0.6)
        else _plan(
            words,
            dice.choice(["left", "center"]),
            dice.choice([words.tags(), words.scores(), words.dates(), words.shares]),
        )
        for at in range(dice.randint(1, 4))
    ]
    dice.shuffle(values)
    return Genre(labels, values, sections=0.15, groups=0.2, totals=0)


def statistics(words: Wording) -> Genre:
    """With financial statements."""
    dice = words.dice
    bands = dice.choice(["{} to {} years", "{}–{}", "{} - {}"])
    makers: list[Maker] = [words.texts(3), words.texts(6), words.texts(11), words.year]
    makers.append(lambda: bands.format(words.whole(40), words.whole(90)))
    make = dice.choices(makers, [3, 3, 3, 1, 0.7])[0]
    labels = [_plan(words, "left", make, dice.choice([None, dice.uniform(8, 24), dice.uniform(8, 24)]))]
    labels += [_plan(words, "center", words.numbers(1, 0, 0), gaps=0.6)] if dice.odds(0.12) else []
    align: Align = dice.pick({"right": 7, "center": 2.5, "left": 0.5})
    shared, gaps = dice.choice([words.amounts(), words.scores(), None]), dice.pick({0: 6, 0.1: 2, 0.4: 1})
    most = dice.choice([2, 4, 8])
    values = [
        ColumnPlan(
            DraftColumn(align), shared or dice.choice([words.amounts, words.scores])(), words.phrase(1, most), gaps
        )
        for _ in range(dice.choice([1, 2, 2, 3, 4, 4, 5, 6, 8, 10]))
    ]
    for plan in values[1:]:
        plan.gaps = dice.pick({gaps: 15, 0.85: 1})
    return Genre(labels, values, sections=0.4, groups=0.2, totals=0.5)


def ledger(words: Wording) -> Genre:
    """Invoices and bank statements."""
    dice = words.dice
    firsts = dice.sample([words.dates(), words.dates(), words.codes(), _counter(words)], dice.choice([0, 1, 1, 2]))
    labels = [_plan(words, "left", make, gaps=dice.choice([0, 0, 0, 0.3]) * bool(at)) for at, make in enumerate(firsts)]
    text, code, amounts = words.texts(dice.choice([4, 9, 16])), words.codes(), words.amounts()
    details = dice.choice([0, 0, 0.5, 1])

    def description() -> str:
        more = dice.choice([code(), f"{words.phrase(1, 2)}: {code()}", words.phrase(1, 4).upper(), words.phrase(2, 6)])
        return text() + f"\n{more}" * dice.odds(details)

    labels.append(_plan(words, "left", description, dice.uniform(11, 26)))
    if dice.odds(0.3):
        labels[-1:-1] = [_plan(words, "right", words.numbers(3, 0, 2)), _plan(words, "left", words.tags())]
    small = [
        _plan(words, "right", dice.choice([words.numbers(2, 0, 2), words.scores(), words.tags(), words.quantities()]))
        for _ in range(2)
    ]
    values = small[: dice.randint(0, 2)] + [_plan(words, "right", amounts) for _ in range(dice.randint(1, 4))]
    last = len(labels) + len(values) - 1
    alternatives = (last - 2, last - 1) if len(values) > 2 and dice.odds(0.6) else ()
    return Genre(labels, values, sections=0.1, groups=0, totals=0.7, alternatives=alternatives)


def _plan(words: Wording, align: Align, make: Maker, width: float | None = None, gaps: float = 0) -> ColumnPlan:
    return ColumnPlan(DraftColumn(align, width), make, words.phrase(1, words.dice.choice([1, 2, 4])), gaps)


def _counter(words: Wording) -> Maker:
    numbers, form = count(1), words.dice.choice(["{}", "{}", "{}.", "({})", "1.{}"])
    return lambda: form.format(next(numbers))


IN_TEX: dict[Callable[[Wording], Genre], float] = {results: 11, settings: 3, prose: 2.5, statistics: 2, ledger: 0.7}
ELSEWHERE: dict[Callable[[Wording], Genre], float] = {results: 2, settings: 1.5, prose: 3.5, statistics: 7, ledger: 4}
