// Plays the board's own sounds, which the painter sends, at the times that it gives.

const TOO_LATE = 0.25; // seconds; a sound that is later than this would be out of step with its picture

export class Speaker {
  /** OBS and vMix let a page play at once. An ordinary browser waits for a click. */
  canSound = false;
  #context = new AudioContext();
  #level = new GainNode(this.#context, { gain: 0 });
  #audible = false;
  #volume = 0;
  #sounds = new Map();
  #cued = new Map();

  constructor(onAllowed) {
    this.#level.connect(this.#context.destination);
    const noticeState = () => {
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
    this.#setLevel();
    if (!audible) this.hush();
    // A silent source lets go of the sound device.
    if (this.canSound) void (audible ? this.#context.resume() : this.#context.suspend());
  }

  async learn(name, wav) {
    this.#sounds.set(name, await this.#context.decodeAudioData(wav.slice().buffer));
  }

  /** A view's cues replace those that had not begun when it came. `now` is on the painter's clock, as they are. */
  cue({ cues, volume, start }, now) {
    this.#volume = volume;
    this.#setLevel();
    const wanted = new Map(cues.map(([name, at]) => [`${name} ${at}`, { name, at }]));
    for (const [key, { node, at }] of this.#cued) if (at > start && !wanted.has(key)) node.stop();
    for (const [key, { name, at }] of wanted) {
      if (this.#audible && this.#sounds.has(name) && !this.#cued.has(key) && now - at < TOO_LATE) {
        const node = new AudioBufferSourceNode(this.#context, { buffer: this.#sounds.get(name) });
        node.connect(this.#level);
        node.start(this.#context.currentTime + Math.max(0, at - now));
        node.onended = () => setTimeout(() => this.#cued.delete(key), TOO_LATE * 1000);
        this.#cued.set(key, { node, at });
      }
    }
  }

  hush() {
    for (const { node } of this.#cued.values()) node.stop();
  }

  #setLevel() {
    this.#level.gain.value = this.#audible ? this.#volume : 0;
  }
}
