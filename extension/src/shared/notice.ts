/** What the user is told about a copy. */
export interface Notice {
  state: "working" | "fixed" | "doubtful" | "failed" | "hint";
  title: string;
  detail?: string;
  offer?: Offer;
}

export interface Offer {
  label: string;
  action: "doubts" | "whole" | "rectangle" | "readable" | "setup" | "language" | "popup";
  /** The code of the language to add, where it is known. */
  language?: string;
}
