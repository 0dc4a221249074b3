// A line chart with bands, as SVG. Users' names enter only as text nodes.
const HEIGHT = 360, MARGIN = { top: 10, right: 22, bottom: 42, left: 58 };

function svg(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// From values to pixels, with round values for the ticks.
function scale([low, high], [start, end], logarithmic) {
  const warp = logarithmic ? Math.log10 : Number;
  const span = warp(high) - warp(low) || 1;
  const pixel = (value) => start + ((end - start) * (warp(value) - warp(low))) / span;
  const rough = span / Math.min(7, Math.abs(end - start) / 50), decade = 10 ** Math.floor(Math.log10(rough));
  const step = logarithmic ? Math.ceil(rough) : decade * [1, 2, 5, 10].find((times) => times * decade >= rough);
  pixel.ticks = [];
  for (let count = Math.ceil(warp(low) / step); count * step <= warp(high) + 1e-9 * span; count++) {
    pixel.ticks.push(Number((logarithmic ? 10 ** (count * step) : count * step).toPrecision(12)));
  }
  return pixel;
}

const stroke = ({ look }, d) => svg("path", { d, fill: "none", "stroke-width": 2, ...look });
const swatch = (curve) => svg("svg", { width: 26, height: 10 }, stroke(curve, "M0,5H26"));

// A curve has a look and points [x, y, radius]. An axis has a title and a range.
function chart(curves, across, up, width) {
  const left = MARGIN.left, right = width - MARGIN.right, top = MARGIN.top, bottom = HEIGHT - MARGIN.bottom;
  const x = scale(across.range, [left, right], across.logarithmic), y = scale(up.range, [bottom, top]);
  const text = (words, attributes) => svg("text", { "text-anchor": "middle", ...attributes }, words);
  const path = (points) => `M${points.map(([at, value]) => `${x(at)},${y(value)}`).join("L")}`;
  const edge = (points, side) => points.map(([at, mean, radius]) => [at, mean + side * (radius || 0)]);
  const band = ({ points, look }) =>
    svg("path", { d: path([...edge(points, 1), ...edge(points, -1).reverse()]), fill: look.stroke, opacity: 0.15 });
  const dots = ({ points, look }) =>
    points.map(([at, mean]) => svg("circle", { cx: x(at), cy: y(mean), r: 2, fill: look.stroke }));
  const cursor = svg("path", { d: `M0,${top}V${bottom}`, stroke: "#333" });
  const view = `0 ${top} ${width} ${bottom - top}`; // an inner <svg> clips the curves that run off
  const picture = svg(
    "svg", { width, height: HEIGHT, "font-size": 12, role: "img", "aria-label": `${up.title} against ${across.title}` },
    ...y.ticks.flatMap((tick) => [
      svg("path", { d: `M${left},${y(tick)}H${right}`, stroke: "#e8e8e8" }),
      text(tick.toLocaleString("en-GB", { maximumSignificantDigits: 6 }), { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }),
    ]),
    ...x.ticks.flatMap((tick) => [
      svg("path", { d: `M${x(tick)},${bottom}v5`, stroke: "#888" }),
      text(tick.toLocaleString("en-GB", { maximumSignificantDigits: 6 }), { x: x(tick), y: bottom + 18 }),
    ]),
    svg("path", { d: `M${left},${top}V${bottom}H${right}`, fill: "none", stroke: "#888" }),
    text(across.title, { x: (left + right) / 2, y: HEIGHT - 5, "font-size": 13 }),
    text(up.title, { transform: `translate(12,${(top + bottom) / 2}) rotate(-90)`, "font-size": 13 }),
    svg(
      "svg", { y: top, width, height: bottom - top, viewBox: view },
      ...curves.map(band),
      ...curves.map((curve) => stroke(curve, path(curve.points))),
      svg("g", { class: "points" }, ...curves.flatMap(dots)),
    ),
    cursor,
  );
  return { picture, x, y, mark: (at) => cursor.setAttribute("transform", `translate(${x(at)})`) };
}
