// Generated from host/clearcopy/bridge/protocol.py by `npm run protocol`. Do not edit.

/**
 * When a page's picture is read.
 */
export type Ocr = "auto" | "always" | "never";
/**
 * @minItems 4
 * @maxItems 4
 */
export type Box = [number, number, number, number];
export type Verdict = "healthy" | "scanned" | "broken";
/**
 * @minItems 2
 * @maxItems 2
 */
export type Point = [number, number];

export interface Protocol {
  frame: Frame;
  command:
    | Hello
    | Open
    | Close
    | ReadFile
    | Teach
    | Diagnose
    | Fix
    | Locate
    | ReadAreas
    | ReadTable
    | DrawAreas
    | DrawPage
    | ReadPage
    | ReadStretches
    | Save
    | ReadScreenshot
    | ShowDoubts
    | Correct
    | ListLanguages
    | AddLanguage
    | LanguageProgress
    | SelfTest
    | Sample
    | ListCorrections
    | RemoveCorrection;
  answers: Answers;
  failure: Failure;
  version: 1;
}
/**
 * One native message, the same in every version. A request or a reply is the frames that share an `id`.
 *
 * Their bodies, joined, are its JSON. Their attachments, joined, are a file that goes with it.
 */
export interface Frame {
  version: number;
  id: number;
  body: string;
  attachment: string;
  last: boolean;
}
export interface Hello {
  language?: string;
  type: "hello";
}
/**
 * Opens the attached PDF, or the local one at a file: `address`, and starts to analyse it.
 *
 * To open a local file again, give the `stamp` of the first time: it is refused if it has changed since.
 */
export interface Open {
  language?: string;
  type: "open";
  viewer: "pdfium" | "pdfjs" | "readable";
  address?: string | null;
  stamp?: string | null;
  password?: string | null;
}
export interface Close {
  language?: string;
  document: number;
  type: "close";
}
/**
 * The PDF comes back as the reply's attachment.
 */
export interface ReadFile {
  language?: string;
  document: number;
  type: "read-file";
}
/**
 * Tells the host what pdf.js makes of some pages, from `first_page` on.
 */
export interface Teach {
  language?: string;
  document: number;
  type: "teach";
  first_page: number;
  pages: Run[][];
}
/**
 * One item of pdf.js's text content.
 */
export interface Run {
  text: string;
  /**
   * @minItems 6
   * @maxItems 6
   */
  transform: [number, number, number, number, number, number];
  width: number;
  ends_line: boolean;
}
export interface Diagnose {
  language?: string;
  document: number;
  type: "diagnose";
}
/**
 * With `whole`, nothing that the selection passes over is left out.
 *
 * With `early`, pdf.js's text is still being taught, so the copy must stand in PDFium's text, letter for letter.
 */
export interface Fix {
  language?: string;
  document: number;
  ocr?: Ocr | null;
  mends?: Mend[];
  type: "fix";
  copied: string;
  line_breaks?: boolean;
  whole?: boolean;
  early?: boolean;
}
/**
 * The user's lines for the table whose outer edges were `found` there.
 */
export interface Mend {
  found: Box;
  lines: GridLines;
}
/**
 * A table's lines with its outer edges, in points, on the page turned back by `angle` about its origin.
 */
export interface GridLines {
  page: number;
  /**
   * @minItems 2
   */
  columns: [number, number, ...number[]];
  /**
   * @minItems 2
   */
  rows: [number, number, ...number[]];
  angle: number;
}
/**
 * Finds the parts of pages that lie in `box`, in pixels, of the attached screenshot.
 *
 * With `seconds` it gives way to copies, and gives up after that long.
 */
export interface Locate {
  language?: string;
  document: number;
  type: "locate";
  box: Box;
  seconds?: number | null;
}
export interface ReadAreas {
  language?: string;
  document: number;
  ocr?: Ocr | null;
  mends?: Mend[];
  type: "read-areas";
  areas: Area[];
  line_breaks?: boolean;
}
export interface Area {
  page: number;
  box: Box;
}
/**
 * Takes everything in the areas for one table.
 */
export interface ReadTable {
  language?: string;
  document: number;
  ocr?: Ocr | null;
  mends?: Mend[];
  type: "read-table";
  areas: Area[];
}
/**
 * A PNG of the areas, at print quality, comes back as the reply's attachment.
 */
export interface DrawAreas {
  language?: string;
  document: number;
  type: "draw-areas";
  areas: Area[];
}
/**
 * Draws a JPEG of the page, turned so that a table at `angle` is upright, and gets ready to read it with `ocr`.
 */
export interface DrawPage {
  language?: string;
  document: number;
  type: "draw-page";
  page: number;
  angle: number;
  ocr?: Ocr | null;
}
export interface ReadPage {
  language?: string;
  document: number;
  type: "read-page";
  page: number;
}
export interface ReadStretches {
  language?: string;
  document: number;
  ocr?: Ocr | null;
  mends?: Mend[];
  type: "read-stretches";
  stretches: Stretch[];
  line_breaks?: boolean;
}
/**
 * Code points `start` to `end` of a page's words, as `PageText` gives them, joined, or the glyphs at `spots`.
 *
 * With none of these it is the whole page, read yet or not.
 */
export interface Stretch {
  page: number;
  start?: number;
  end?: number | null;
  spots?: number[] | null;
}
export interface Save {
  language?: string;
  document: number;
  type: "save";
  format: "pdf" | "word" | "text";
  title: string;
}
/**
 * Reads `box`, in pixels, of the attached screenshot by OCR.
 */
export interface ReadScreenshot {
  language?: string;
  type: "read-screenshot";
  box: Box;
  line_breaks?: boolean;
}
export interface ShowDoubts {
  language?: string;
  document: number;
  type: "show-doubts";
  doubts: Doubt[];
}
/**
 * Code points `start` to `end` of the text may be wrong.
 */
export interface Doubt {
  page: number;
  box: Box;
  start: number;
  end: number;
  source: string;
  confidence: number;
  shape: string;
  note?: string;
  latex?: string;
  mathml?: string;
}
/**
 * Stores what a glyph of this document reads as, wherever it is drawn.
 */
export interface Correct {
  language?: string;
  document: number;
  type: "correct";
  shape: string;
  text: string;
}
export interface ListLanguages {
  language?: string;
  type: "list-languages";
}
/**
 * Downloads a language's OCR data, and answers once it can be used.
 */
export interface AddLanguage {
  language?: string;
  type: "add-language";
  code: string;
}
export interface LanguageProgress {
  language?: string;
  type: "language-progress";
  code: string;
}
/**
 * Fixes a copy from the sample and reads its scan. If either fails, the code is "installation".
 */
export interface SelfTest {
  language?: string;
  type: "self-test";
}
/**
 * A PDF that is broken on purpose comes back as the reply's attachment.
 */
export interface Sample {
  language?: string;
  type: "sample";
}
export interface ListCorrections {
  language?: string;
  type: "list-corrections";
}
export interface RemoveCorrection {
  language?: string;
  type: "remove-correction";
  shape: string;
}
export interface Answers {
  hello: Greeting;
  open: Opened;
  close: Done;
  "read-file": Done;
  teach: Done;
  diagnose: Diagnosis;
  fix: Copy;
  locate: Areas;
  "read-areas": Copy;
  "read-table": Copy;
  "draw-areas": Done;
  "draw-page": Backdrop;
  "read-page": PageText;
  "read-stretches": Copy;
  save: Saved;
  "read-screenshot": Copy;
  "show-doubts": Pictures;
  correct: Done;
  "list-languages": Languages;
  "add-language": Done;
  "language-progress": Progress;
  "self-test": Done;
  sample: Done;
  "list-corrections": CorrectionList;
  "remove-correction": Done;
}
export interface Greeting {
  version: string;
  max_file_bytes: number;
  trial?: boolean;
}
export interface Opened {
  document: number;
  pages: number;
  stamp: string | null;
}
export interface Done {}
/**
 * The pages that have been analysed so far.
 */
export interface Diagnosis {
  pages: PageDiagnosis[];
}
export interface PageDiagnosis {
  page: number;
  verdict: Verdict;
  reason: string;
  remedy: string;
  fonts?: FontDiagnosis[];
}
export interface FontDiagnosis {
  name: string;
  verdict: Verdict;
  reason: string;
  remedy: string;
}
/**
 * `repaired` is false where at most spaces, line breaks and order differ from the viewer's own copy.
 *
 * `kept` is true where nothing could read the text. It is then the viewer's copy, which should stay.
 */
export interface Copy {
  text: string;
  html: string;
  markdown: string;
  doubts: Doubt[];
  warnings: string[];
  missing_languages?: string[] | null;
  repaired: boolean;
  pages?: number[];
  kept?: boolean;
  left_out?: LeftOut[];
  grids?: CopiedGrid[];
  grid_warnings?: string[];
  latex?: string;
}
/**
 * Something that a selection of running text passed over. A `fix` with `whole` keeps it.
 */
export interface LeftOut {
  kind: "footnote" | "running-head" | "figure" | "table";
  text: string;
}
/**
 * What a copy has of a table on one page.
 */
export interface CopiedGrid {
  lines: GridLines;
  cells: CopiedCell[];
  is_doubtful: boolean;
}
/**
 * Rows and columns are those of the copy. `box` is measured as the table's lines are.
 */
export interface CopiedCell {
  row: number;
  col: number;
  rowspan: number;
  colspan: number;
  text: string;
  box: Box;
  is_heading: boolean;
  is_crowded: boolean;
}
export interface Areas {
  areas: Area[];
}
/**
 * The picture is the reply's attachment, and covers `box`, which is measured as a table's lines are.
 */
export interface Backdrop {
  box: Box;
}
export interface PageText {
  lines: TextLine[];
  warnings: string[];
}
export interface TextLine {
  origin: Point;
  angle: number;
  size: number;
  right_to_left: boolean;
  words: Word[];
  spots?: number[];
}
/**
 * Or the space between two.
 */
export interface Word {
  text: string;
  width: number;
  doubtful?: boolean;
}
/**
 * The file is the reply's attachment.
 */
export interface Saved {
  doubtful_characters: number;
  warnings: string[];
}
export interface Pictures {
  pictures: string[];
}
/**
 * The codes of those that Tesseract adds or, if it is missing, the command that installs it.
 */
export interface Languages {
  languages: string[];
  install_tesseract: string | null;
  addable?: string[];
}
/**
 * In bytes.
 */
export interface Progress {
  received: number;
  size: number;
}
export interface CorrectionList {
  corrections: Correction[];
}
export interface Correction {
  shape: string;
  text: string;
  picture: string;
}
export interface Failure {
  code: string;
  message: string;
  missing_languages?: string[] | null;
}
