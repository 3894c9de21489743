import { EventSourceParserStream } from "eventsource-parser/stream";

import { ApiError, send } from "./client";

interface Chunk {
  choices?: { delta?: { content?: string | null } }[];
  error?: { message: string };
}

/** Streams a reply's text to `onText`, and resolves to the id of its trace. */
export async function streamReply(
  path: string,
  fields: object,
  signal: AbortSignal,
  onText: (text: string) => void,
): Promise<string | null> {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ ...fields, stream: true });
  const response = await send(new Request(path, { method: "POST", headers, body, signal }));
  const events = response
    .body!.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  let text = "";
  for (;;) {
    const { value } = await events.read();
    if (!value) throw new ApiError("The stream broke off.");
    if (value.data === "[DONE]") return response.headers.get("X-Actio-Trace");
    const chunk: Chunk = JSON.parse(value.data);
    if (chunk.error) throw new ApiError(chunk.error.message);
    onText((text += chunk.choices?.[0]?.delta?.content ?? ""));
  }
}
