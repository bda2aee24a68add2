/** What the user is told about a copy. */
export interface Notice {
  state: "working" | "fixed" | "doubtful" | "failed" | "hint";
  title: string;
  detail?: string;
  offer?: { label: string; action: Offer };
}

export type Offer = "doubts" | "whole" | "rectangle" | "readable" | "setup" | "popup";
