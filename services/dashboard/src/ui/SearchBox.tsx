import { Search, User } from "lucide-react";
import { useEffect, useRef, useState } from "react";

import { useShortcuts } from "../lib/shortcuts";

const PAUSE_MS = 250;

interface Props {
  label: string;
  value: string | null;
  /** A small box for a person's id, beside a page's main one. */
  person?: boolean;
  onChange: (value: string) => void;
}

/** Reports its text once the typing pauses. */
export function SearchBox({ label, value, person, onChange }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);
  const [draft, setDraft] = useState<string | null>(null);
  useShortcuts(person ? {} : { "/": () => input.current?.focus() });
  useEffect(() => () => clearTimeout(timer.current), []);

  function type(text: string) {
    setDraft(text);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      onChange(text);
      setDraft(null);
    }, PAUSE_MS);
  }

  return (
    <label className={person ? "search narrow" : "search"}>
      {person ? <User /> : <Search />}
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        value={draft ?? value ?? ""}
        onChange={(event) => type(event.target.value)}
        onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
      />
    </label>
  );
}
