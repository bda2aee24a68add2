import type { Box } from "../../protocol";

/** `picture` is the data: address that the browser gives. */
export async function decodeScreenshot(picture: string) {
  const screenshot = await (await fetch(picture)).blob();
  const { width, height } = await createImageBitmap(screenshot);
  return { screenshot, width, height };
}

/** Of a box that is given in fractions of the screenshot. */
export function inPixels([x0, y0, x1, y1]: Box, width: number, height: number): Box {
  return [x0 * width, y0 * height, x1 * width, y1 * height];
}
