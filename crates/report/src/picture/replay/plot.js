// Draws on one canvas. The layout is stretched to fill it, but text and marks keep their size.

/** @typedef {Point & Size} Box A rectangle round the point, in CSS pixels. */

/** A ring round a dot starts from this size. */
const DOT_SIZE = { width: 9, height: 9 };
/** No other prime's name comes nearer than this to a ringed dot, in CSS pixels. */
const RING_CLEARANCE = 9;

/** @type {(box: Box) => [left: number, top: number, width: number, height: number]} */
const rectangle = ({ x, y, width, height }) => [x - width / 2, y - height / 2, width, height];

/** @type {(box: Box, gap: number) => Box} */
const padded = (box, gap) => ({ ...box, width: box.width + 2 * gap, height: box.height + 2 * gap });

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

class Plot {
  fontSize = 0;
  /** The room for an axis, to the left and below. */
  margin = 0;
  /** The area between the axes. */
  size = { width: 0, height: 0 };
  /** CSS pixels for each unit of the layout. */
  scale = { x: 0, y: 0 };

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** Clears the canvas, and fits the layout to its present size. */
  clear() {
    const { canvas, pen } = this;
    const width = canvas.clientWidth;
    const height = canvas.clientHeight;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.lineJoin = "round";
    this.style = getComputedStyle(canvas);
    this.fontSize = Math.max(11, Math.min(width / 40, height / 24, 20));
    this.margin = 2.5 * this.fontSize;
    // A negative size would give the dots a negative radius, which the canvas refuses.
    this.size = {
      width: Math.max(0, width - this.margin - 1),
      height: Math.max(0, height - this.margin - 1),
    };
    this.scale = {
      x: this.size.width / geometry.size.width,
      y: this.size.height / geometry.size.height,
    };
  }

  /** @param {string} name That of a variable in `page.css`. */
  colour(name) {
    return this.style?.getPropertyValue(`--${name}`) ?? "";
  }

  /** @param {Point} point In the layout. */
  toPixels(point) {
    return { x: this.margin + point.x * this.scale.x, y: 1 + point.y * this.scale.y };
  }

  /** @param {Size} size In the layout. */
  stretch(size) {
    return { width: size.width * this.scale.x, height: size.height * this.scale.y };
  }

  /**
   * @param {Point} centre In the layout.
   * @param {Size} size In the layout.
   */
  box(centre, size) {
    return { ...this.toPixels(centre), ...this.stretch(size) };
  }

  /** @param {number} prime */
  position(prime) {
    return this.toPixels(geometry.primes[prime]);
  }

  /** @param {number} prime In a shaded cell it has no dot, and this gives 0. */
  dotRadius(prime) {
    return (cellOf(prime).radius ?? 0) * Math.min(this.scale.x, this.scale.y);
  }

  /**
   * @param {string} colour
   * @param {number} lineWidth
   */
  setStroke(colour, lineWidth) {
    this.pen.strokeStyle = this.colour(colour);
    this.pen.lineWidth = lineWidth;
  }

  drawAxes() {
    const { pen, fontSize, margin } = this;
    const { width, height } = this.size;
    this.setStroke("rule", 1);
    pen.strokeRect(margin, 1, width, height);

    pen.fillStyle = this.colour("faint-ink");
    pen.font = `${fontSize}px sans-serif`;
    this.drawAxisNumbers();
    const [start, target] = facts.ends.map(nameOf);
    pen.fillText(`true steps from ${start}`, margin + width / 2, height + 2 * fontSize);
    pen.save();
    pen.rotate(-Math.PI / 2);
    pen.fillText(`true steps to ${target}`, -height / 2, 0.6 * fontSize);
    pen.restore();
  }

  /** Numbers as many of the columns and rows as there is room for. */
  drawAxisNumbers() {
    const { pen, fontSize } = this;
    const cellSize = this.stretch(geometry.cellSize);
    const columnStride = Math.ceil((2 * fontSize) / cellSize.width);
    const rowStride = Math.ceil((1.1 * fontSize) / cellSize.height);
    const columns = new Map();
    const rows = new Map();
    for (const cell of geometry.cells) {
      const [column, row] = cell.steps;
      const { x, y } = this.toPixels(cell);
      if (column % columnStride === 0) columns.set(column, x);
      if (row % rowStride === 0) rows.set(row, y);
    }
    for (const [steps, x] of columns) pen.fillText(steps, x, this.size.height + 0.9 * fontSize);
    for (const [steps, y] of rows) pen.fillText(steps, this.margin - 0.7 * fontSize, y);
  }

  /** Draws the cells and edges of a small graph. */
  drawGraph() {
    this.pen.fillStyle = this.colour("cell");
    for (const cell of geometry.cells) {
      this.pen.fillRect(...rectangle(padded(this.box(cell, geometry.cellSize), -1)));
    }
    this.drawLines(facts.edges, "faint-ink", 0.4);
  }

  /**
   * Draws the primes of a large graph: as dots or, in a crowded cell, as a band for each state.
   * @param {Playback} playback
   */
  drawDots(playback) {
    // One path for each state is far quicker to fill than one for each dot.
    const paths = STATES.map(() => new Path2D());
    /** @type {Map<Cell, number[]>} The primes of each shaded cell, counted by state. */
    const shadedCounts = new Map();
    for (const cell of geometry.cells.filter(isShaded)) {
      shadedCounts.set(cell, Array(STATES.length).fill(0));
    }
    for (const prime of geometry.primes.keys()) {
      const state = STATES.indexOf(playback.state(prime));
      const counts = shadedCounts.get(cellOf(prime));
      if (counts) counts[state] += 1;
      else this.addDot(paths[state], prime);
    }
    for (const [cell, counts] of shadedCounts) this.addBands(paths, cell, counts);
    for (const [state, path] of paths.entries()) {
      this.pen.fillStyle = this.colour(STATES[state]);
      this.pen.fill(path);
    }
  }

  /**
   * @param {Path2D} path
   * @param {number} prime
   */
  addDot(path, prime) {
    const { x, y } = this.position(prime);
    const radius = this.dotRadius(prime);
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /**
   * Stacks a band for each state, from the bottom of the cell.
   * @param {Path2D[]} paths By state.
   * @param {Cell} cell
   * @param {number[]} counts By state.
   */
  addBands(paths, cell, counts) {
    const { x, y, width, height } = this.box(cell, geometry.shadeSize);
    let filled = 0;
    for (const [state, count] of counts.entries()) {
      if (count === 0) continue;
      // The smallest share still gets a pixel.
      const share = Math.max(1, (height * count) / cell.count);
      const band = Math.min(share, height - filled);
      filled += band;
      paths[state].rect(x - width / 2, y + height / 2 - filled, width, band);
    }
  }

  /**
   * Draws the primes of a small graph.
   * @param {Playback} playback
   * @param {Size} labelSize
   */
  drawLabels(playback, labelSize) {
    const { pen } = this;
    const { width, height } = this.stretch(labelSize);
    // A bold digit is about 0.56 of the font's size wide, and 0.72 high.
    const fontForWidth = (0.9 * width) / (0.56 * nameOf(0).length + 0.2);
    const fontForHeight = Math.max(11, 0.75 * height);
    pen.font = `bold ${Math.min(fontForWidth, fontForHeight)}px sans-serif`;
    for (const prime of geometry.primes.keys()) {
      const state = playback.state(prime);
      const box = this.box(geometry.primes[prime], labelSize);
      pen.beginPath();
      pen.roundRect(...rectangle(box), height / 3);
      pen.fillStyle = this.colour(state);
      pen.fill();
      const isExpanded = state === "forward" || state === "backward";
      pen.fillStyle = this.colour(isExpanded ? "paper" : "ink");
      pen.fillText(nameOf(prime), box.x, box.y + 1);
    }
  }

  /**
   * @param {number[][]} chains Each is some primes to be joined in order.
   * @param {string} colour
   * @param {number} lineWidth
   */
  drawLines(chains, colour, lineWidth) {
    const { pen } = this;
    pen.beginPath();
    for (const chain of chains) {
      for (const [index, prime] of chain.entries()) {
        const { x, y } = this.position(prime);
        if (index === 0) pen.moveTo(x, y);
        else pen.lineTo(x, y);
      }
    }
    this.setStroke(colour, lineWidth);
    pen.stroke();
  }

  /**
   * Draws a ring round a prime's dot or label, with a pale edge that sets it off.
   * @param {number} prime
   * @param {number} gap
   * @param {string} colour
   */
  drawRing(prime, gap, colour) {
    const { pen } = this;
    const size = geometry.labelSize ? this.stretch(geometry.labelSize) : DOT_SIZE;
    const box = padded({ ...this.position(prime), ...size }, gap);
    pen.beginPath();
    pen.roundRect(...rectangle(box), box.height / 2);
    this.setStroke("paper", 3.5);
    pen.stroke();
    this.setStroke(colour, 2);
    pen.stroke();
  }

  /** @param {Cell} cell */
  drawOutline(cell) {
    this.setStroke("pointed", 2);
    this.pen.strokeRect(...rectangle(this.box(cell, geometry.shadeSize)));
  }

  /**
   * Names some dots. A name is left out if it would cover an earlier one, or be taken for that of a
   * ring.
   * @param {number[]} ringed
   * @param {number[]} others
   */
  drawNames(ringed, others) {
    const { pen } = this;
    pen.font = `bold ${this.fontSize}px sans-serif`;
    pen.fillStyle = this.colour("ink");
    this.setStroke("paper", 3);
    /** @type {Box[]} */
    const taken = [];
    for (const prime of ringed) this.drawName(prime, taken);
    for (const prime of ringed) {
      taken.push(padded({ ...this.position(prime), ...DOT_SIZE }, RING_CLEARANCE));
    }
    for (const prime of others) this.drawName(prime, taken);
  }

  /**
   * @param {number} prime
   * @param {Box[]} taken The places to keep clear of. That of the name is added.
   */
  drawName(prime, taken) {
    const { pen, fontSize } = this;
    const name = nameOf(prime);
    const dot = this.position(prime);
    const { width } = pen.measureText(name);
    // Below and to the left there are fewest primes to cover.
    const x = Math.max(dot.x - width / 2 - 2, this.margin + width / 2 + 2);
    const y = Math.min(dot.y + fontSize + 2, this.size.height - fontSize / 2);
    const box = { x, y, width: width + 2, height: 0.9 * fontSize };
    if (taken.some((other) => overlap(box, other))) return;
    taken.push(box);
    pen.strokeText(name, x, y);
    pen.fillText(name, x, y);
  }
}
