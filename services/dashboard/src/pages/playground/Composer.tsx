import { type KeyboardEvent, useRef, useState } from "react";

import type { Schema } from "../../api/types";
import { Notice } from "../../ui/Notice";
import { type Option, Select } from "../../ui/Select";
import { type Question, randomId } from "./scenes";

/** No id holds a control character, so this one cannot be a person's. */
const NARRATOR = "\u0001";

interface Props {
  cast: Map<string, boolean>;
  disabled: boolean;
  onPost: (event: Schema["NewEvent"]) => Promise<unknown>;
  onAsk: (question: Question) => Promise<boolean>;
}

export function Composer({ cast, disabled, onPost, onAsk }: Props) {
  const here = [...cast.keys()].filter((person) => cast.get(person));
  const [text, setText] = useState("");
  const [person, setPerson] = useState(here[0] ?? NARRATOR);
  const [listener, setListener] = useState("");
  const unanswered = useRef({ words: "", id: "" });
  const speakers: Option[] = [...here.map((p): Option => [p, p]), [NARRATOR, "Narrator"]];
  const listeners = [...here.filter((each) => each !== person), "assistant"];
  const to = listener ? [listener] : undefined;
  const narrates = person === NARRATOR;
  // Neither choice changes by itself, or a whisper would go out as open talk.
  const obstacle =
    (!narrates && !here.includes(person) && `${person} has left. Choose who speaks.`) ||
    (listener === person && `${person} cannot whisper to themselves. Choose who hears it.`) ||
    (listener && !listeners.includes(listener) && `${listener} has left. Choose who hears it.`);
  const isBlocked = disabled || !text.trim() || !!obstacle;
  const clear = () => setText((now) => (now === text ? "" : now));

  function post() {
    const event = narrates ? { type: "narrate" as const } : { type: "say" as const, person };
    // The page shows a failure, and the text stays for another try.
    onPost({ ...event, text, to }).then(clear, () => {});
  }

  async function ask() {
    // A message is stored even if its reply fails. With the same id, a retry does not repeat it.
    const words = JSON.stringify([person, text, to]);
    if (unanswered.current.words !== words) unanswered.current = { words, id: randomId() };
    if (!(await onAsk({ person, text, to, id: unanswered.current.id }))) return;
    unanswered.current.words = "";
    clear();
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (!isBlocked) (narrates || event.altKey ? post : ask)();
  }

  return (
    <>
      <div className="row">
        <Select label="Speaker" value={person} options={speakers} onChange={setPerson} />
        <Select
          label="Listener"
          none="to everyone here"
          value={listener}
          options={listeners.map((each) => [each, `only to ${each}`])}
          onChange={setListener}
        />
      </div>
      {obstacle && <Notice tone="warn">{obstacle}</Notice>}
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
