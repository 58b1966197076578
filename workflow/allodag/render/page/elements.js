const find = (selector) => document.querySelector(selector);

/** Strings among the children become text nodes, so no label is ever read as HTML. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function swatch(colour) {
  return element("i", { className: "swatch", style: `background: ${colour}` });
}

function residueRow(residue, ...cells) {
  const name = element("button", { className: "link" }, residue.name);
  const row = element("tr", {}, element("td", {}, name), ...cells);
  row.dataset.residue = residue.residue;
  return row;
}

function short(value, digits = 3) {
  if (value === null || value === undefined) return "";
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(digits)));
}
