import { byId } from "./dom.js";

const LEAST = 25;
const MOST = 75;
const KEY_STEP = 5;

/** The bar between the two columns. Dragging it, or the arrow keys, set the left one's share of the width. */
export function setUpSplitter(): void {
  const splitter = byId("splitter");
  const main = splitter.parentElement!;
  const shareAt = (x: number): number => ((x - main.offsetLeft) / main.offsetWidth) * 100;
  const share = (): number => shareAt(splitter.offsetLeft + splitter.offsetWidth / 2);
  const moveTo = (wanted: number): void => {
    const percent = Math.max(LEAST, Math.min(MOST, wanted));
    main.style.setProperty("--left", `${percent}fr`);
    main.style.setProperty("--right", `${100 - percent}fr`);
    splitter.ariaValueNow = percent.toFixed();
  };
  splitter.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  });
  splitter.addEventListener("pointermove", ({ pointerId, clientX }) => {
    if (splitter.hasPointerCapture(pointerId)) moveTo(shareAt(clientX));
  });
  splitter.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft") moveTo(share() - KEY_STEP);
    if (key === "ArrowRight") moveTo(share() + KEY_STEP);
  });
}
