"""Letters that are taken for each other."""

from collections import defaultdict

# Each group is easily confused in worn or blurred print.
ALIKE = (
    "ce co eo ae as ao es au nu hb hk il lt tf rt ij vy gq nr Il 1l 1I 0o ıi "
    "CG OQ OD OC EF EB BR PF IT IL HN MN UV KX TY "
    "m,rn m,in m,ni h,li b,li d,cl n,ri u,ii w,vv f,fl f,fi i,fi l,fl l,ll"
)


def _confusions() -> dict[str, list[str]]:
    others = defaultdict(list)
    for group in ALIKE.split():
        first, second = group.split(",") if "," in group else list(group)
        others[first].append(second)
        others[second].append(first)
    return dict(others)


CONFUSIONS = _confusions()


def one_confusion_from(word: str) -> set[str]:
    spans = [(start, start + length) for length in (1, 2) for start in range(len(word) - length + 1)]
    return {word[:start] + other + word[end:] for start, end in spans for other in CONFUSIONS.get(word[start:end], ())}
