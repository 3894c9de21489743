import { Fragment } from "react";

import { type Option, Select } from "../../ui/Select";

const DEEPEST = 8;

interface Props {
  chain: string[];
  people: Option[];
  onChange: (chain: string[]) => void;
}

/** Reads as a sentence: what Ann thinks Bo thinks. */
export function ChainPicker({ chain, people, onChange }: Props) {
  const slots = [...chain, ""].slice(0, DEEPEST);
  return (
    <div className="row" role="group" aria-label="Point of view">
      <span className="muted">{chain.length ? "What" : "See it as"}</span>
      {slots.map((person, i) => (
        <Fragment key={i}>
          <Select
            label={`Thinker ${i + 1}`}
            none={person ? "Nobody" : i ? "Add a person…" : "Pick a person…"}
            value={person}
            options={people.filter(([id]) => id !== chain[i - 1])}
            onChange={(next) => onChange(next ? chain.toSpliced(i, 1, next) : chain.slice(0, i))}
          />
          {person && <span className="muted">thinks</span>}
        </Fragment>
      ))}
    </div>
  );
}
