// Plays the board's own sounds and music, which the painter sends, at the times and the gains that it gives.

const TOO_LATE = 0.25; // seconds; a sound that is later than this would be out of step with its picture
const SMOOTH = 0.02; // A change of gain is spread over about this long, so that it does not click.

export class Speaker {
  /** OBS and vMix let a page play at once. An ordinary browser waits for a click. */
  canSound = false;
  #context = new AudioContext();
  #faders = { effects: new GainNode(this.#context, { gain: 0 }), music: new GainNode(this.#context, { gain: 0 }) };
  #levels = { effects: 0, music: 0 };
  #audible = false;
  #sounds = new Map();
  #arriving = new Map();
  #cued = new Map();
  #music = [];
  #playing = new Map();
  #ahead = 0; // how far the painter's clock is ahead of this page's

  constructor(onAllowed) {
    for (const fader of Object.values(this.#faders)) fader.connect(this.#context.destination);
    const noticeState = () => {
      this.#playMusic();
      if (this.canSound || this.#context.state !== "running") return;
      this.canSound = true;
      this.setAudible(this.#audible);
      onAllowed();
    };
    this.#context.addEventListener("statechange", noticeState);
    addEventListener("click", () => this.canSound || this.#context.resume());
    queueMicrotask(noticeState);
  }

  setAudible(audible) {
    this.#audible = audible;
    this.#setLevels();
    if (!audible) this.#stopEffects();
    this.#playMusic();
    // A silent source lets go of the sound device.
    if (this.canSound) void (audible ? this.#context.resume() : this.#context.suspend());
  }

  /** Takes one part of a sound: 16-bit stereo samples, from its `first`. */
  learn({ sound: name, first, length, rate }, bytes) {
    if (first === 0) this.#arriving.set(name, new AudioBuffer({ length, numberOfChannels: 2, sampleRate: rate }));
    const [buffer, samples] = [this.#arriving.get(name), new Int16Array(bytes.slice().buffer)];
    if (!buffer) return;
    for (const ear of [0, 1]) {
      const heard = buffer.getChannelData(ear);
      for (let place = ear; place < samples.length; place += 2) heard[first + (place >> 1)] = samples[place] / 32768;
    }
    if (first + samples.length / 2 < length) return;
    this.#sounds.set(name, buffer);
    this.#arriving.delete(name);
    this.#playMusic();
  }

  /** A view's cues replace those that had not begun when it came. `now` is on the painter's clock, as they are. */
  cue({ cues, music, levels, start, stops, stopping }, now) {
    [this.#levels, this.#music, this.#ahead] = [levels, music, now - performance.now() / 1000];
    this.#setLevels();
    const wanted = new Map(cues.map(([name, at]) => [`${name} ${at}`, { name, at }]));
    for (const [key, { node, at }] of this.#cued) if (at > start && !wanted.has(key)) node.stop();
    for (const [key, { name, at }] of wanted) {
      if (!this.#audible || !this.#sounds.has(name) || this.#cued.has(key) || now - at >= TOO_LATE) continue;
      const when = this.#context.currentTime + Math.max(0, at - now);
      for (const other of this.#cued.values()) if (other.name === stops[name] && other.at <= at) other.gain.setTargetAtTime(0, when, stopping / 3);
      const { node, gain } = this.#voice(name, "effects");
      node.start(when);
      node.onended = () => setTimeout(() => this.#cued.delete(key), TOO_LATE * 1000);
      this.#cued.set(key, { node, gain, name, at });
    }
    this.#playMusic();
  }

  hush() {
    this.#stopEffects();
    this.#music = [];
    this.#playMusic();
  }

  #stopEffects() {
    for (const { node } of this.#cued.values()) node.stop();
  }

  #voice(name, fader) {
    const [node, level] = [new AudioBufferSourceNode(this.#context, { buffer: this.#sounds.get(name) }), new GainNode(this.#context)];
    node.connect(level).connect(this.#faders[fader]);
    return { node, gain: level.gain };
  }

  /** Brings what is playing into line with the latest view's music. A bed that arrives late joins where it has got to. */
  #playMusic() {
    const [now, clock] = [performance.now() / 1000 + this.#ahead, this.#context.currentTime];
    const canPlay = ([name, , times, gains]) => this.#sounds.has(name) && (gains.at(-1) || times.at(-1) > now);
    const plays = this.#audible && this.#context.state === "running" ? this.#music.filter(canPlay) : [];
    const wanted = new Map(plays.map((play) => [`${play[0]} ${play[1]}`, play]));
    for (const [key, { node, gain }] of this.#playing) {
      if (wanted.has(key) && node.buffer === this.#sounds.get(wanted.get(key)[0])) continue;
      holdAt(gain, clock).linearRampToValueAtTime(0, clock + SMOOTH);
      node.stop(clock + SMOOTH);
      this.#playing.delete(key);
    }
    for (const [key, [name, began, times, gains]] of wanted) {
      if (!this.#playing.has(key)) {
        const voice = this.#voice(name, "music");
        [voice.node.loop, voice.gain.value] = [true, 0];
        voice.node.start(clock + Math.max(0, began - now), Math.max(0, now - began) % voice.node.buffer.duration);
        this.#playing.set(key, voice);
      }
      const gain = holdAt(this.#playing.get(key).gain, clock);
      gain.linearRampToValueAtTime(gainAt(times, gains, now + SMOOTH), clock + SMOOTH);
      times.forEach((at, place) => at > now + SMOOTH && gain.linearRampToValueAtTime(gains[place], clock + at - now));
    }
  }

  #setLevels() {
    for (const [name, { gain }] of Object.entries(this.#faders)) gain.value = this.#audible ? this.#levels[name] : 0;
  }
}

function holdAt(gain, clock) {
  const { value } = gain;
  return gain.cancelScheduledValues(0).setValueAtTime(value, clock);
}

function gainAt(times, gains, now) {
  const next = times.findIndex((at) => at > now);
  if (next <= 0) return gains.at(next);
  return gains[next - 1] + ((gains[next] - gains[next - 1]) * (now - times[next - 1])) / (times[next] - times[next - 1]);
}
