import { type KeyboardEvent, useState } from "react";

import type { Schema } from "../../api/types";
import { type Option, Select } from "../../ui/Select";
import type { Question } from "./scenes";

/** No id holds a control character, so this one cannot be a person's. */
const NARRATOR = "\u0001";

interface Props {
  cast: Map<string, boolean>;
  disabled: boolean;
  onPost: (event: Schema["NewEvent"]) => Promise<unknown>;
  onAsk: (question: Question) => void;
}

export function Composer({ cast, disabled, onPost, onAsk }: Props) {
  const [text, setText] = useState("");
  const [speaker, setSpeaker] = useState("");
  const [listener, setListener] = useState("");
  const here = [...cast.keys()].filter((person) => cast.get(person));
  const speakers: Option[] = [...here.map((p): Option => [p, p]), [NARRATOR, "Narrator"]];
  const person = speakers.some(([each]) => each === speaker) ? speaker : (here[0] ?? NARRATOR);
  const listeners = [...here.filter((each) => each !== person), "assistant"];
  const to = listeners.includes(listener) ? [listener] : undefined;
  const narrates = person === NARRATOR;
  const isBlocked = disabled || !text.trim();

  function post() {
    const event = narrates ? { type: "narrate" as const } : { type: "say" as const, person };
    // The page shows a failure, and the text stays for another try.
    onPost({ ...event, text, to }).then(
      () => setText(""),
      () => {},
    );
  }

  function ask() {
    onAsk({ person, text, to });
    setText("");
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.key === "Escape") event.currentTarget.blur();
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (!isBlocked) (narrates || event.altKey ? post : ask)();
  }

  return (
    <>
      <div className="row">
        <Select label="Speaker" value={person} options={speakers} onChange={setSpeaker} />
        <Select
          label="Listener"
          none="to everyone here"
          value={to?.[0]}
          options={listeners.map((each) => [each, `only to ${each}`])}
          onChange={setListener}
        />
      </div>
      <textarea
        aria-label="Message"
        placeholder={
          narrates ? "What happens?" : "Enter asks the assistant. Alt+Enter only says it."
        }
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <div className="row end">
        <button disabled={isBlocked} onClick={post}>
          {narrates ? "Narrate" : "Say"}
        </button>
        <button className="primary" disabled={isBlocked || narrates} onClick={ask}>
          Ask the assistant
        </button>
      </div>
    </>
  );
}
