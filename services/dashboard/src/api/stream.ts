import { EventSourceParserStream } from "eventsource-parser/stream";

import { ApiError, send } from "./client";

interface Chunk {
  choices?: { delta?: { content?: string | null } }[];
  error?: { message: string };
}

/** Reports the id of a reply's trace, and then its text as that grows. */
export async function streamReply(
  path: string,
  fields: object,
  signal: AbortSignal,
  onNews: (news: { text?: string; traceId?: string | null }) => void,
): Promise<void> {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ ...fields, stream: true });
  const request = new Request(path, { method: "POST", headers, body, signal });
  const response = await send(request).catch((error: unknown) => {
    if (error instanceof ApiError) onNews({ traceId: error.traceId });
    throw error;
  });
  onNews({ traceId: response.headers.get("X-Actio-Trace") });
  const events = response
    .body!.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  let text = "";
  for (;;) {
    const { value } = await events.read().catch(() => ({ value: undefined }));
    if (!value) throw new ApiError("The stream broke off.");
    if (value.data === "[DONE]") return;
    const chunk: Chunk = JSON.parse(value.data);
    if (chunk.error) throw new ApiError(chunk.error.message);
    onNews({ text: (text += chunk.choices?.[0]?.delta?.content ?? "") });
  }
}
