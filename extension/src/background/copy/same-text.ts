/** The clipboard drops or changes some controls and spaces of what the viewer calls selected. */
const comparable = (text: string) => text.normalize("NFKC").replace(/[\s\p{Cc}\p{Cf}\p{Cs}\uFFFD\uFFFE-]/gu, "");

export const isSameText = (one: string, other: string) => comparable(one) === comparable(other);
