let audio: AudioContext | undefined;

const notesHertz = [988, 784, 988, 784];
const noteSeconds = 0.3;

/**
 * Plays a doorbell's notes. It returns false, having played nothing, while the browser still waits for a first touch or
 * key.
 */
export function chime() {
  if (!navigator.userActivation.hasBeenActive) return false;
  audio ??= new AudioContext();
  const context = audio;
  void context.resume();
  for (const [i, frequency] of notesHertz.entries()) {
    const start = context.currentTime + i * noteSeconds;
    const end = start + 2 * noteSeconds;
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.4, start).exponentialRampToValueAtTime(0.001, end);
    const note = new OscillatorNode(context, { frequency });
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(end);
  }
  return true;
}
