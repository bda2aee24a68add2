import type { Box } from "../../protocol";
import { encode } from "../../shared/base64";

/** A screenshot's doubt among its neighbours, highlighted. */
export async function cropDoubt(screenshot: Blob, [x0, y0, x1, y1]: Box): Promise<string> {
  const [beside, above] = [3 * (y1 - y0), (y1 - y0) / 3];
  const canvas = new OffscreenCanvas(x1 - x0 + 2 * beside, y1 - y0 + 2 * above);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.drawImage(await createImageBitmap(screenshot), beside - x0, above - y0);
  pen.globalCompositeOperation = "multiply";
  pen.fillStyle = "#ffe082";
  pen.fillRect(beside, above, x1 - x0, y1 - y0);
  return encode(await canvas.convertToBlob());
}
