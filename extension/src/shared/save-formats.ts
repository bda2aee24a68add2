import type { Save } from "../protocol";

/** What a whole document can be saved as, with the end of the file's name. */
export const SAVE_ENDINGS: Record<Save["format"], string> = { pdf: ".repaired.pdf", word: ".docx", text: ".txt" };
export const SAVE_FORMATS = Object.keys(SAVE_ENDINGS) as Save["format"][];
