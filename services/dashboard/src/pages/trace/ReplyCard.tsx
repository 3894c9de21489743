import type { Trace } from "../../api/types";
import { Card } from "../../ui/Card";
import { Prose } from "../../ui/Prose";
import { Feedback } from "./Feedback";
import { Rerun } from "./Rerun";

export function ReplyCard({ trace }: { trace: Trace }) {
  if (trace.reply == null) return null;
  const silence = trace.status === "blocked" ? "The check blocked the reply." : "It has no text.";
  return (
    <Card title="Reply">
      {trace.preview && (
        <p className="asked muted" dir="auto">
          {trace.preview}
        </p>
      )}
      {trace.reply ? <Prose text={trace.reply} /> : <p className="muted">{silence}</p>}
      <Feedback traceId={trace.id} />
      <Rerun trace={trace} />
    </Card>
  );
}
