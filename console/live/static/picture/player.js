// Plays what the painter sends on a canvas. It knows nothing of the game: only pictures, their places and their times.
// It must run in Chromium 102, which is older than OBS 28's.

const FPS = 60;
const CLOCK_MEMORY = 30; // seconds; over longer, two computers' clocks drift apart

export class Player {
  #canvas;
  #speaker;
  #pictures = new Map();
  #retired = []; // pictures that the painter has forgotten, which a frame may still show
  #frames = [];
  #shown = null;
  #drift = null; // the stage's own movement, a loop that goes on whatever the frames do
  #drifts = false; // whether the latest view shows it
  #lights = [];
  #waking = false;
  #readings = [];
  #ahead = 0; // how far the painter's clock is ahead of this page's
  #reading = Promise.resolve();
  #era = {}; // frames of different eras number their pictures differently

  constructor(canvas, speaker = null) {
    this.#canvas = canvas;
    this.#speaker = speaker;
  }

  /** Takes a message that was painted for a canvas of that size. display/outputs/browser/page.py writes it. */
  receive(bytes, size) {
    const length = new DataView(bytes.buffer).getUint32(0);
    const message = JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length)));
    const files = bytes.subarray(4 + length);
    this.#setClock(message);
    if (message.sound) return this.#speaker?.learn(message, files);
    if (message.cues) this.#speaker?.cue(message, performance.now() / 1000 + this.#ahead);
    // Pictures are decoded side by side, but messages take effect in order.
    const decoded = decode(message.pictures, files);
    if (message.drift) this.#inTurn(async () => this.#takeDrift(message.drift, new Map(await decoded)));
    else this.#inTurn(async () => this.#queue(message, await decoded, size));
  }

  clear() {
    this.#speaker?.hush();
    this.#inTurn(() => {
      [this.#frames, this.#shown, this.#drift] = [[], null, null];
      this.#forget([...this.#pictures.keys()]);
      this.#canvas.getContext("2d").clearRect(0, 0, this.#canvas.width, this.#canvas.height);
      for (const name of ["seq", "frame", "rests"]) delete this.#canvas.dataset[name];
    });
  }

  #inTurn(work) {
    this.#reading = this.#reading.then(work).catch(reportError);
  }

  // The message that came quickest tells the painter's clock best. Every source follows it, so they move as one.
  #setClock({ sent, afresh }) {
    const now = performance.now() / 1000;
    const recent = afresh ? [] : this.#readings.filter(({ at }) => now - at < CLOCK_MEMORY);
    this.#readings = [...recent.filter(({ ahead }) => ahead > sent - now), { at: now, ahead: sent - now }];
    this.#ahead = this.#readings[0].ahead;
  }

  #queue(message, decoded, size) {
    if (message.afresh) {
      this.#frames = [];
      this.#era = {};
      this.#drift = null;
      this.#forget([...this.#pictures.keys()]);
    }
    for (const [number, picture] of decoded) this.#pictures.set(number, picture);
    const stamps = message.stamps.map((stamp) => {
      const [number, left, top, width, height, alpha, seenLeft, seenRight, layer] = stamp;
      return { key: stamp.join(), picture: this.#pictures.get(number), left, top, width, height, alpha, seenLeft, seenRight, layer };
    });
    this.#drifts = message.drifts ?? this.#drifts;
    const batch = { drifts: this.#drifts, seq: message.seq, fill: message.fill, size, era: this.#era, pictures: new Set(stamps.map(({ picture }) => picture)) };
    const frames = message.frames.map(([number, listed], index) => ({
      batch,
      number,
      at: message.start + number / FPS,
      stamps: listed.map((place) => stamps[place]),
      rests: message.rests && index === message.frames.length - 1,
    }));
    // A new view cuts short the old one's frames. A hidden page draws none, so those that are past are dropped here.
    this.#frames = [...this.#frames.filter(({ at }) => at >= message.start && at < frames[0].at), ...frames];
    this.#forget(message.forget);
    this.#wake();
  }

  #takeDrift(drift, pictures) {
    this.#drift = { ...drift, lights: drift.lights.map(([number, width, height, track]) => ({ picture: pictures.get(number), width, height, track })) };
    this.#wake();
  }

  #forget(numbers) {
    for (const number of numbers) {
      this.#retired.push(this.#pictures.get(number));
      this.#pictures.delete(number);
    }
    if (!this.#retired.length) return;
    const batches = [...new Set([this.#shown, ...this.#frames].map((frame) => frame?.batch))];
    const isNeeded = (picture) => batches.some((batch) => batch?.pictures.has(picture));
    for (const picture of this.#retired) if (!isNeeded(picture)) picture.close();
    this.#retired = this.#retired.filter(isNeeded);
  }

  #wake() {
    if (this.#waking || !(this.#frames.length || (this.#drift && this.#shown?.batch.drifts))) return;
    this.#waking = true;
    requestAnimationFrame((began) => {
      this.#waking = false;
      // What is drawn now is seen a frame later.
      const time = began / 1000 + this.#ahead + 1 / FPS;
      const due = this.#frames.splice(0, this.#frames.filter(({ at }) => at <= time).length);
      const frame = due.at(-1) ?? this.#shown;
      if (frame) this.#draw(frame, time);
      this.#wake();
    });
  }

  #draw(frame, time) {
    const [canvas, { size, fill, era, seq, drifts }, before] = [this.#canvas, frame.batch, this.#shown];
    const drift = drifts ? this.#drift : null;
    const step = drift ? String(Math.floor(time * drift.rate) % drift.steps) : "";
    if (frame === before && step === canvas.dataset.step) return;
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    const lights = drift ? lightsAt(drift, Number(step)) : [];
    const stamps = [...frame.stamps.filter(({ layer }) => layer < drift?.layer), ...lights, ...frame.stamps.filter(({ layer }) => !(layer < drift?.layer))];
    const alike = before?.batch.era === era && before.batch.fill === fill;
    // The lights are small and far apart, so each has an area of its own.
    const moved = Array.from({ length: Math.max(lights.length, this.#lights.length) }, (_, place) => changedArea(this.#lights.slice(place, place + 1), lights.slice(place, place + 1)));
    const areas = alike ? [changedArea(before.stamps, frame.stamps), ...moved] : [{ left: 0, top: 0, right: size.width, bottom: size.height }];
    for (const area of areas) if (area.left < area.right) paint(canvas.getContext("2d"), stamps, fill, area);
    [this.#shown, this.#lights] = [frame, lights];
    Object.assign(canvas.dataset, { seq, frame: frame.number, rests: frame.rests, step });
  }
}

function lightsAt({ lights }, step) {
  return lights.map(({ picture, width, height, track }) => {
    const [left, top, alpha] = track.slice(step * 3, step * 3 + 3);
    return { key: `${left},${top},${alpha},${width}`, picture, left, top, width, height, alpha, seenLeft: left, seenRight: left + width };
  });
}

function decode(listed, files) {
  let start = 0;
  const each = listed.map(async ([number, length]) => {
    const file = new Blob([files.subarray(start, (start += length))], { type: "image/png" });
    return [number, await createImageBitmap(file, { colorSpaceConversion: "none" })];
  });
  return Promise.all(each);
}

function changedArea(before, after) {
  const [had, has] = [before, after].map((stamps) => new Set(stamps.map(({ key }) => key)));
  const changed = [...before.filter(({ key }) => !has.has(key)), ...after.filter(({ key }) => !had.has(key))];
  return {
    left: Math.min(...changed.map(({ seenLeft }) => seenLeft)),
    top: Math.min(...changed.map(({ top }) => top)),
    right: Math.max(...changed.map(({ seenRight }) => seenRight)),
    bottom: Math.max(...changed.map(({ top, height }) => top + height)),
  };
}

function paint(context, stamps, fill, area) {
  within(context, area, () => {
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    if (fill) {
      context.fillStyle = fill;
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    }
    for (const { picture, left, top, width, height, alpha, seenLeft, seenRight } of stamps) {
      if (seenRight <= area.left || seenLeft >= area.right || top + height <= area.top || top >= area.bottom) continue;
      context.globalAlpha = alpha / 255;
      const draw = () => context.drawImage(picture, left, top, width, height);
      if (seenRight - seenLeft === width) draw();
      else within(context, { ...area, left: seenLeft, right: seenRight }, draw);
    }
  });
}

function within(context, { left, top, right, bottom }, draw) {
  context.save();
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  draw();
  context.restore();
}
