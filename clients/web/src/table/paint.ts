/** Do something once the next frame has been drawn, so that it cannot delay that frame. */
export function afterPaint(work: () => void): void {
  requestAnimationFrame(() => setTimeout(work));
}
