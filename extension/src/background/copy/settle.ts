import type { Copy, Doubt } from "../../protocol";

/** The copy with one doubt settled. Styled forms can't be edited by offset, so a changed text goes without them. */
export function settled(copy: Copy, doubt: Doubt, text: string): Copy {
  const characters = [...copy.text];
  const replaced = characters.splice(doubt.start, doubt.end - doubt.start, ...text).join("");
  const shift = [...text].length - (doubt.end - doubt.start);
  const doubts = copy.doubts
    .filter((other) => other !== doubt)
    .map((other) =>
      other.start < doubt.end ? other : { ...other, start: other.start + shift, end: other.end + shift },
    );
  const isAnswered = (warning: string) => warning === doubt.note && !doubts.some(({ note }) => note === warning);
  const warnings = copy.warnings.filter((warning) => !isAnswered(warning));
  return replaced === text
    ? { ...copy, doubts, warnings }
    : {
        ...copy,
        doubts,
        warnings,
        text: characters.join(""),
        html: "",
        markdown: "",
        ...(copy.latex && { latex: "" }),
      };
}

/** The same for a formula that the user gives in LaTeX, which changes only the forms that have LaTeX. */
export function settledInLatex(copy: Copy, doubt: Doubt, latex: string): Copy {
  const guess = doubt.latex ?? "";
  const mended = (form = "") =>
    [`$${guess}$`, `\\[ ${guess} \\]`].reduce(
      (text, old) => text.replaceAll(old, () => old.replace(guess, () => latex)),
      form,
    );
  const doubts = copy.doubts.filter((other) => other !== doubt);
  return { ...copy, doubts, latex: mended(copy.latex), markdown: mended(copy.markdown) };
}

export const samePlace = (one: Doubt, other: Doubt) => one.page === other.page && String(one.box) === String(other.box);
