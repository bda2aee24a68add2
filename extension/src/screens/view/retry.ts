/** The view tries again on a timer, since it also waits out a stopped background, which could not call it back. */

/** Milliseconds between tries. */
const PAUSE = 2000;

/** Nothing is tried for a tab that nobody looks at: its animation frames wait. */
export async function timeToTryAgain(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  await new Promise(requestAnimationFrame);
}
