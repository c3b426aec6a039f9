import { useEffect, useState } from 'preact/hooks';

export interface Playhead {
  /** From 0 to `length`. It has a fraction while a step is being shown. */
  readonly position: number;
  readonly length: number;
  readonly isPlaying: boolean;
  /** The multiplier of the base rate. */
  readonly speed: number;
  setSpeed(speed: number): void;
  play(): void;
  pause(): void;
  seek(position: number): void;
  /** Animates from `from`, by default the current position, to `to`. */
  animateTo(to: number, from?: number): void;
  step(delta: number): void;
}

/** The minimum steps per second of a manual step. */
const MIN_ANIMATION_RATE = 4;
/** A background page gets no frames, and must not skip ahead when it is visible again. */
const MAX_FRAME_SECONDS = 0.1;

/** Plays a run of `length` steps at `baseRate * speed` steps a second, and pauses unless `active`. */
export function usePlayhead(length: number, baseRate: number, active: boolean, initialSpeed = 1): Playhead {
  const [state, setState] = useState({ position: 0, target: 0, isPlaying: false });
  const [speed, setSpeed] = useState(initialSpeed);
  const rate = baseRate * speed;
  const clampPosition = (value: number): number => Math.max(0, Math.min(length, value));
  const position = clampPosition(state.position);
  const target = clampPosition(state.target);
  const isMoving = position !== target;
  const isPlaying = state.isPlaying && isMoving;

  useEffect(() => {
    if (!isMoving) return;
    let lastFrameMs = performance.now();
    let frameId = requestAnimationFrame(function onFrame() {
      const seconds = Math.min(MAX_FRAME_SECONDS, (performance.now() - lastFrameMs) / 1000);
      lastFrameMs = performance.now();
      const maxDelta = seconds * (isPlaying ? rate : Math.max(rate, MIN_ANIMATION_RATE));
      setState((prev) => {
        const delta = prev.target - prev.position;
        const hasArrived = Math.abs(delta) <= maxDelta;
        return { ...prev, position: hasArrived ? prev.target : prev.position + Math.sign(delta) * maxDelta };
      });
      frameId = requestAnimationFrame(onFrame);
    });
    return () => cancelAnimationFrame(frameId);
  }, [isMoving, isPlaying, rate]);

  const animateTo = (to: number, from = position): void =>
    setState({ position: clampPosition(from), target: clampPosition(to), isPlaying: false });
  const pause = (): void => animateTo(Math.ceil(position));
  useEffect(() => {
    if (!active && isPlaying) pause();
  }, [active]);

  return {
    position,
    length,
    isPlaying,
    speed,
    setSpeed,
    pause,
    animateTo,
    play: () => setState({ position: position < length ? position : 0, target: length, isPlaying: true }),
    seek: (to) => animateTo(to, to),
    step(delta) {
      const from = isPlaying ? Math.round(position) : target;
      animateTo(from + delta, from);
    },
  };
}
