// The controls, chart and table of each set of curves. Users' names enter only as text nodes.
const linked = new URLSearchParams(location.search); // the address holds what the forms do
const figure = (value) => (Number.isNaN(value) ? "–" : value.toPrecision(5));
const least = (items, size) => items.reduce((a, b) => (size(b) < size(a) ? b : a));

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function keepChoices() {
  const choices = new URLSearchParams([...document.forms].flatMap((form) => [...new FormData(form)]));
  history.replaceState(history.state, "", `?${choices}${location.hash}`);
}

// The largest values would flatten the rest, but each curve's right end stays in view.
function verticalRange(curves, whole) {
  const points = curves.flatMap((curve) => curve.points), upper = ([, y, radius]) => y + (radius || 0);
  const highs = points.map(upper).sort((a, b) => a - b);
  const ends = curves.map((curve) => upper(curve.points.at(-1)));
  const top = Math.max(highs[Math.floor((whole ? 1 : 0.85) * (highs.length - 1))], ...ends);
  const bottom = Math.min(...points.map(([, y, radius]) => y - (radius || 0)));
  const room = 0.08 * (top - bottom || 1);
  return [Math.max(0, bottom - room), top + room];
}

function explore(root, id, data) {
  const titles = [...data.one, ...data.many], field = (title) => `${id}.${title}`;
  const label = (curve) => curve.choices.slice(data.one.length).join(", ");
  const input = (type, title, rest) => element("input", { type, name: field(title), ...rest });

  function control(title, index) {
    const values = [...new Set(data.curves.map((curve) => curve.choices[index]))];
    const chosen = linked.has(field("at")) ? linked.getAll(field(title)) : data.initial[title];
    const option = (value) => new Option(value, value, false, chosen?.includes(value));
    const box = (value) =>
      element("label", {}, input("checkbox", title, { value, checked: chosen?.includes(value) ?? true }), value);
    return data.one.includes(title)
      ? element("label", {}, title, element("select", { name: field(title) }, ...values.map(option)))
      : element("fieldset", {}, element("legend", {}, title), ...values.map(box));
  }

  const whole = input("checkbox", "whole", { checked: linked.has(field("whole")) });
  const at = input("hidden", "at", { value: linked.get(field("at")) ?? "" });
  const axis = element("p", {}, element("label", {}, whole, "Show the largest values too"));
  const form = element("form", {}, ...titles.map(control), axis, at);
  const picture = element("div", { className: "chart" }), readout = element("div", { className: "readout" });
  const slider = element("input", { type: "range", min: 0, ariaLabel: data.x }), table = element("table");
  const values = element("div", {}, slider, element("div", { className: "scroll", tabIndex: 0 }, table));
  root.append(form, picture, values);
  let curves, xs, view;

  const pointOf = (curve) => least(curve.points, ([x]) => Math.abs(x - at.value));
  function cells(curve) {
    const [x, mean, radius, ...tuned] = pointOf(curve);
    const interval = radius >= 0 ? `${figure(mean - radius)} to ${figure(mean + radius)}` : "–";
    return [label(curve), x, figure(mean), interval, ...tuned.map((value) => value || "–"), curve.repeats];
  }

  function move(x) {
    slider.ariaValueText = at.value = x;
    slider.value = xs.indexOf(x);
    view.mark(x);
    readout.remove();
    const header = ["Curve", data.x, curves[0].y, "95% interval", ...data.tuned, "Repeats"];
    const row = (tag) => (texts) => element("tr", {}, ...texts.map((text) => element(tag, {}, text)));
    const rows = curves.map(cells).map(row("td"));
    table.replaceChildren(element("thead", {}, row("th")(header)), element("tbody", {}, ...rows));
  }

  function draw() {
    const state = new FormData(form);
    const isChosen = (value, index) => state.getAll(field(titles[index])).includes(value);
    curves = data.curves.filter((curve) => curve.choices.every(isChosen));
    values.hidden = !curves.length;
    if (!curves.length) return picture.replaceChildren("No curve was measured with these choices.");
    xs = [...new Set(curves.flatMap(({ points }) => points.map(([x]) => x)))].sort((a, b) => a - b);
    slider.max = xs.length - 1;
    const across = { title: data.x, range: [data.log ? xs[0] : 0, xs.at(-1)], logarithmic: data.log };
    const up = { title: curves[0].y, range: verticalRange(curves, whole.checked) };
    view = chart(curves, across, up, root.clientWidth);
    const keys = curves.map((curve) => element("span", {}, swatch(curve), label(curve)));
    picture.replaceChildren(element("div", { className: "legend" }, ...keys), view.picture);
    move(least(xs, (x) => Math.abs(x - (Number(at.value) || xs.at(-1)))));
  }

  // The table may be off the screen, so the nearest curve's value sticks to the screen's foot.
  picture.addEventListener("click", ({ clientX, clientY }) => {
    if (!curves.length) return;
    const { left, top } = view.picture.getBoundingClientRect();
    move(least(xs, (x) => Math.abs(left + view.x(x) - clientX)));
    const nearest = least(curves, (curve) => Math.abs(top + view.y(pointOf(curve)[1]) - clientY));
    const [name, x, mean, interval] = cells(nearest);
    readout.textContent = `${name}, at ${data.x} = ${x}: ${mean} (${interval})`;
    picture.append(readout);
    keepChoices();
  });
  slider.addEventListener("input", () => move(xs[slider.value]));
  form.addEventListener("change", draw);
  root.addEventListener("change", keepChoices);
  addEventListener("resize", draw);
  draw();
}

document.querySelector(".unexplored").hidden = true;
for (const root of document.querySelectorAll("[data-explorer]")) {
  explore(root, root.dataset.explorer, explorers[root.dataset.explorer]);
}
