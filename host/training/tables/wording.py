"""Made-up text for cells. Only its looks matter: lengths, capitals, digits and the small words."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from string import ascii_uppercase

from spellchecker import SpellChecker

from training.tables.draft import Dice

Maker = Callable[[], str]

SMALL_WORDS = {
    "en": "of the and for to in with by on from or a per at is as not than",
    "de": "der die und für von mit im zu aus",
    "fr": "de la et des du les pour en à",
    "es": "de la y los del en por con",
}
UNITS = ["%", "s", "ms", "kg", "m", "GB", "EUR", "USD", "in thousands", "years", "mm", "n = 120", "million t", "000s"]
MONTHS = ["Jan", "Feb", "March", "Apr", "May", "June", "Aug", "September", "Oct", "Dec"]


@cache
def _vocabulary(language: str) -> list[str]:
    counts = Counter(SpellChecker(language=language).word_frequency.dictionary)
    return [word for word, _ in counts.most_common(6000) if len(word) > 3 and word.isalpha() and max(word) <= "ÿ"]


class Wording:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        language = dice.pick({"en": 8, "de": 1, "fr": 0.7, "es": 0.5})
        self._words, self._small = _vocabulary(language), SMALL_WORDS[language].split()
        self._capitals = dice.pick({0.05: 5, 0.4: 2, 1.0: 3})
        self._marks = dice.pick({",.": 7, ".,": 1.5, " ,": 1.5, " .": 0.5})

    def word(self) -> str:
        return self.dice.choice(self._words)

    def phrase(self, fewest: int, most: int) -> str:
        dice, count = self.dice, round(self.dice.triangular(fewest - 0.49, most + 0.49, fewest))
        words = [self.word().capitalize()]
        while len(words) < count:
            if len(words) < count - 1 and dice.odds(0.4):
                words.append(dice.choice(self._small))
            elif dice.odds(0.07):
                words[-1] += dice.choice([",", ",", ":", " &", " /", " –", " +"])
            word = self.word().capitalize() if dice.odds(self._capitals) else self.word()
            odd = {word: 30, self.acronym(): 1.5, self.whole(99): 1, self.year(): 0.7, f"{word}-{self.word()}": 1}
            words.append(dice.pick(odd))
        if len(words) > 1 and dice.odds(0.12):
            words[-dice.randint(1, min(3, len(words) - 1))] += "\0"
            words = [f"({word[:-1]}" if word.endswith("\0") else word for word in words]
            words[-1] += ")"
        return " ".join(words) + (f"^{{{dice.choice('123ab*')}}}" if dice.odds(0.02) else "")

    def acronym(self) -> str:
        return "".join(self.dice.choices(ascii_uppercase, k=self.dice.randint(2, 5)))

    def name(self) -> str:
        """As a method, a model or a data set has."""
        dice, word = self.dice, self.word()
        stem = dice.choice([self.acronym(), word.capitalize(), word[:4].capitalize() + self.acronym()])
        tails = ["", "", "", f"-{self.whole(70)}B", f" [{self.whole(60)}]", " (ours)", f"-{self.acronym()}", f" {word}"]
        cited = f" ({word.capitalize()} et al., {self.year()})"
        name = stem + dice.choice([*tails, f" + {self.acronym()}", cited])
        return dice.pick({name: 14, f"w/o {word}": 1, f"+ {stem}": 1})

    def measure(self) -> str:
        """A short heading over numbers."""
        dice = self.dice
        stem = dice.choice([self.acronym(), self.phrase(1, 1), self.phrase(1, 2), f"{self.word()[:3].capitalize()}."])
        tails = {"": 8, " ↑": 1, " ↓": 0.7, f" ({dice.choice(UNITS)})": 2, f"@{self.whole(20)}": 0.5}
        return dice.pick(
            {
                stem + dice.pick(tails): 12,
                self.symbol(): 1.5,
                f"# {stem}": 0.5,
                f"{stem[0].lower()} = {self.whole(9)}": 1,
            }
        )

    def symbol(self) -> str:
        letter = self.dice.choice("xyknmpqrtDNRT")
        return self.dice.choice(
            [letter, f"{letter}_{{{self.word()[:3]}}}", f"{letter}^{{2}}", f"{letter}({letter}, y)"]
        )

    def series(self, count: int) -> list[str]:
        """Headings that are numbers themselves."""
        if self.dice.odds(0.2):
            return self.bands(count)
        start, step = self.dice.choice([(self.dice.randint(1990, 2024), 1), (1, 1), (0, 5), (10, 10), (2020, -1)])
        forms = (
            ["{}", "{}", "{}", "({})", "{}%", "Q{}", "{}-shot"] if start < 99 else ["{}", "{}", "31 Dec {}", "FY {}"]
        )
        form = self.dice.choice(forms)
        return [form.format(start + step * at) for at in range(count)]

    def bands(self, count: int) -> list[str]:
        """Ranges that follow each other, as of age or income."""
        dice = self.dice
        step, sign, space = dice.choice([5, 10, 250, 5000]), dice.choice(["", "", "$", "£"]), dice.choice(" \n\n")
        dash = dice.choice(["–", "-", " to "]) if space == " " else dice.choice(["–\n", "-\n", " to\n", "\nto "])
        bands = [f"{sign}{step * at:,}{dash}{step * (at + 1) - 1:,}" for at in range(1, count + 1)]
        if count > 1 and dice.odds(0.6):
            bands[0], bands[-1] = f"Less than{space}{sign}{2 * step:,}", f"{sign}{step * count:,}{space}or more"
        return bands

    def relations(self) -> Maker:
        """Settings that are written as mathematics, whose signs stand between spaces."""
        form = self.dice.choice(["{x} = {a}", "{x} = {a} → {x} = {b}", "{a} × {b}", "{x} = {a}, y = {b}", "{a} → {b}"])
        letter = self.dice.choice("xknTN")
        return lambda: form.format(x=letter, a=self.whole(20), b=self.whole(9))

    def whole(self, most: int) -> str:
        return str(self.dice.randint(1, most))

    def year(self) -> str:
        return str(self.dice.randint(1980, 2026))

    def dates(self) -> Maker:
        dice = self.dice
        form = dice.choice(
            ["{d:02}/{m:02}/{y}", "{y}-{m:02}-{d:02}", "{d} {n} {y}", "{n} {d}, {y}", "{d:02}.{m:02}.", "{d} {n}"]
        )
        return lambda: form.format(d=dice.randint(1, 28), m=dice.randint(1, 12), n=dice.choice(MONTHS), y=self.year())

    def numbers(self, digits: int, decimals: int, spread: float) -> Maker:
        def number() -> str:
            value = self.dice.uniform(0.1, 1) * 10 ** (digits - self.dice.uniform(0, spread))
            return f"{value:,.{decimals}f}".translate(str.maketrans(",.", self._marks))

        return number

    def amounts(self) -> Maker:
        dice = self.dice
        number = self.numbers(dice.randint(3, 8), dice.choice([0, 0, 2, 2, 1]), dice.uniform(1, 3))
        plain = dice.pick(
            {
                "{}": 8,
                "${}": 1,
                "$ {}": 1,
                "$\t{}": 2,
                "{} €": 1,
                "{}\t€": 0.4,
                "€\t{}": 0.4,
                "EUR {}": 0.4,
                "£{}": 0.5,
                "{} Cr": 0.3,
            }
        )
        forms = {
            plain: 10,
            dice.choice(["({})", "-{}", "{}-", "- {}"]): dice.choice([0, 2]),
            "–": dice.choice([0, 1]),
            "0": 0.3,
        }
        if plain.startswith("$") and dice.odds(0.5):
            forms["{}"] = 25
        return lambda: dice.pick(forms).format(number())

    def scores(self) -> Maker:
        dice = self.dice
        digits = dice.choice([0, 0, 1, 2, 2, 2, 3, 5])
        decimals = dice.randint(2, 4) if digits == 0 else dice.randint(0, 2)
        number, other = self.numbers(digits, decimals, dice.choice([0, 0, 1, 2])), self.numbers(1, max(decimals, 1), 1)
        rare = [
            "{} ± {}",
            "{}±{}",
            "{} ({})",
            "{} (+{})",
            "{} / {}",
            "{}–{}",
            "[{}, {}]",
            "{} %",
            "{} ms",
            "{}M",
            "{} ({}%)",
        ]
        rare += ["{} ±{}", "{} × 10^{{-3}}", "< {}", "{} to {}", "{} - {}"]
        usual = dice.pick({"{}": 10, "{}%": 1.2, dice.choice(rare): 4.5})
        odd = dice.choice(["-", "–", "N/A", "n.a.", "-{}", "{}^{{**}}", "{}*", "{} *", "{} (+{})", "< {}"])
        forms = {odd: dice.choice([0, 0, 1, 3]), usual: 10}
        return lambda: dice.pick(forms).format(number(), other())

    def quantities(self) -> Maker:
        number = self.numbers(self.dice.randint(1, 3), self.dice.choice([0, 0, 2]), 0)
        units = self.dice.sample(["pcs", "kg", "h", "Stk.", "m", "days", "x", "l"], self.dice.choice([1, 1, 3]))
        return lambda: f"{number()} {self.dice.choice(units)}"

    def tags(self) -> Maker:
        """A few short words that come again and again."""
        sets = [
            ["Yes", "No"],
            ["yes", "no", "partly"],
            ["×", "✓"],
            [self.name() for _ in range(3)],
            [self.word(), self.word()],
        ]
        tags = self.dice.choice([*sets, [self.phrase(1, 3) for _ in range(4)]])
        return lambda: self.dice.choice(tags)

    def codes(self) -> Maker:
        form = self.dice.choice(["{a}-{n}", "{n}", "{a} {n}", "{n} {n}", "{a}{n}"])
        return lambda: form.format(a=self.acronym()[:3], n=self.dice.randint(100, 99999))

    def shares(self) -> str:
        """A few names with a number each, in one cell."""
        form = self.dice.choice(["{} ({}%)", "{}: {}", "{}: {}%"])
        return "\n".join(form.format(self.phrase(1, 2), self.whole(99)) for _ in range(self.dice.randint(1, 4)))

    def texts(self, most: int, has_parts: bool = False) -> Maker:
        dice = self.dice
        end, is_small = dice.choice(["", "", "."]), dice.odds(0.12)
        bullets, parts = dice.pick(
            {("", 1): 8, ("", 3): 2 * has_parts, ("•\t", 3): has_parts, ("- ", 3): has_parts / 2}
        )

        def text() -> str:
            count = dice.randint(1, parts)
            whole = "\n".join(bullets + self.phrase(1, most // count + 1) + end for _ in range(count))
            return whole.lower() if is_small else whole

        return text
