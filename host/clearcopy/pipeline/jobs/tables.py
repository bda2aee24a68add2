"""A document's tables."""

from collections.abc import Sequence
from itertools import cycle
from typing import TYPE_CHECKING

from clearcopy.model.geometry import Box
from clearcopy.model.table import Tables
from clearcopy.pipeline.jobs.text import pool_evidence

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader


def read_tables(
    reader: "Reader", pages: Sequence[int], areas: Sequence[Box], join: bool, columns: Sequence[Sequence[float]] = ()
) -> Tables:
    """With `areas`, each is a table on each page, and nothing else is. `columns` has the lines of each, or of all."""
    from clearcopy.export.table_record import to_record
    from clearcopy.layout.flow.continued_tables import with_tables_joined
    from clearcopy.model.blocks import Block, TableBlock
    from clearcopy.pipeline.tables.mends import with_given_columns

    pool_evidence(reader, pages)
    if areas:
        layouts = (reader.layout_as_table(number, area) for number in pages for area in areas)
    else:
        layouts = (reader.layout_for_tables(number) for number in pages)
    parts = (with_given_columns(layout, lines) for layout, lines in zip(layouts, cycle(columns or [()])))
    # Only a flow through all the pages knows what stands between two tables.
    read = [reader.blocks(parts)] if join and not areas else [reader.blocks([part]) for part in parts]
    found: list[Block] = [block for blocks, _ in read for block in blocks if isinstance(block, TableBlock)]
    if join and areas:
        found = with_tables_joined(found, [False] * len(found))
    warnings = dict.fromkeys([*reader.damage_warnings(), *(warning for _, warnings in read for warning in warnings)])
    return Tables([to_record(block) for block in found if isinstance(block, TableBlock)], warnings)
