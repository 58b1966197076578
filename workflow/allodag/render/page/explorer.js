// Ties the ranking, the routes, the table and the 3D view to one selection.
const data = JSON.parse(find("#data").textContent);
const { style } = data;
const byLabel = new Map(data.residues.map((residue) => [residue.residue, residue]));
const positionOf = (label) => byLabel.get(label).position;
const probesAt = (position) => data.residues.filter((residue) => residue.position === position);
const effectsOf = await unpackEffects(data.effects);
const table = new ResidueTable(find("#residues .scroll"), data.residues, data.columns);
const view = data.model && startViewer();
let painting;
let shownEffects = new Map();

function startViewer() {
  try {
    const onClick = (position) => intervene(bestOf(probesAt(position)));
    return new StructureView(find("#viewer"), data.model, style, { onClick, onHover: describe });
  } catch (error) {
    console.warn("3Dmol.js or WebGL is not available.", error);
    document.body.classList.add("no-3d");
    find("#still").hidden = false;
    return null;
  }
}

function bestOf(probes) {
  return probes.toSorted((one, other) => (other[data.rankedBy] ?? -1) - (one[data.rankedBy] ?? -1))[0];
}

function describe(position) {
  const lines = probesAt(position).flatMap((residue) => [
    residue.name + (residue.in_site ? " (site)" : "") + (residue.reason ? `: ${residue.reason}` : ""),
    ...(shownEffects.has(residue.residue) ? [`  Effect on it: ${short(shownEffects.get(residue.residue), 2)}`] : []),
    ...Object.entries(data.columns)
      .filter(([column]) => residue[column] !== null)
      .map(([column, title]) => `  ${title}: ${short(residue[column])}`),
  ]);
  Object.assign(find("#tooltip"), { hidden: position === null, textContent: lines.join("\n") || `${position}: no data` });
}

function paint(next, name = "") {
  painting = next;
  if (view) {
    find("#colouring").value = name;
    view.paint(painting);
    drawArrows();
  } else if (data.model && name) {
    find("#still img").src = find(`#still-${name}`).src;
  }
}

function drawArrows() {
  const least = find("#stability").value;
  find(".controls output").value = `${least}%`;
  const edges = find("#edges").checked ? data.edges.filter((edge) => (edge.stability ?? 1) >= least / 100) : [];
  const chosen = edges.map((edge) => [positionOf(edge.source), positionOf(edge.target), edge.kind]);
  // Edges that the user chose take the place of a colouring's own, but not of its routes.
  const own = painting.arrows.filter(([, , kind]) => kind === "route" || !find("#edges").checked);
  view.connect([...own, ...chosen]);
  const kinds = [...new Set(edges.map((edge) => edge.kind))].map((kind) => [kind, style.arrows[kind]]);
  showLegend({ ...painting, key: [...new Map([...painting.key, ...kinds])] });
}

function select(residue) {
  shownEffects = new Map();
  table.select(residue);
  find("#find input").value = residue?.residue ?? "";
  find("#ranking").hidden = Boolean(residue);
  find("#intervention").hidden = !residue;
  for (const row of document.querySelectorAll("[data-route]")) row.classList.remove("selected");
}

function showColouring(name) {
  select(null);
  paint(data.colourings[name], name);
}

function siteMarks() {
  return (data.model?.site ?? []).map((position) => [position, style.site, style.markedRadius]);
}

function intervene(residue) {
  if (!residue) return;
  select(residue);
  const effects = effectsOf(residue.residue) ?? effectsOf(residue.group);
  const reached = (effects ?? []).filter(([, effect]) => effect > 0);
  const largest = reached[0]?.[1] ?? 0;
  shownEffects = new Map(effects);
  listEffects(residue, effects, reached.slice(0, 12));
  const marks = reached.toReversed().map(([target, effect]) => {
    const step = Math.round((effect / largest) * (style.ramp.length - 1));
    return [positionOf(target), style.ramp[step], style.radii[step]];
  });
  paint({
    title: `Effects of ${residue.name}`,
    marks: [...marks, [residue.position, style.chosen, style.radii.at(-1)]],
    named: [residue.position, ...reached.slice(0, 5).map(([target]) => positionOf(target))],
    key: [["intervention", style.chosen]],
    scale: [0, largest],
    arrows: [],
  });
}

function listEffects(residue, effects, strongest) {
  find("#intervention h2").textContent = `Effects of ${residue.name}`;
  let hint = "Mean absolute effects of a unit change, in standard deviations.";
  if (!effects) hint = `It is not in the network: ${residue.reason}.`;
  else if (!strongest.length) hint = "No causal path leads from it.";
  find("#intervention span").textContent = hint;
  const rows = strongest.map(([label, effect]) => {
    const bar = element("i", { style: `width: ${(100 * effect) / strongest[0][1]}%` });
    return residueRow(
      byLabel.get(label),
      element("td", {}, byLabel.get(label).in_site ? "site" : ""),
      element("td", { className: "bar" }, element("div", {}, bar)),
      element("td", { className: "n" }, short(effect, 2)),
    );
  });
  find("#intervention table").replaceChildren(...rows);
}

function showRoute(row) {
  const positions = data.routes[row.dataset.route].map(positionOf);
  const passed = positions.filter((position) => !data.model?.site.includes(position));
  for (const other of row.parentNode.children) other.classList.toggle("selected", other === row);
  paint({
    title: row.querySelector("button").textContent,
    marks: [...siteMarks(), ...passed.map((position) => [position, style.ramp.at(-10), style.markedRadius])],
    named: positions,
    key: data.model?.site.length ? [["site", style.site]] : [],
    arrows: positions.slice(1).map((position, step) => [positions[step], position, "route"]),
  });
}

function lookUp(event) {
  event.preventDefault();
  const input = find("#find input");
  const text = input.value.trim();
  const named = data.residues.find(({ name, residue }) => [name, residue].some((label) => label.toUpperCase() === text.toUpperCase()));
  if (!text) return showRanking();
  const residue = byLabel.get(text) ?? named ?? bestOf(probesAt(text));
  if (residue) return intervene(residue);
  input.setCustomValidity(`There is no residue ${text} in the data.`);
  input.reportValidity();
}

function showRanking() {
  showColouring(data.rankedBy);
}

document.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-residue], [data-route]");
  if (row && "route" in row.dataset) showRoute(row);
  else if (row) intervene(byLabel.get(row.dataset.residue));
  if (target.matches(".zoomable")) {
    find("#enlarged img").src = target.src;
    find("#enlarged").showModal();
  }
});
find("#enlarged").onclick = () => find("#enlarged").close();
find("#find").onsubmit = lookUp;
find("#find input").oninput = ({ target }) => target.setCustomValidity("");
find("#back").onclick = showRanking;
if (data.model) find("#colouring").onchange = ({ target }) => showColouring(target.value);
if (view) {
  find("#edges").onchange = drawArrows;
  find("#stability").oninput = () => {
    find("#edges").checked = true;
    drawArrows();
  };
  find("#save").onclick = () => savePicture(view.viewer.pngURI(), painting, style.ramp, `${data.name}.png`);
}
showRanking();
// For the browser's console, and for tests.
window.allodag = { view, effectsOf };
