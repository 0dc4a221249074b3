// The controls, chart and table of each set of curves. Users' names enter only as text nodes.
const thousands = (value) => Number(value).toLocaleString("en-GB", { maximumFractionDigits: 4 });
const KINDS = {
  sweep: (data) => ({
    one: { dataset: "Dataset", budget: "Budget T" },
    many: { solver: "Solver", sampling: "Sampling", output: "Output" },
    label: (key, value) => (key === "budget" ? thousands(value) : data.labels[key]?.[value] ?? value),
    initial: (key, values) =>
      ({
        budget: [values[Math.floor(values.length / 2)]],
        solver: values.slice(0, 2),
        sampling: [values.includes("permutation") ? "permutation" : values[0]],
      })[key],
    x: { name: "c", title: "c = sample size / budget", range: [0, 1] },
    y: () => `Test ${data.metric} (%)`,
    mean: "Error (%)",
    tuned: ["λ", "η"],
  }),
  passes: () => ({
    one: { dataset: "Dataset", measure: "Measure" },
    many: { theta: "θ" },
    label: (key, value) =>
      key === "theta" ? `θ = ${value}` : key === "measure" ? MEASURES[value] : value,
    initial: () => undefined,
    x: { name: "Passes", title: "Passes", logarithmic: true },
    y: ({ measure }) => MEASURES[measure[0]],
    tuned: [],
  }),
};
const MEASURES = { risk: "Test hinge risk", error: "Test misclassification rate (%)" };
const DASHES = { iid: "5 3", cyclic: "7 2 1 2", growing: "1 3" }; // as in the figures
const AXES = { near: "Near the lowest values", all: "All values" };

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The largest values would flatten the rest, but each curve's right end stays in view.
function verticalRange(curves, near) {
  const points = curves.flatMap((curve) => curve.points), upper = ([, y, radius]) => y + radius;
  const highs = points.map(upper).sort((a, b) => a - b);
  const ends = curves.map((curve) => upper(curve.points.at(-1)));
  const top = Math.max(highs[Math.floor((near ? 0.85 : 1) * (highs.length - 1))], ...ends);
  const bottom = Math.min(...points.map(([, y, radius]) => y - radius));
  const room = 0.08 * (top - bottom || 1);
  return [Math.max(0, bottom - room), top + room];
}

// The first of the choices of which there may be many sets the colour, then the dashes and the shape.
function lookOf(kind, data, state, curve) {
  const [colour, dash, shape] = Object.keys(kind.many);
  return {
    colour: data.colours[curve[colour]] ?? "#555",
    shape: state[shape]?.indexOf(curve[shape]),
    dashes: DASHES[curve[dash]],
  };
}

function legend(kind, data, state) {
  const entry = (key, value) =>
    element("span", {}, swatch(lookOf(kind, data, state, { [key]: value })), kind.label(key, value));
  const entries = Object.keys(kind.many).flatMap((key) => state[key].map((value) => entry(key, value)));
  return element("div", { className: "legend" }, ...entries);
}

function explore(root, name, data) {
  const kind = KINDS[name](data);
  const titles = { ...kind.one, axis: "Vertical axis", ...kind.many };
  const label = (key, value) => (key === "axis" ? AXES[value] : kind.label(key, value));
  const options = { axis: Object.keys(AXES) };
  const form = element("form");
  for (const [key, title] of Object.entries(titles)) {
    const values = (options[key] ??= [...new Set(data.curves.map((curve) => curve[key]))]);
    const box = (value) =>
      element("label", {}, element("input", { type: "checkbox", name: key, value }), label(key, value));
    const list = () => element("select", { name: key }, ...values.map((v) => new Option(label(key, v), v)));
    form.append(
      key in kind.many
        ? element("fieldset", {}, element("legend", {}, title), ...values.map(box))
        : element("label", {}, title, list()),
    );
  }
  const picture = element("div", { className: "chart", role: "img" });
  const slider = element("input", { type: "range", min: 0 });
  const place = element("span");
  const table = element("table");
  root.append(
    form, picture,
    element("label", { className: "slider" }, place, slider),
    element("div", { className: "scroll", tabIndex: 0 }, table),
  );
  const readout = element("div", { className: "readout" });
  let curves, xs, view, state, shown, rows;

  function read() {
    const at = xs[slider.value];
    place.textContent = slider.ariaValueText = `${kind.x.name} = ${thousands(at)}`;
    view.mark(at);
    const figure = (value) => value?.toFixed(kind.tuned.length ? 3 : 4) ?? "–";
    readout.remove();
    rows = curves.map((curve) => {
      const [x, mean, radius, ...tuned] = curve.points.reduce((a, b) =>
        Math.abs(b[0] - at) < Math.abs(a[0] - at) ? b : a,
      );
      return [
        Object.keys(kind.many).map((key) => label(key, curve[key])).join(", "),
        thousands(x), figure(mean),
        radius === null ? "–" : `${figure(mean - radius)} to ${figure(mean + radius)}`,
        ...tuned.map((value) => value ?? "–"), curve.repeats,
      ];
    });
    const header = ["Curve", kind.x.name, kind.mean ?? kind.y(state), "95% interval", ...kind.tuned, "Repeats"];
    const cell = (tag) => (text, column) => {
      const made = element(tag, {}, text);
      made.dataset.label = header[column]; // for a phone, which has no room for columns
      return made;
    };
    const row = (tag) => (texts) => element("tr", {}, ...texts.map(cell(tag)));
    table.replaceChildren(element("thead", {}, row("th")(header)), element("tbody", {}, ...rows.map(row("td"))));
  }

  function draw() {
    state = {};
    for (const key in titles) {
      const asked = choices.getAll(`${name}.${key}`);
      const known = options[key].filter((value) => asked.includes(value));
      const many = key in kind.many;
      const usual = kind.initial(key, options[key]) ?? (many ? options[key] : options[key].slice(0, 1));
      state[key] = known.length || (many && asked.length) ? known : usual;
      for (const field of form.querySelectorAll(`[name=${key}]`)) {
        if (many) field.checked = state[key].includes(field.value);
        else field.value = state[key][0];
      }
    }
    const asked = choices.get(`${name}.at`), now = JSON.stringify([state, root.clientWidth]);
    if (now !== shown) {
      shown = now;
      curves = data.curves.filter((curve) =>
        Object.keys(titles).every((key) => key === "axis" || state[key].includes(curve[key])),
      );
      view = undefined;
      slider.parentElement.hidden = table.parentElement.hidden = !curves.length;
      picture.ariaLabel = `${kind.y(state)} against ${kind.x.name}. A table of the values follows.`;
      if (!curves.length) {
        picture.textContent = picture.ariaLabel = "No curve was measured with these choices.";
        return;
      }
      xs = [...new Set(curves.flatMap(({ points }) => points.map(([x]) => x)))].sort((a, b) => a - b);
      slider.max = xs.length - 1;
      const lines = curves.map((curve) => ({ ...curve, ...lookOf(kind, data, state, curve) }));
      const up = { title: kind.y(state), range: verticalRange(curves, state.axis[0] === "near") };
      view = chart(lines, { range: [xs[0], xs.at(-1)], ...kind.x }, up, root.clientWidth);
      picture.replaceChildren(element("div", { ariaHidden: true }, legend(kind, data, state), view.picture));
    }
    if (curves.length) move(asked === null ? xs.at(-1) : Number(asked));
  }

  function move(to, measure = Number) {
    const distances = xs.map((each) => Math.abs(measure(each) - to));
    slider.value = distances.indexOf(Math.min(...distances));
    read();
  }

  function keep() {
    if (curves.length) choices.set(`${name}.at`, xs[slider.value]);
    remember(name);
  }

  form.addEventListener("change", ({ target }) => {
    const key = `${name}.${target.name}`, values = new FormData(form).getAll(target.name);
    choices.delete(key);
    for (const value of values.length ? values : [""]) choices.append(key, value);
    remember(name);
    draw();
  });
  // The table may be off the screen, so the nearest curve's value appears beside the pointer.
  picture.addEventListener("click", ({ clientX, clientY }) => {
    if (!view) return;
    const box = picture.getBoundingClientRect(), left = clientX - box.left;
    move(left, view.x);
    keep();
    const height = clientY - view.picture.getBoundingClientRect().top;
    const misses = rows.map(([, , mean]) => Math.abs(view.y(Number(mean)) - height));
    const [curve, at, mean, interval] = rows[misses.indexOf(Math.min(...misses))];
    readout.textContent = `${curve}\n${kind.x.name} = ${at}\n${kind.mean ?? kind.y(state)}: ${mean}\n95%: ${interval}`;
    picture.append(readout);
    const lift = clientY > innerHeight / 2 ? readout.offsetHeight + 12 : -12;
    readout.style.top = `${clientY - box.top - lift}px`;
    readout.style.left = `${Math.max(0, Math.min(left, box.width - readout.offsetWidth))}px`;
  });
  slider.addEventListener("input", read);
  slider.addEventListener("change", keep);
  addEventListener("choices", draw);
  addEventListener("resize", draw);
  draw();
}

const measured = JSON.parse(document.getElementById("curves").textContent);
document.querySelector(".unexplored").hidden = true;
for (const root of document.querySelectorAll("[data-explorer]")) {
  explore(root, root.dataset.explorer, measured[root.dataset.explorer]);
}
