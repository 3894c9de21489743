/** OpenAI's messages, which a trace holds exactly as they were sent. */

export interface Message {
  role?: string;
  name?: string;
  content?: string | { type?: string; text?: string }[] | null;
  tool_calls?: unknown[] | null;
}

export function textOf({ content }: Message): string {
  if (!Array.isArray(content)) return content ?? "";
  return content.map((part) => part.text ?? `[${part.type}]`).join("\n\n");
}

export function messageIn(response: Record<string, unknown> | null | undefined): Message {
  return (response?.choices as { message?: Message }[] | undefined)?.[0]?.message ?? {};
}
