// One search at one moment: its picture, its words, and what the pointer means in it.

/** How far a pointer may miss what it picks, in CSS pixels. */
const REACH = { mouse: 7, finger: 16, label: 20 };

/** @type {(a: Point, b: Point) => number} */
const distanceBetween = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(point: Point, box: Box) => boolean} */
const isInside = (point, box) =>
  Math.abs(box.x - point.x) <= box.width / 2 && Math.abs(box.y - point.y) <= box.height / 2;

class Panel {
  /** @type {number | Cell | undefined} The prime or shaded cell that the tip describes. */
  pointed = undefined;

  /** @param {Playback} playback */
  constructor(playback) {
    const { title } = playback.search;
    const template = findElement("#panel", HTMLTemplateElement);
    this.playback = playback;
    this.element = findElement("section", HTMLElement, document.importNode(template.content, true));
    this.part("h2").textContent = title;
    this.part(".rule").textContent = ruleText(playback.search);
    this.part(".ending").classList.toggle("failed", hasFailed(playback.search));
    this.plot = new Plot(findElement("canvas", HTMLCanvasElement, this.element));
    this.plot.canvas.setAttribute("aria-label", `The primes that ${title} has explored`);
  }

  /** @param {string} selector */
  part(selector) {
    return findElement(selector, HTMLElement, this.element);
  }

  /** The prime just expanded and the latest meeting, where there are such. */
  get ringedPrimes() {
    const { latest, meeting } = this.playback;
    if (!latest) return [];
    return meeting === null ? [latest.prime] : [latest.prime, meeting];
  }

  /** The ladder of a finished search, valid or not. Otherwise a deepening search's path. */
  get route() {
    const { isFinished, search, path } = this.playback;
    if (!isFinished) return path;
    return search.ladder ?? search.refused ?? path;
  }

  writeWords() {
    this.part(".counters").textContent = counters(this.playback);
    this.part(".caption").textContent = caption(this.playback);
    this.part(".ending").textContent = ending(this.playback);
  }

  draw() {
    const { playback, plot, pointed } = this;
    plot.clear();
    plot.drawAxes();
    if (geometry.labelSize) {
      plot.drawGraph();
      this.drawLines();
      plot.drawLabels(playback, geometry.labelSize);
      this.drawRings();
    } else {
      plot.drawDots(playback);
      this.drawLines();
      this.drawRings();
      const namedRoute = this.route.length > MOST_NAMED ? [] : this.route;
      plot.drawNames(this.ringedPrimes, [...facts.ends, ...namedRoute]);
    }
    if (typeof pointed === "number") plot.drawRing(pointed, 0.5, "pointed");
    else if (pointed) plot.drawOutline(pointed);
  }

  /** Draws the edges to the primes just found, and the route. */
  drawLines() {
    const { plot, route } = this;
    const { latest, search } = this.playback;
    if (latest) {
      const edges = latest.found.map((neighbour) => [latest.prime, neighbour]);
      plot.drawLines(edges, "ink", 1);
    }
    const colour = route === search.refused ? "failed" : "ink";
    plot.drawLines([route], colour, route.length > MOST_NAMED ? 1 : 2.8);
  }

  drawRings() {
    const { latest, meeting } = this.playback;
    if (latest) this.plot.drawRing(latest.prime, 2, "ink");
    if (meeting !== null) this.plot.drawRing(meeting, 4, "meeting");
  }

  /**
   * Gives the prime or shaded cell that the pointer is at.
   * @param {PointerEvent} event
   */
  pick(event) {
    const point = { x: event.offsetX, y: event.offsetY };
    if (geometry.labelSize) return this.pickLabel(point, geometry.labelSize);
    return this.pickDotOrCell(point, event.pointerType === "mouse" ? REACH.mouse : REACH.finger);
  }

  /**
   * @param {Point} point
   * @param {Size} labelSize
   */
  pickLabel(point, labelSize) {
    const { plot } = this;
    const primes = [...geometry.primes.keys()];
    const hit = primes.find((prime) =>
      isInside(point, plot.box(geometry.primes[prime], labelSize)),
    );
    return hit ?? this.nearest(primes, point, REACH.label + plot.stretch(labelSize).width / 2);
  }

  /**
   * @param {Point} point
   * @param {number} reach
   */
  pickDotOrCell(point, reach) {
    const { plot } = this;
    const dots = [...geometry.primes.keys()].filter((prime) => !isShaded(cellOf(prime)));
    const hit = dots.find(
      (dot) => distanceBetween(point, plot.position(dot)) < plot.dotRadius(dot),
    );
    if (hit !== undefined) return hit;

    // Dots are far smaller than a finger, so a tap that hits none goes to the nearest one that
    // stands out.
    const largeDots = dots.filter((dot) => isOnDiagonal(cellOf(dot)));
    const marked = [...this.ringedPrimes, ...facts.ends, ...this.route];
    const prominent = this.nearest([...marked, ...largeDots], point, reach);
    if (prominent !== undefined) return prominent;

    const shadedCells = geometry.cells.filter(isShaded);
    const cell = shadedCells.find((cell) => isInside(point, plot.box(cell, geometry.shadeSize)));
    return cell ?? this.nearest(dots, point, REACH.finger);
  }

  /**
   * Gives the nearest of the primes, if any is within reach.
   * @param {number[]} primes
   * @param {Point} point
   * @param {number} reach
   */
  nearest(primes, point, reach) {
    let best;
    let bestDistance = reach;
    for (const prime of primes) {
      const distance = distanceBetween(point, this.plot.position(prime));
      if (distance < bestDistance) {
        best = prime;
        bestDistance = distance;
      }
    }
    return best;
  }

  /** This is empty if nothing here is pointed at. */
  get tipText() {
    const { playback, pointed } = this;
    if (pointed === undefined) return "";
    if (typeof pointed === "number") return primeTip(playback, pointed);
    return shadedCellTip(playback, pointed);
  }
}
