import type { Box, GridLines, Mend } from "../../protocol";

/** A table of the copy, known by where it was found. */
export interface FoundTable {
  page: number;
  found: Box;
}

const isOf = (table: FoundTable, { found, lines }: Mend) =>
  lines.page === table.page && String(found) === String(table.found);

/** The user's lines for a copy's tables, and the earlier ones of the table in hand. */
export class MendHistory {
  readonly #earlier: Mend[][] = [];

  constructor(
    public mends: Mend[],
    readonly table: FoundTable,
  ) {}

  /** Undefined while the table is as it was found. */
  get lines(): GridLines | undefined {
    return this.mends.find((mend) => isOf(this.table, mend))?.lines;
  }

  get canUndo(): boolean {
    return this.#earlier.length > 0;
  }

  set(lines: GridLines | undefined, goesOn = false): void {
    if (!goesOn) this.#earlier.push(this.mends);
    const others = this.mends.filter((mend) => !isOf(this.table, mend));
    this.mends = lines ? [...others, { found: this.table.found, lines }] : others;
  }

  undo(): void {
    this.mends = this.#earlier.pop() ?? this.mends;
  }
}
