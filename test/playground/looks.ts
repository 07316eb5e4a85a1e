import { expect, test } from "vitest";
import { PHONE, sampleGesb, visit } from "./support.js";

test("nothing is wider than a phone", async () => {
  const play = await visit("", { viewport: { width: 320, height: 640 } });
  const width = () => play.page.evaluate(() => document.documentElement.scrollWidth);
  await play.press("Debug");
  await play.shows("#stack", "main::main");
  expect(await width()).toBe(320);
  await play.openFile(`${"long".repeat(20)}.gesb`, sampleGesb());
  await play.shows("#file .hex", "GESB");
  expect(await width()).toBe(320);
});

test("the toolbar's buttons never overlap", async () => {
  const play = await visit();
  await play.press("Debug");
  await play.shows("#stack", "main::main");
  for (const width of [320, 761, 1100, 1220, 1560]) {
    await play.page.setViewportSize({ width, height: 700 });
    const overlapping = await play.page.locator("header :is(button, select):visible").evaluateAll((controls) => {
      const boxes = controls.map((control) => ({ id: control.id, ...control.getBoundingClientRect().toJSON() }));
      const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom && b.top < a.bottom;
      return boxes.filter((a) => boxes.some((b) => a !== b && meet(a, b))).map(({ id }) => id);
    });
    expect(overlapping, `at ${width} pixels`).toEqual([]);
  }
});

test("the theme follows the system until the user picks one", async () => {
  const play = await visit("", { colorScheme: "dark" });
  const redOfPage = () => play.page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await redOfPage()).toBeLessThan(50);
  await play.press("Dark theme");
  await play.page.reload();
  expect(await redOfPage()).toBeGreaterThan(200);
});

test("a wide picture fits a phone, with no line cut off or wrapped", async () => {
  const play = await visit("", PHONE);
  await play.press("Run");
  await play.shows("#status", "Exited with status 0");
  const shape = () =>
    play.page.locator("#output .cm-scroller").evaluate((scroller) => ({
      overflow: scroller.scrollWidth - scroller.clientWidth,
      lineHeights: new Set(Array.from(scroller.querySelectorAll(".cm-line"), (line) => line.clientHeight)).size,
    }));
  await expect.poll(shape).toEqual({ overflow: 0, lineHeights: 1 });
});

test("all of the selected completion has a contrast of at least 4.5 in both themes", async () => {
  const play = await visit();
  await play.write("");
  await play.page.locator("#source .cm-content").pressSequentially("load_c");
  const selected = play.page.getByRole("option", { name: "load_const", selected: true });
  for (const colorScheme of ["dark", "light"] as const) {
    await play.page.emulateMedia({ colorScheme });
    await play.page.locator(`html[data-theme="${colorScheme}"]`).waitFor();
    const contrasts = await selected.evaluate((option) => {
      // The relative luminance of WCAG, of colours painted one over another.
      const luminance = (...layers: string[]) => {
        const canvas = new OffscreenCanvas(1, 1).getContext("2d")!;
        for (const fillStyle of layers) Object.assign(canvas, { fillStyle }).fillRect(0, 0, 1, 1);
        const linear = (value: number) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
        const [red, green, blue] = Array.from(canvas.getImageData(0, 0, 1, 1).data, (byte) => linear(byte / 255));
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
      };
      const back = luminance(
        ...[option.closest(".cm-tooltip")!, option].map((it) => getComputedStyle(it).backgroundColor),
      );
      const ratios = Array.from(
        option.querySelectorAll("span"),
        (part) => luminance(getComputedStyle(part).color) / back,
      );
      return ratios.map((ratio) => Math.max(ratio, 1 / ratio));
    });
    expect(contrasts.length).toBeGreaterThan(2);
    expect(Math.min(...contrasts), colorScheme).toBeGreaterThanOrEqual(4.5);
  }
});
