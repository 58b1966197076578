function showLegend({ title, scale, key }) {
  const ramp = scale ? [[`${short(scale[0], 2)} `, element("i", { className: "ramp" }), ` ${short(scale[1], 2)}`]] : [];
  const entries = [...ramp, ...key.map(([meaning, colour]) => [swatch(colour), ` ${meaning}`])];
  find("#legend").replaceChildren(element("b", {}, title), ...entries.map((parts) => element("span", {}, ...parts)));
}

/** Download the view with its legend below it. */
async function savePicture(address, { title, scale, key }, ramp, fileName) {
  const view = element("img", { src: address });
  await view.decode();
  const unit = view.width / 70;
  const canvas = element("canvas", { width: view.width, height: view.height + 5 * unit });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(view, 0, 0);
  pen.font = `${1.1 * unit}px sans-serif`;
  let [left, baseline] = [unit, view.height + 1.6 * unit];
  const write = (text, gap) => {
    pen.fillStyle = "black";
    pen.fillText(text, left, baseline);
    left += pen.measureText(text).width + gap * unit;
  };
  const patches = (colours, width) => {
    for (const colour of colours) {
      pen.fillStyle = colour;
      pen.fillRect(left, baseline - unit, width * unit + 1, 1.1 * unit);
      left += width * unit;
    }
    left += unit / 2;
  };
  write(title, 0);
  [left, baseline] = [unit, baseline + 2 * unit];
  if (scale) {
    write(short(scale[0], 2), 0.5);
    patches(ramp, 0.4);
    write(short(scale[1], 2), 1);
  }
  for (const [meaning, colour] of key) {
    patches([colour], 1);
    write(meaning, 0.8);
  }
  element("a", { href: canvas.toDataURL(), download: fileName }).click();
}
