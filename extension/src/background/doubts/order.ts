import type { Copy, Doubt } from "../../protocol";

/** Characters on each side of a doubt in which its word is looked for: more than any amount has. */
const REACH = 24;

/** Doubts in numbers come first: a wrong word can be seen when it is pasted, and a wrong digit can't. */
export function numbersFirst({ text, doubts }: Pick<Copy, "text" | "doubts">): Doubt[] {
  const characters = [...text];
  const between = (start: number, end: number) => characters.slice(Math.max(start, 0), end).join("");
  const isInNumber = ({ start, end, latex }: Doubt) => {
    const before = between(start - REACH, start).match(/\S*$/u)?.[0] ?? "";
    const after = between(end, end + REACH).match(/^\S*/u)?.[0] ?? "";
    return !latex && /\p{Nd}/u.test(before + between(start, end) + after);
  };
  return [...doubts.filter(isInNumber), ...doubts.filter((doubt) => !isInNumber(doubt))];
}
