import { Search } from "lucide-react";
import { useEffect, useRef, useState } from "react";

const PAUSE_MS = 250;

interface Props {
  label: string;
  value: string | null;
  onChange: (value: string) => void;
}

/** Reports its text once the typing pauses. */
export function SearchBox({ label, value, onChange }: Props) {
  const timer = useRef<number>(undefined);
  const [draft, setDraft] = useState<string | null>(null);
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
    <label className="search">
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={draft ?? value ?? ""}
        onChange={(event) => type(event.target.value)}
      />
    </label>
  );
}
