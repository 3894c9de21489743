/** Reading a trace's steps. */

import type { Schema, Step, Trace } from "../../api/types";

export function stepsOf<T extends Step["type"]>(trace: Trace, type: T) {
  return trace.steps.filter((step): step is Extract<Step, { type: T }> => step.type === type);
}

export interface Call {
  step: Schema["GenerateStep"];
  /** What Actio had added to this call's prompt. */
  added: string;
}

export function callsOf(trace: Trace): Call[] {
  let added = "";
  return trace.steps.flatMap((step) => {
    if (step.type === "compose") added = step.added;
    return step.type === "generate" ? [{ step, added }] : [];
  });
}

export const WITHHELD: Record<string, string> = {
  not_a_reader: "a recipient, or the character who replies, may not read it",
  outside_this_channel: "unknown people may be listening, and it was not said openly here",
  derived_from_withheld: "it is a reply that drew on a withheld event",
  kept_from_them: "what was said asks that a recipient not be told",
  forgotten: "someone asked for it to be forgotten",
};

export function withheldIn(trace: Trace): [reason: string, events: number][] {
  return Object.entries(stepsOf(trace, "compose").at(-1)?.withheld ?? {});
}

export const totalWithheld = (trace: Trace) => withheldIn(trace).reduce((sum, [, n]) => sum + n, 0);
