export interface Bar {
  readonly label: string;
  readonly value: number;
  readonly highlighted: boolean;
}

const WIDTH = 640;
const LABEL_WIDTH = 130;
const LONGEST_BAR = 450;
const TOP = 56;
const ROW_HEIGHT = 32;

// A page's theme need not be the browser's, so the chart has no background and uses only mid tones that suit both.
const TEXT = "#747d88";
const PEER = "#8c959f";
const WICK = "#d9650f";

/** A horizontal bar chart of ratios, largest first, as SVG. Its texts must need no escaping. */
export function barChart(title: string, subtitle: string, bars: readonly Bar[]): string {
  const sorted = bars.toSorted((a, b) => b.value - a.value);
  const height = TOP + sorted.length * ROW_HEIGHT;
  const shown = ({ value }: Bar): string => `${value.toFixed(value < 1 ? 2 : 1)}×`;
  const rows = sorted.map((bar, index) => {
    const length = Math.round((bar.value / sorted[0]!.value) * LONGEST_BAR);
    const style = bar.highlighted ? ` fill="${WICK}" font-weight="700"` : "";
    return `  <g transform="translate(${LABEL_WIDTH} ${TOP + index * ROW_HEIGHT})"${style}>
    <text x="-10" y="16" text-anchor="end">${bar.label}</text>
    <rect width="${length}" height="22" rx="3"${bar.highlighted ? "" : ` fill="${PEER}" fill-opacity="0.6"`}/>
    <text x="${length + 8}" y="16">${shown(bar)}</text>
  </g>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="system-ui, sans-serif" font-size="15" fill="${TEXT}">
  <title>${title}: ${sorted.map((bar) => `${bar.label} ${shown(bar)}`).join(", ")}</title>
  <text x="${LABEL_WIDTH}" y="18" font-size="17" font-weight="700">${title}</text>
  <text x="${LABEL_WIDTH}" y="39" font-size="13">${subtitle}</text>
${rows.join("\n")}
</svg>
`;
}
