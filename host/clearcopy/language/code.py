"""What lines of programs and of pseudocode look like, and how typesetters change their signs."""

import re

_CALL = r"[A-Za-z_]\w+\("
# Signs that neither prose nor a formula has, so that they count in any font.
STATEMENT = re.compile(
    r"\) ?\{$|^\}(?:[;,)]+| ?(?:else|catch|while).*)?$|^\{$|^# ?(?:include|define|if|pragma|!)|^>>> |^\$ \w|^//|^/\*"
    rf"|^(?:def|class|fn|func|function) \w+ ?(?:[(:{{]|extends)|\w\.{_CALL}|{_CALL}.*\) ?;$|\w\( ?\)"
    r"|^(?:import [\w.]+(?: as \w+|;)?|from [\w.]+ import .*|else ?:|try ?:|except\b.*:|break;?|continue;?|pass)$"
    r"|^(?:if|elif|while|with)\b.*[=<>(\[].*:$|^for [\w, ()]+ in \S*[^\s,]+ ?:$|^for .* in \w+ ?\(.*:$"
    r"|^return\b[^.]*(?:[-+*/(\[;].*)$|^return(?: \w+)?$|^(?:let|const|var|int|void|static|public|private) .*[=;({]"
    r"|[=!+*] ?= ?[\w\"'(\[]|[A-Za-z]_[A-Za-z]+ ?[(=\[]|\w-> ?\w|&&|\+\+[;)]|</\w+>|^<\w+(?: \w+=.*)?>"
    r"|^(?:SELECT|INSERT INTO|CREATE TABLE|(?:GROUP|ORDER) BY|FROM|WHERE) .*[a-z*]"
)
# An italic one is an equation.
ASSIGNMENT = re.compile(r"^[A-Za-z_][\w.\[\]]*(?: ?, ?[\w.]+)* ?[-+*/:]?= ?\S")
# Signs that a typescript's prose lacks. In a proportional font they could be a formula's.
TYPED_SYNTAX = re.compile(
    r"[{}]|\w\(.*\)[:;,]?$|[^\W_]_[^\W_]| [=<>:]?= |^#(?! ?\d)|^<\w|^[\[\]].*,$|^\]$| --?[a-z]|[\]\"']; ?$|\$[A-Za-z{(]"
    r"|^(?:- )?[a-z][\w-]*:(?: \S+)?$"
    r"|^(?:cd|ls|cat|sudo|pip|git|npm|make|curl|docker|python3?) \S*[-./a-z]\S*(?: \S+)?$"
)
COMMENT = re.compile(r"#|//|/\*|\(\*|\*[ /]|-- |%|[▷⊲⊳►]|\"\"\"")

# What an algorithm takes and gives.
HEADER = re.compile(r"(?:Input|Output|Require|Ensure|Data|Result)s? ?:")
# Set in bold, these begin a line of pseudocode.
KEYWORD = re.compile(
    r"(?:if|else|elif|for|foreach|forall|while|do|repeat|until|loop|end|endif|endfor|endwhile|return|begin|procedure"
    rf"|function|switch|case|upon|Function|Procedure)\b|{HEADER.pattern}"
)
# These are pseudocode in any weight.
STEP = re.compile(
    r"←|^(?:for|foreach|while)\b.* do$|^(?:else ?)?if\b.* then$|^end ?(?:if|for|while|function|procedure)?;?$|^else$",
    re.IGNORECASE,
)
ALGORITHM_TITLE = re.compile(
    r"(?:algorithm[e]?|algorithmus|algoritmo|procedure|алгоритм|算法) ?[A-Z]?\.?\d", re.IGNORECASE
)

# What typesetters print for each sign of the keyboard.
PRINTED_FOR = dict(zip("’‘“”–−‐∗ˆ˜∼∣", '\'`""---*^~~|', strict=True))
VISIBLE_SPACE = "␣"
# Marks that a listing's line was too long, and goes on here.
WRAP_MARK = re.compile(r"[^\x00-\x7f]?[↪→⤷↳](?= ?\S)")
