// Draws on one canvas. The layout is stretched to fill it, but text and marks keep their size in CSS pixels.

/** @typedef {[x: number, y: number]} Point */

class Plot {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
  }

  /** Clears the canvas, and fits the layout to its present size. */
  clear() {
    const { canvas, pen } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    [canvas.width, canvas.height] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    this.style = getComputedStyle(canvas);
    this.fontSize = Math.max(11, Math.min(width / 40, height / 24, 20));
    /** The room for an axis, to the left and below. */
    this.margin = 2.5 * this.fontSize;
    this.size = [width - this.margin - 1, height - this.margin - 1];
    this.scale = this.size.map((length, axis) => length / geometry.size[axis]);
  }

  /** @type {(name: string) => string} */
  colour = (name) => this.style.getPropertyValue(`--${name}`);

  /** @type {(lengths: Point) => Point} */
  stretched = ([across, up]) => [across * this.scale[0], up * this.scale[1]];

  /** @type {(x: number, y: number) => Point} */
  at = (x, y) => [this.margin + x * this.scale[0], 1 + y * this.scale[1]];

  /** @type {(prime: number) => Point} */
  place = (prime) => this.at(geometry.primes[prime][1], geometry.primes[prime][2]);

  /** @type {(cell: Cell) => number} That of the cell's dots. */
  radius = (cell) => cell.radius * Math.min(...this.scale);

  axes() {
    const { pen, fontSize, margin } = this;
    const [[width, height], [cellWidth, cellHeight]] = [this.size, this.stretched(geometry.cellSize)];
    Object.assign(pen, { strokeStyle: this.colour("rule"), fillStyle: this.colour("faint-ink"), font: `${fontSize}px sans-serif` });
    pen.strokeRect(margin, 1, width, height);
    const [columns, rows] = [new Map(), new Map()];
    for (const { steps, x, y } of geometry.cells) {
      if (steps[0] % Math.ceil((2 * fontSize) / cellWidth) === 0) columns.set(steps[0], this.at(x, y)[0]);
      if (steps[1] % Math.ceil((1.1 * fontSize) / cellHeight) === 0) rows.set(steps[1], this.at(x, y)[1]);
    }
    columns.forEach((x, steps) => pen.fillText(steps, x, height + 0.9 * fontSize));
    rows.forEach((y, steps) => pen.fillText(steps, margin - 0.7 * fontSize, y));
    pen.fillText(`true steps from ${nameOf(facts.ends[0])}`, margin + width / 2, height + 2 * fontSize);
    pen.save();
    pen.rotate(-Math.PI / 2);
    pen.fillText(`true steps to ${nameOf(facts.ends[1])}`, -height / 2, 0.6 * fontSize);
    pen.restore();
  }

  /** The cells and edges of a small graph. */
  graph() {
    const [width, height] = this.stretched(geometry.cellSize);
    this.pen.fillStyle = this.colour("cell");
    for (const [x, y] of geometry.cells.map((cell) => this.at(cell.x, cell.y))) {
      this.pen.fillRect(x - width / 2 + 1, y - height / 2 + 1, width - 2, height - 2);
    }
    this.lines(facts.edges, "faint-ink", 0.4);
  }

  /** @param {Record} record */
  dots(record) {
    const shapes = STATES.map(() => new Path2D());
    const counts = geometry.cells.map(() => STATES.map(() => 0));
    geometry.primes.forEach(([, , , cell], prime) => {
      const state = STATES.indexOf(record.state(prime));
      if (geometry.cells[cell].radius === null) return counts[cell][state]++;
      const [[x, y], radius] = [this.place(prime), this.radius(geometry.cells[cell])];
      shapes[state].moveTo(x + radius, y);
      shapes[state].arc(x, y, radius, 0, 2 * Math.PI);
    });
    const [width, height] = this.stretched(geometry.shadeSize);
    geometry.cells.forEach((cell, index) => {
      const [x, y] = this.at(cell.x, cell.y);
      let filled = 0;
      counts[index].forEach((count, state) => {
        // A sliver is kept visible.
        const band = count && Math.min(Math.max(1, (height * count) / cell.count), height - filled);
        filled += band;
        shapes[state].rect(x - width / 2, y + height / 2 - filled, width, band);
      });
    });
    STATES.forEach((state, index) => Object.assign(this.pen, { fillStyle: this.colour(state) }).fill(shapes[index]));
  }

  /** @param {Record} record */
  labels(record) {
    const [{ pen }, [width, height]] = [this, this.stretched(geometry.labelSize)];
    // A bold digit is about 0.56 of the font's size wide, and 0.72 high.
    pen.font = `bold ${Math.min(0.9 * width / (0.56 * nameOf(0).length + 0.2), Math.max(11, 0.75 * height))}px sans-serif`;
    geometry.primes.forEach(([name], prime) => {
      const [state, [x, y]] = [record.state(prime), this.place(prime)];
      pen.beginPath();
      pen.roundRect(x - width / 2, y - height / 2, width, height, height / 3);
      Object.assign(pen, { fillStyle: this.colour(state) }).fill();
      pen.fillStyle = this.colour(state === "forward" || state === "backward" ? "paper" : "ink");
      pen.fillText(name, x, y + 1);
    });
  }

  /**
   * @param {number[][]} chains Each is some primes to be joined in order.
   * @param {string} colour
   * @param {number} lineWidth
   */
  lines(chains, colour, lineWidth) {
    const { pen } = this;
    pen.beginPath();
    for (const chain of chains) {
      chain.forEach((prime, index) => (index ? pen.lineTo(...this.place(prime)) : pen.moveTo(...this.place(prime))));
    }
    Object.assign(pen, { strokeStyle: this.colour(colour), lineWidth }).stroke();
  }

  /**
   * A ring round a prime's dot or label.
   * @param {number} prime
   * @param {number} gap
   * @param {string} colour
   */
  ring(prime, gap, colour) {
    const [{ pen }, [x, y]] = [this, this.place(prime)];
    const [width, height] = (geometry.labelSize ? this.stretched(geometry.labelSize) : [9, 9]).map((length) => length + 2 * gap);
    pen.beginPath();
    pen.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    Object.assign(pen, { strokeStyle: this.colour("paper"), lineWidth: 3.5 }).stroke();
    Object.assign(pen, { strokeStyle: this.colour(colour), lineWidth: 2 }).stroke();
  }

  /** @param {Cell} cell */
  outline(cell) {
    const [[x, y], [width, height]] = [this.at(cell.x, cell.y), this.stretched(geometry.shadeSize)];
    Object.assign(this.pen, { strokeStyle: this.colour("pointed"), lineWidth: 2 });
    this.pen.strokeRect(x - width / 2, y - height / 2, width, height);
  }

  /** @param {number[]} primes A name that would cover an earlier one is left out. */
  names(primes) {
    const { pen, fontSize } = this;
    Object.assign(pen, { font: `bold ${fontSize}px sans-serif`, fillStyle: this.colour("ink"), strokeStyle: this.colour("paper"), lineWidth: 3 });
    /** @type {Point[]} */
    const taken = [];
    for (const prime of primes) {
      // Below and to the left there are fewest primes to cover.
      const [[dotX, dotY], { width }] = [this.place(prime), pen.measureText(nameOf(prime))];
      const [x, y] = [Math.max(dotX - width / 2 - 2, this.margin + width / 2 + 2), Math.min(dotY + fontSize + 2, this.size[1] - fontSize / 2)];
      if (taken.some((other) => Math.abs(other[0] - x) < width + 2 && Math.abs(other[1] - y) < 0.9 * fontSize)) continue;
      taken.push([x, y]);
      pen.strokeText(nameOf(prime), x, y);
      pen.fillText(nameOf(prime), x, y);
    }
  }
}
