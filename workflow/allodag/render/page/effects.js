/** Unpack the effect matrix. Gives a function from a label to its [target, effect] pairs, the largest first. */
async function unpackEffects({ labels, largest, levels }) {
  const packed = await fetch(`data:application/octet-stream;base64,${levels}`);
  const stream = packed.body.pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return (label) => {
    const row = labels.indexOf(label);
    if (row < 0) return null;
    return labels
      .map((target, column) => [target, largest[row] * (bytes[row * labels.length + column] / 255) ** 2])
      .filter(([target]) => target !== label)
      .sort((one, other) => other[1] - one[1]);
  };
}
