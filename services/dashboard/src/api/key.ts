/** The operator's key. It is kept for this tab only, and sent only in a header. */

import { useSyncExternalStore } from "react";

import { stored } from "../lib/stored";

const kept = stored("sessionStorage", "actio.key");
const listeners = new Set<() => void>();
let state = { key: kept.get(), refused: false };

function update(next: typeof state) {
  state = next;
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useKey = () => useSyncExternalStore(subscribe, () => state);
export const currentKey = () => state.key;
export const markRefused = () => update({ ...state, refused: true });

export function setKey(key: string | null) {
  kept.set(key);
  update({ key, refused: key === null });
}
