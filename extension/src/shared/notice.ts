/** What the user is told about a copy. */
export interface Notice {
  state: "working" | "fixed" | "doubtful" | "failed" | "hint";
  title: string;
  detail?: string;
  offer?: Offer;
  /** A toast has room for one more. */
  otherOffer?: Offer;
}

export interface Offer {
  label: string;
  action: "doubts" | "mending" | "whole" | "rectangle" | "readable" | "setup" | "language" | "popup";
  /** The code of the language to add, where it is known. */
  language?: string;
}
