// Sound and vibration. The sounds are synthesised, so there is nothing to fetch.

export interface CueOptions {
  readonly sound: boolean;
  readonly vibration: boolean;
}

interface Cue {
  /** In semitones above middle C, one after another. */
  readonly notes: readonly number[];
  readonly noteMs: number;
  readonly buzzMs: readonly number[];
}

const CUES = {
  place: { notes: [7], noteMs: 40, buzzMs: [8] },
  turn: { notes: [0], noteMs: 25, buzzMs: [5] },
  score: { notes: [12], noteMs: 70, buzzMs: [10] },
  refuse: { notes: [-10, -12], noteMs: 50, buzzMs: [15, 40, 15] },
  deal: { notes: [7, 12, 16], noteMs: 55, buzzMs: [25] },
  win: { notes: [12, 16, 19, 24, 19, 24, 28], noteMs: 110, buzzMs: [40, 60, 40, 60, 120] },
  tick: { notes: [9], noteMs: 45, buzzMs: [10] },
  go: { notes: [21], noteMs: 160, buzzMs: [50] },
  lead: { notes: [14, 19], noteMs: 70, buzzMs: [] },
  finish: { notes: [19, 16, 12], noteMs: 130, buzzMs: [90] },
} satisfies Record<string, Cue>;

export type CueName = keyof typeof CUES;

const MIDDLE_C_HZ = 261.63;
const PENTATONIC = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24];
const VOLUME = 0.12;

let audio: AudioContext | undefined;

/** Browsers start audio only from certain gestures, and a finger going down is not one of them. */
export function wakeAudio(): AudioContext {
  audio ??= new AudioContext();
  if (audio.state !== "running") void audio.resume();
  return audio;
}

/** `rise` lifts the pitch by that many steps of a scale, so that a chain climbs. */
export function cue(name: CueName, { sound, vibration }: CueOptions, rise = 0): void {
  const { notes, noteMs, buzzMs }: Cue = CUES[name];
  // Safari has no vibration.
  if (vibration && buzzMs.length) navigator.vibrate?.([...buzzMs]);
  if (!sound) return;
  const context = wakeAudio();
  const lift = PENTATONIC[Math.min(rise, PENTATONIC.length - 1)] ?? 0;
  notes.forEach((note, index) => {
    const start = context.currentTime + (index * noteMs) / 1000;
    const end = start + (3 * noteMs) / 1000;
    const frequency = MIDDLE_C_HZ * 2 ** ((note + lift) / 12);
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const level = new GainNode(context, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(VOLUME, start + 0.004);
    level.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(level).connect(context.destination);
    tone.start(start);
    tone.stop(end);
  });
}
