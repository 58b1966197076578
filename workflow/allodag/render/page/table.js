const ROW_HEIGHT = 26;
const ROWS_DRAWN = 40;

/** A sortable table that builds only the rows in sight, so thousands of residues cost no more than fifty. */
class ResidueTable {
  constructor(box, residues, columns) {
    Object.assign(this, { box, residues, rows: [...residues], columns: Object.keys(columns) });
    const headings = Object.entries({ name: "Residue", ...columns, reason: "Dropped" }).map(([column, title]) => {
      const heading = element("th", { className: column in columns ? "n" : "" }, element("button", { className: "link" }, title));
      heading.onclick = () => this.sort(column, heading);
      return heading;
    });
    box.querySelector("thead").append(element("tr", {}, ...headings));
    box.onscroll = () => this.draw();
    this.draw();
  }

  sort(column, heading) {
    const first = ["name", "rank", "site_distance", "infomap"].includes(column) ? "ascending" : "descending";
    const order = { ascending: "descending", descending: "ascending" }[heading.ariaSort] ?? first;
    for (const other of heading.parentNode.children) other.ariaSort = other === heading ? order : null;
    const sign = order === "ascending" ? 1 : -1;
    const keyed = this.residues.map((residue, place) => [column === "name" ? place : residue[column], residue]);
    keyed.sort(([one], [other]) => (one === null) - (other === null) || sign * ((one > other) - (one < other)));
    this.rows = keyed.map(([, residue]) => residue);
    this.box.scrollTop = 0;
    this.draw();
  }

  select(residue) {
    this.selected = residue;
    const top = this.rows.indexOf(residue) * ROW_HEIGHT;
    const inSight = top >= this.box.scrollTop && top <= this.box.scrollTop + this.box.clientHeight - 2 * ROW_HEIGHT;
    if (residue && !inSight) this.box.scrollTop = top - this.box.clientHeight / 2;
    this.draw();
  }

  draw() {
    const first = Math.max(0, Math.floor(this.box.scrollTop / ROW_HEIGHT) - 10);
    const shown = this.rows.slice(first, first + ROWS_DRAWN);
    const space = (rows) => element("tr", { style: `height: ${rows * ROW_HEIGHT}px` });
    const rows = shown.map((residue) => this.row(residue));
    this.box.querySelector("tbody").replaceChildren(space(first), ...rows, space(this.rows.length - first - shown.length));
  }

  row(residue) {
    const cells = this.columns.map((column) => {
      const mark = column === "infomap" && residue.module_colour ? [" ", swatch(residue.module_colour)] : [];
      const text = column === "rank" && residue.in_site ? "site" : short(residue[column]);
      return element("td", { className: "n" }, text, ...mark);
    });
    const row = residueRow(residue, ...cells, element("td", {}, residue.reason ?? ""));
    row.style.height = `${ROW_HEIGHT}px`;
    row.classList.toggle("selected", residue === this.selected);
    return row;
  }
}
