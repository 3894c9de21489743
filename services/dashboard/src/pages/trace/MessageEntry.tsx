import { Prose } from "../../ui/Prose";
import { type Message, textOf } from "./messages";

/** One message, with the text that Actio added to it marked. */
export function MessageEntry({ message, added = "" }: { message: Message; added?: string }) {
  const text = textOf(message);
  const at = added ? text.lastIndexOf(added) : -1;
  const after = at < 0 ? "" : text.slice(at + added.length).trim();
  return (
    <div className="message">
      <span className="label">{[message.role, message.name].filter(Boolean).join(" · ")}</span>
      <Prose text={at < 0 ? text : text.slice(0, at).trimEnd()} />
      {at >= 0 && <Addition text={added} />}
      {after && <Prose text={after} />}
      {!!message.tool_calls?.length && <pre>{JSON.stringify(message.tool_calls, null, 2)}</pre>}
    </div>
  );
}

export function Addition({ text }: { text: string }) {
  return (
    <ins className="addition">
      <span className="label">Added by Actio</span>
      <Prose text={text} />
    </ins>
  );
}
