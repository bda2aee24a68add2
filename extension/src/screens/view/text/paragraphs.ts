/** Groups lines that stand evenly under one another. */
import type { TextLine } from "../../../protocol";

export interface Paragraph {
  lines: [TextLine, ...TextLine[]];
  /** Points from one baseline to the next. */
  pitch: number;
}

/** Degrees by which the lines of a paragraph may differ. */
const MOST_TURN = 0.2;
/** In font sizes: the range of pitches, and how much a line's pitch or size may differ. */
const [TIGHTEST, WIDEST, SLACK] = [0.8, 2.6, 0.25];

/** Points along the first line and down from it. */
export function offsetFrom(first: TextLine, line: TextLine): [number, number] {
  const apart = new DOMPoint(line.origin[0] - first.origin[0], line.origin[1] - first.origin[1]);
  const { x, y } = new DOMMatrix().rotate(-first.angle).transformPoint(apart);
  return [x, y];
}

/** The paragraph's pitch once it has this line too, or null if the line doesn't go on from it. */
function pitchWith({ lines, pitch }: Paragraph, line: TextLine): number | null {
  const [first] = lines;
  const [, down] = offsetFrom(first, line);
  const slack = SLACK * first.size;
  const alike = Math.abs(line.angle - first.angle) < MOST_TURN && Math.abs(line.size - first.size) < slack;
  const inStep =
    lines.length > 1
      ? Math.abs(down - pitch * lines.length) < slack
      : down > TIGHTEST * first.size && down < WIDEST * first.size;
  return alike && inStep ? down / lines.length : null;
}

export function paragraphsOf(lines: TextLine[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (const line of lines) {
    const last = paragraphs.at(-1);
    const pitch = last && pitchWith(last, line);
    if (last && pitch) {
      last.lines.push(line);
      last.pitch = pitch;
    } else paragraphs.push({ lines: [line], pitch: line.size });
  }
  return paragraphs;
}
