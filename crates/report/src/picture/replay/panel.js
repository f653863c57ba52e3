// One search at one moment: its picture, its words, and what the pointer means in it.

class Panel {
  /** @param {Record} record */
  constructor(record) {
    this.record = record;
    this.element = document.getElementById("panel").content.firstElementChild.cloneNode(true);
    this.write("h2", record.search.title);
    this.write(".rule", record.search.rule ?? "Its rule is its own.");
    this.plot = new Plot(this.element.querySelector("canvas"));
    this.plot.canvas.setAttribute("aria-label", `The primes that ${record.search.title} has explored`);
    /** @type {number | Cell | undefined} The prime or shaded cell that the tip describes. */
    this.pointed = undefined;
  }

  /** @type {(selector: string, text: string) => void} */
  write = (selector, text) => void (this.element.querySelector(selector).textContent = text);

  /** @returns {{ringed: number[], line: number[]}} The prime expanded and the meeting; the ladder or the path. */
  get marks() {
    const { row, isFinished, search, path, meeting } = this.record;
    const ringed = row ? [row.prime, meeting].filter((prime) => prime !== null) : [];
    return { ringed, line: (isFinished && (search.ladder ?? search.refused)) || path };
  }

  writeWords() {
    this.write(".counters", counters(this.record));
    this.write(".caption", caption(this.record));
    this.write(".ending", ending(this.record));
  }

  draw() {
    const { record, plot, pointed } = this;
    const { ringed, line } = this.marks;
    plot.clear();
    plot.axes();
    if (geometry.labelSize) plot.graph();
    else plot.dots(record);
    plot.lines(record.row?.found.map((next) => [ringed[0], next]) ?? [], "ink", 1);
    plot.lines([line], line === record.search.refused ? "pointed" : "ink", line.length > MOST_NAMED ? 1 : 2.8);
    if (geometry.labelSize) plot.labels(record);
    ringed.forEach((prime, index) => plot.ring(prime, index ? 4 : 2, index ? "meeting" : "ink"));
    if (!geometry.labelSize) plot.names([...facts.ends, ...(line.length > MOST_NAMED ? [] : line), ...ringed]);
    if (typeof pointed === "number") plot.ring(pointed, 0.5, "pointed");
    else if (pointed) plot.outline(pointed);
  }

  /**
   * @param {PointerEvent} event
   * @returns {number | Cell | undefined} The prime or shaded cell that it points at.
   */
  pick({ offsetX, offsetY, pointerType }) {
    const { plot } = this;
    /** @type {(primes: Iterable<number>, reach: number) => number | undefined} */
    const nearest = (primes, reach) => {
      let best;
      for (const prime of primes) {
        const [x, y] = plot.place(prime);
        const distance = Math.hypot(x - offsetX, y - offsetY);
        if (distance < reach) [best, reach] = [prime, distance];
      }
      return best;
    };
    const all = [...geometry.primes.keys()];
    /** @type {(centre: Point, size: Point) => boolean} */
    const isInside = ([x, y], [width, height]) => Math.abs(x - offsetX) <= width / 2 && Math.abs(y - offsetY) <= height / 2;
    if (geometry.labelSize) {
      const size = plot.stretched(geometry.labelSize);
      return all.find((prime) => isInside(plot.place(prime), size)) ?? nearest(all, 20 + size[0] / 2);
    }

    const shaded = geometry.cells.find((cell) => cell.radius === null && isInside(plot.at(cell.x, cell.y), plot.stretched(geometry.shadeSize)));
    const dots = all.filter((prime) => cellOf(prime).radius !== null);
    const hit = dots.find((prime) => nearest([prime], plot.radius(cellOf(prime))) !== undefined);
    // Dots are far smaller than a finger, so one that hits none goes to a marked one nearby.
    const [{ ringed, line }, reach] = [this.marks, pointerType === "mouse" ? 7 : 16];
    return hit ?? nearest([...ringed, ...facts.ends, ...line], reach) ?? shaded ?? nearest(dots, 16);
  }

  /** @returns {string} The text of the tip. */
  describe() {
    const { pointed } = this;
    return typeof pointed === "number" ? details(this.record, pointed) : cellDetails(this.record, pointed);
  }
}
