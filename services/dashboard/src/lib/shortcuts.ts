import { useEffect, useEffectEvent } from "react";

/** Single keys. In a field there is only Escape, which leaves it, and in a dialog none. */
export function useShortcuts(actions: Record<string, () => void>) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const within = (selector: string) => (event.target as Element).closest?.(selector);
    const isTyping = within("input, textarea, select");
    const isTaken = within("dialog") || (event.key === "Escape" ? !isTyping : isTyping);
    const action = actions[event.key];
    if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
