import { useState } from "react";

import { count } from "../lib/format";

const MOST_SHOWN = 1500;

/** Somebody's words, as text. The middle of a long one is folded away. */
export function Prose({ text }: { text: string }) {
  const [unfolded, setUnfolded] = useState(false);
  if (unfolded || text.length <= MOST_SHOWN * 1.2) {
    return (
      <span className="prose" dir="auto">
        {text}
      </span>
    );
  }
  const letters = [...text];
  const edge = Math.min(MOST_SHOWN / 2, Math.floor(letters.length / 3));
  return (
    <span className="prose" dir="auto">
      {letters.slice(0, edge).join("")}
      <button className="fold" onClick={() => setUnfolded(true)}>
        Show {count(letters.length - 2 * edge)} more characters
      </button>
      {letters.slice(-edge).join("")}
    </span>
  );
}
