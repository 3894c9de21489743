import { skipToken, useQuery } from "@tanstack/react-query";

import { queries } from "../../api/client";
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
  running: AbortController;
}

/** The log as an app with no Actio would send it: everything, with whispers labelled. */
function transcript(events: Event[], question: Question): string {
  const before = events.filter(({ id }) => id !== question.id);
  const lines = [...before, { ...question, type: "say" }].map((event) => {
    const to = whisperedTo(event);
    if (event.type === "narrate" && to) return `(only for ${to}) ${event.text}`;
    if (event.type !== "say") return event.text;
    return `${event.person}${to ? ` (privately, to ${to})` : ""}: ${event.text}`;
  });
  return lines.join("\n");
}

/** Puts one question to the model twice at once. The replies outlive the page, in the cache. */
export function useComparison(space: string) {
  const queryKey = ["space", space, "comparison"];
  const comparison = useQuery<Comparison>({ queryKey, queryFn: skipToken, gcTime: Infinity }).data;

  /** Resolves to whether Actio's side was answered. */
  async function ask(events: Event[], question: Question): Promise<boolean> {
    const running = new AbortController();
    const { signal } = running;
    const waiting = { text: "", done: false };
    queries.setQueryData(queryKey, { question, alone: waiting, helped: waiting, running });

    async function run(side: "alone" | "helped", path: string, fields: object) {
      const update = (changes: Partial<Answer>) =>
        queries.setQueryData<Comparison>(
          queryKey,
          (now) => now && { ...now, [side]: { ...now[side], ...changes } },
        );
      try {
        await streamReply(path, { ...fields, ...SAMPLING }, signal, update);
        update({ done: true });
        return true;
      } catch (error) {
        update({ done: true, error: signal.aborted ? undefined : (error as Error) });
        return false;
      }
    }

    const messages = [
      { role: "system", content: SYSTEM },
      { role: "user", content: transcript(events, question) },
    ];
    const chat = `/v1/spaces/${encodeURIComponent(space)}/conversations/${ROOM}/chat`;
    // With no speaker, nothing is remembered. The space is named so that erasure finds the trace.
    void run("alone", "/v1/chat/completions", { messages, actio: { space, supports: "none" } });
    const isAnswered = await run("helped", chat, { ...question, system: SYSTEM });
    void queries.invalidateQueries({ queryKey: ["space", space, "room"] });
    return isAnswered;
  }

  const isBusy = !!comparison && !(comparison.alone.done && comparison.helped.done);
  return { comparison, isBusy, ask, stop: () => comparison?.running.abort() };
}
