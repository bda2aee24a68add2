"""How a sentence ends, and the words that show that it has not."""

import re

SENTENCE_END = re.compile(r"[.!?:。！？؟।…][\s\"'”’»)\]」』）]*$")
# Articles, prepositions and conjunctions that no paragraph ends in: English, French, Spanish, Italian and German.
LEADING_WORDS = re.compile("the|of|and|or|to|in|for|by|with|from|an|le|la|les|des?|du|et|el|los|del|di|und|der|die|von")
# How a table's cell ends if it goes on in the next line.
UNFINISHED = re.compile(r"(\w[-–/]|[,&]|\b(and|or|of|the|for|to|in|with|by|on|from|de|et|und|der))$")
