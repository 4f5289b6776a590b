// Plays the program's samples. Each frame queues enough of them to last a few frames more.
"use strict";

const SOUND_RATE = 48000;
/** How far ahead sound is queued, in frames. Each gap lengthens it, up to the longest. */
const SHORTEST_LEAD = 0.06 * SOUND_RATE;
const LONGEST_LEAD = 0.16 * SOUND_RATE;

/** @type {AudioContext | undefined} */
let audio;
/** Where the queued sound ends, in frames on the clock of `audio`. */
let soundEnd = 0;
let soundLead = SHORTEST_LEAD;

/** How many frames of sound should be queued now. */
function soundFramesWanted() {
  if (audio?.state !== "running") return 0;
  const now = Math.ceil(audio.currentTime * SOUND_RATE);
  if (soundEnd <= now) {
    if (soundEnd > 0) soundLead = Math.min(soundLead + SOUND_RATE / 100, LONGEST_LEAD);
    soundEnd = now + SOUND_RATE / 100;
  }
  return Math.max(0, now + soundLead - soundEnd);
}

/** @param {Uint8ClampedArray} bytes A left and a right sample for each frame, as floats. */
function queueSound(bytes) {
  if (!audio) return;
  const samples = new Float32Array(bytes.slice().buffer);
  const buffer = audio.createBuffer(2, samples.length / 2, SOUND_RATE);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let frame = 0; frame < channel.length; frame++) channel[frame] = samples[2 * frame + side];
  }
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start(soundEnd / SOUND_RATE);
  soundEnd += buffer.length;
}

/** Browsers allow sound only once the player has done something. */
function startSound() {
  // Otherwise an iPhone's silent switch mutes it.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  audio ??= new AudioContext({ sampleRate: SOUND_RATE });
  if (audio.state !== "running") audio.resume();
}

for (const gesture of ["keydown", "pointerdown", "pointerup"]) addEventListener(gesture, startSound, true);

// The gap while the tab is hidden is no reason for a longer lead.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) soundEnd = 0;
});
