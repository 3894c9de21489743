import { useState } from "react";

import { Badge } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { Notice } from "../../ui/Notice";
import { MessageEntry } from "./MessageEntry";
import { type Message, messageIn } from "./messages";
import type { Call } from "./steps";

const LATEST_SHOWN = 8;

export function RequestCard({ step, added }: Call) {
  const [raw, setRaw] = useState(false);
  const [all, setAll] = useState(false);
  const messages = (step.request.messages ?? []) as Message[];
  const lastUser = messages.findLastIndex((message) => message.role === "user");
  const first = all ? 0 : Math.max(0, Math.min(lastUser, messages.length - LATEST_SHOWN));
  const aside = (
    <>
      {step.held_back && <Badge tone="warn">Held for the check</Badge>}
      {step.remedies.map((remedy) => (
        <Badge key={remedy}>{remedy}</Badge>
      ))}
      <button aria-pressed={raw} onClick={() => setRaw(!raw)}>
        Raw
      </button>
    </>
  );
  return (
    <Card title={step.purpose === "repair" ? "Repair request" : "Upstream request"} aside={aside}>
      {raw ? (
        <pre tabIndex={0}>
          {JSON.stringify({ request: step.request, response: step.response }, null, 2)}
        </pre>
      ) : (
        <>
          {first > 0 && (
            <button className="fold" onClick={() => setAll(true)}>
              Show {first} earlier
            </button>
          )}
          {messages.slice(first).map((message, i) => (
            <MessageEntry
              key={first + i}
              message={message}
              added={first + i === lastUser ? added : ""}
            />
          ))}
          {step.response && (
            <MessageEntry message={{ ...messageIn(step.response), role: "answer" }} />
          )}
        </>
      )}
      {step.error && <Notice tone="warn">{step.error}</Notice>}
    </Card>
  );
}
