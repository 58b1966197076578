/** The structure in 3Dmol.js. Its residues are numbered from 1, the analysed chain first. */
class StructureView {
  constructor(container, model, style, { onClick, onHover }) {
    Object.assign(this, { model, style });
    this.viewer = $3Dmol.createViewer(container, { backgroundColor: "white", antialias: true });
    this.viewer.setProjection("orthographic");
    this.molecule = this.viewer.addModel(model.mmcif, "cif");
    const atoms = this.molecule.selectedAtoms({});
    this.anchors = new Map(model.positions.map((position, index) => [position, atoms[model.anchors[index]]]));
    const chain = { predicate: (atom) => atom.resi <= model.positions.length };
    this.viewer.setClickable(chain, true, (atom) => onClick(this.positionOf(atom)));
    this.viewer.setHoverable(chain, true, (atom) => onHover(this.positionOf(atom)), () => onHover(null));
    this.viewer.setHoverDuration(60);
    this.viewer.setView([0, 0, 0, 0, ...model.quaternion]);
    this.viewer.zoomTo();
    this.fit(container.getBoundingClientRect());
  }

  /** zoomTo leaves room for any rotation, which makes the first view needlessly small. */
  fit({ left, top, width, height }) {
    this.viewer.render();
    const [middleX, middleY] = [scrollX + left + width / 2, scrollY + top + height / 2];
    const spots = this.viewer.modelToScreen([...this.anchors.values()]);
    const reach = Math.max(...spots.map(({ x, y }) => Math.max(Math.abs(x - middleX) / width, Math.abs(y - middleY) / height)));
    this.viewer.zoom(Math.min(0.45 / reach, 3));
  }

  positionOf(atom) {
    return this.model.positions[atom.resi - 1];
  }

  /** Marks are [position, colour, radius]. Of several at one position, the last counts. */
  paint({ marks, named, arrows }) {
    const { plain, partner } = this.style;
    const colours = new Map(arrows.length ? [] : marks);
    this.radii = new Map(marks.map(([position, , radius]) => [position, radius]));
    const colorfunc = (atom) => {
      const position = this.positionOf(atom);
      return position === undefined ? partner : (colours.get(position) ?? plain);
    };
    // A ribbon with no thickness is rebuilt in less than half the time, which a large protein needs.
    const ribbon = this.anchors.size > 600 ? { style: "rectangle", thickness: 0 } : { style: "oval", thickness: 0.3 };
    const shape = this.model.trace ? { style: "trace", thickness: 0.25 } : ribbon;
    this.molecule.setStyle({}, { cartoon: { ...shape, colorfunc } });
    this.molecule.setStyle({ hetflag: true }, { stick: { color: partner } });
    // A call of setStyle for each residue would search all atoms each time.
    for (const [position, color, radius] of marks) {
      const atom = this.anchors.get(position);
      if (atom && radius) atom.style = { ...atom.style, sphere: { color, radius } };
    }
    this.label(named);
  }

  /** A label that would cover an earlier one is left out. */
  label(positions) {
    const taken = [];
    this.viewer.removeAllLabels();
    const look = { fontSize: 12, fontColor: "black", backgroundColor: "white", backgroundOpacity: 0.8, inFront: true };
    for (const position of new Set(positions)) {
      const atom = this.anchors.get(position);
      const spot = atom && this.viewer.modelToScreen(atom);
      if (!atom || taken.some(({ x, y }) => Math.abs(x - spot.x) < 40 && Math.abs(y - spot.y) < 20)) continue;
      taken.push(spot);
      const place = { position: { x: atom.x, y: atom.y, z: atom.z }, screenOffset: { x: 8, y: -4 } };
      this.viewer.addLabel(this.model.names[atom.resi - 1], { ...look, ...place }, undefined, true);
    }
  }

  /** Arrows are [source, target, kind]. All of a kind share a shape, which keeps thousands of them quick. */
  connect(arrows) {
    const { arrows: colours, arrowRadius, headRadius } = this.style;
    const shapes = {};
    this.viewer.removeAllShapes();
    for (const [source, target, kind] of arrows) {
      const ends = [source, target].map((position) => this.anchors.get(position));
      if (source === target || ends.includes(undefined)) continue;
      const [start, end] = ends.map(({ x, y, z }) => new $3Dmol.Vector3(x, y, z));
      const rod = { start, end, radius: arrowRadius, color: colours[kind] };
      shapes[kind] ??= this.viewer.addShape({ color: colours[kind] });
      if (kind === "directed" || kind === "route") {
        end.sub(end.clone().sub(start).normalize().multiplyScalar(this.radii.get(target) ?? 0));
        shapes[kind].addArrow({ ...rod, radiusRatio: headRadius / arrowRadius, midpos: -1.3 });
      } else {
        shapes[kind].addCylinder(rod);
      }
    }
    this.viewer.render();
  }
}
