// Draws a QR code that the server has made.

import { svg } from "../app/dom.js";

const MARGIN = 4;

/** Black on white in either theme, as not every camera reads the reverse. @param {string[]} rows @param {string} label */
export function qrCode(rows, label) {
  const size = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index + MARGIN} ${y + MARGIN}h${run.length}v1h-${run.length}z`));
  return svg("svg.qr-code", { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label, "shape-rendering": "crispEdges" },
    svg("rect", { width: size, height: size, fill: "#fff" }),
    svg("path", { d: runs.join(""), fill: "#000" }),
  );
}
