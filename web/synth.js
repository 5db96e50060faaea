// The table's sounds, made of tones and filtered noise, so that there is nothing to download.

/**
 * One voice of a sound. It swells for `rise` seconds, and then dies away.
 * @typedef {object} Voice
 * @property {"sine" | "triangle" | "sawtooth" | "bandpass" | "lowpass"} kind a wave, or the filter
 *   that noise goes through
 * @property {number} at seconds after the sound begins
 * @property {number} length in seconds
 * @property {number} pitch in Hz
 * @property {number} [to] the pitch that it glides to
 * @property {number} gain
 * @property {number} [rise]
 */

const SILENCE = 0.001; // an exponential fade cannot reach 0
const NOISE_SECONDS = 1;

/**
 * A card that lands on cloth.
 * @param {number} at
 * @returns {Voice[]}
 */
function slap(at, gain = 1) {
  return [
    { kind: "bandpass", at, length: 0.08, pitch: 3200, to: 1400, gain: 0.7 * gain },
    { kind: "sine", at, length: 0.07, pitch: 210, to: 110, gain: 0.25 * gain },
  ];
}

/**
 * Bell-like notes, one after another.
 * @param {number[]} notes in semitones above the A of 440 Hz
 * @param {number} step seconds between them
 * @returns {Voice[]}
 */
function chime(notes, step, gain = 0.2) {
  return notes.flatMap((note, i) => {
    const pitch = 440 * 2 ** (note / 12);
    const voice = { at: i * step, length: i === notes.length - 1 ? 0.7 : 0.35 };
    return [
      { ...voice, kind: "triangle", pitch, gain },
      { ...voice, kind: "sine", pitch: 2 * pitch, gain: gain / 4 },
    ];
  });
}

/**
 * A phone cannot play the low thud, so the noise begins high.
 * @param {number} at
 * @returns {Voice[]}
 */
function blast(at) {
  return [
    { kind: "lowpass", at, length: 1.1, pitch: 3000, to: 120, gain: 0.6 },
    { kind: "triangle", at, length: 0.7, pitch: 150, to: 35, gain: 0.4 },
  ];
}

/** @satisfies {Record<string, Voice[]>} */
export const SOUNDS = {
  pick: [{ kind: "bandpass", at: 0, length: 0.035, pitch: 4200, gain: 0.3 }],
  card: slap(0),
  cards: [...slap(0, 0.6), ...slap(0.05, 0.7), ...slap(0.1)],
  deal: Array.from({ length: 8 }, (_, i) => slap(0.065 * i, 0.45)).flat(),
  gather: [{ kind: "bandpass", at: 0, length: 0.4, pitch: 900, to: 2800, gain: 0.4, rise: 0.12 }],
  piece: [{ kind: "triangle", at: 0, length: 0.09, pitch: 620, to: 380, gain: 0.35 }],
  pass: [0, 0.11].map((at) => ({ kind: "sine", at, length: 0.08, pitch: 330, to: 220, gain: 0.3 })),
  raise: chime([3, 10], 0.07, 0.14),
  turn: chime([10, 15], 0.11, 0.13),
  tick: [{ kind: "triangle", at: 0, length: 0.09, pitch: 1320, gain: 0.25 }],
  chat: [{ kind: "sine", at: 0, length: 0.12, pitch: 600, to: 1100, gain: 0.2 }],
  refused: [{ kind: "triangle", at: 0, length: 0.22, pitch: 260, to: 190, gain: 0.3 }],
  bomb: blast(0),
  rocket: [
    { kind: "bandpass", at: 0, length: 0.7, pitch: 400, to: 4000, gain: 0.6, rise: 0.45 },
    { kind: "sine", at: 0, length: 0.65, pitch: 500, to: 2200, gain: 0.1, rise: 0.4 },
    ...blast(0.6),
  ],
  plane: [
    { kind: "bandpass", at: 0, length: 1.5, pitch: 2200, to: 500, gain: 0.6, rise: 0.55 },
    { kind: "sawtooth", at: 0, length: 1.5, pitch: 190, to: 110, gain: 0.07, rise: 0.55 },
  ],
  spring: chime([15, 17, 19, 22, 24, 27], 0.07, 0.12),
  win: chime([3, 7, 10, 15, 10, 15], 0.12),
  lose: chime([-2, -6, -9], 0.22),
  draw: chime([3, 3], 0.2),
};

/** @type {AudioBuffer | undefined} */
let hiss;

/** @param {BaseAudioContext} context */
function noise(context) {
  if (!hiss) {
    hiss = context.createBuffer(1, NOISE_SECONDS * context.sampleRate, context.sampleRate);
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => 2 * Math.random() - 1),
      0,
    );
  }
  return new AudioBufferSourceNode(context, { buffer: hiss, loop: true });
}

/**
 * @param {BaseAudioContext} context
 * @param {Voice["kind"]} type
 */
function sourceOf(context, type) {
  if (type === "bandpass" || type === "lowpass") {
    const source = noise(context);
    return { source, output: source.connect(new BiquadFilterNode(context, { type })) };
  }
  const source = new OscillatorNode(context, { type });
  return { source, output: source };
}

/**
 * @param {BaseAudioContext} context
 * @param {Voice[]} voices
 * @param {number} delay in seconds
 */
export function synthesise(context, voices, delay) {
  for (const { kind, at, length, pitch, to = pitch, gain, rise = 0.004 } of voices) {
    const start = context.currentTime + delay + at;
    const { source, output } = sourceOf(context, kind);
    const { frequency } = /** @type {OscillatorNode | BiquadFilterNode} */ (output);
    frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(to, start + length);
    const volume = new GainNode(context, { gain: 0 });
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(gain, start + rise)
      .exponentialRampToValueAtTime(SILENCE, start + length);
    output.connect(volume).connect(context.destination);
    source.start(start);
    source.stop(start + length);
  }
}
