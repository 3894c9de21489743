import { useEffect, useRef, useState } from "react";

import { streamReply } from "../../api/stream";
import { type Question, ROOM } from "./scenes";
import { type Event, whisperedTo } from "./useRoom";

const SYSTEM = "You are the assistant of a small group. Answer in one or two sentences.";
const SAMPLING = { temperature: 0, max_tokens: 160 };

export interface Answer {
  text: string;
  done: boolean;
  traceId?: string | null;
  error?: Error;
}

export interface Comparison {
  question: Question;
  alone: Answer;
  helped: Answer;
}

/** The log as an app with no Actio would send it: everything, with whispers labelled. */
function transcript(events: Event[], question: Question): string {
  const lines = [...events, { ...question, type: "say" }].map((event) => {
    if (event.type !== "say") return event.text;
    const to = whisperedTo(event);
    return `${event.person}${to ? ` (privately, to ${to})` : ""}: ${event.text}`;
  });
  return lines.join("\n");
}

/** Puts one question to the model twice at once, alone and through Actio. */
export function useComparison(space: string, onAnswered: () => void) {
  const [comparison, setComparison] = useState<Comparison>();
  const running = useRef<AbortController>(undefined);
  const stop = () => running.current?.abort();
  useEffect(() => stop, []);

  function ask(events: Event[], question: Question) {
    const { signal } = (running.current = new AbortController());
    const waiting = { text: "", done: false };
    setComparison({ question, alone: waiting, helped: waiting });

    async function run(side: "alone" | "helped", path: string, fields: object) {
      const update = (changes: Partial<Answer>) =>
        setComparison((now) => now && { ...now, [side]: { ...now[side], ...changes } });
      try {
        const traceId = await streamReply(path, { ...fields, ...SAMPLING }, signal, (text) =>
          update({ text }),
        );
        update({ done: true, traceId });
      } catch (error) {
        update({ done: true, error: signal.aborted ? undefined : (error as Error) });
      }
    }

    const messages = [
      { role: "system", content: SYSTEM },
      { role: "user", content: transcript(events, question) },
    ];
    const chat = `/v1/spaces/${encodeURIComponent(space)}/conversations/${ROOM}/chat`;
    // With no speaker, nothing is remembered. The space is named so that erasure finds the trace.
    void run("alone", "/v1/chat/completions", { messages, actio: { space, supports: "none" } });
    void run("helped", chat, { ...question, system: SYSTEM }).then(onAnswered);
  }

  const isBusy = !!comparison && !(comparison.alone.done && comparison.helped.done);
  return { comparison, isBusy, ask, stop };
}
