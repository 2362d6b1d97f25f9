/** Every sound is synthesised, so there is nothing to download. */

import { preferences } from "../ui/preferences";

let context: AudioContext | undefined;
let noise: AudioBuffer | undefined;

/** The audio context, if sound is on and the browser lets it play. */
function audio(): AudioContext | undefined {
  if (!preferences.sound.value || navigator.userActivation?.hasBeenActive === false) return undefined;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  return context;
}

/** WebKit starts audio only just after a gesture, and a race may begin long after this player's last. */
export function unlockSounds(): void {
  for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, audio, true);
}

function fadeOut(out: AudioContext, volume: number, start: number, seconds: number): GainNode {
  const gain = out.createGain();
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  gain.connect(out.destination);
  return gain;
}

/** Notes in semitones from the A above middle C, one after another. */
function chime(notes: number[], apart: number, seconds: number, volume = 0.09): void {
  const out = audio();
  if (!out) return;
  notes.forEach((note, index) => {
    const start = out.currentTime + index * apart;
    const tone = new OscillatorNode(out, { type: "triangle", frequency: 440 * 2 ** (note / 12) });
    tone.connect(fadeOut(out, volume, start, seconds));
    tone.start(start);
    tone.stop(start + seconds);
  });
}

/** Card on card: a puff of filtered noise. */
function brush(frequency: number, seconds: number, volume: number): void {
  const out = audio();
  if (!out) return;
  if (!noise) {
    noise = out.createBuffer(1, out.sampleRate / 4, out.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(out, { buffer: noise });
  source
    .connect(new BiquadFilterNode(out, { type: "bandpass", frequency }))
    .connect(fadeOut(out, volume, out.currentTime, seconds));
  source.start();
}

const SCALE = [0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19, 21];

export const sounds = {
  draw: () => brush(3200, 0.07, 0.2),
  place: () => brush(1100, 0.08, 0.4),
  shuffle: () => brush(2200, 0.25, 0.25),
  /** Each foundation climbs a scale from Ace to King. */
  bank: (rank: number) => chime([SCALE[rank - 1] ?? 0], 0, 0.3),
  refuse: () => chime([-17, -19], 0.07, 0.1),
  win: () => chime([3, 7, 10, 15, 19, 22, 27], 0.09, 0.7),
  tick: () => chime([3], 0, 0.15),
  go: () => chime([15], 0, 0.5),
  tookLead: () => chime([10, 15], 0.08, 0.3),
  lostLead: () => chime([3, -2], 0.1, 0.3, 0.06),
};
