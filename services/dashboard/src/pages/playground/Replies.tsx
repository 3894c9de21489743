import { Link } from "wouter";

import { useTrace } from "../../api/hooks";
import { counted } from "../../lib/format";
import { Badge, SupportBadge } from "../../ui/Badge";
import { Failure } from "../../ui/Failure";
import { Prose } from "../../ui/Prose";
import { Addition } from "../trace/MessageEntry";
import { callsOf, totalWithheld } from "../trace/steps";
import type { Answer, Comparison } from "./useComparison";

export function Replies({ question, alone, helped }: Comparison) {
  return (
    <>
      <div className="padded message">
        <span className="label">{question.person} asks</span>
        <Prose text={question.text} />
      </div>
      <div className="sides">
        <Side name="Alone" answer={alone} />
        <Side name="With Actio" answer={helped} />
      </div>
      {helped.done && helped.traceId && !helped.error && <Explanation traceId={helped.traceId} />}
    </>
  );
}

function Side({ name, answer }: { name: string; answer: Answer }) {
  const { text, done, error, traceId } = answer;
  return (
    <section className="stack padded" aria-label={name}>
      <div className="row">
        <h3>{name}</h3>
        {done && traceId && (
          <Link className="push small" href={`/traces/${traceId}`}>
            Trace
          </Link>
        )}
      </div>
      <p className="prose" dir="auto" aria-live={done ? "polite" : "off"}>
        {text}
        {!done && <span className="caret" />}
        {done && !text && !error && <i className="muted">No reply.</i>}
      </p>
      <Failure error={error ?? null} fields={{ text: "A message" }} />
    </section>
  );
}

function Explanation({ traceId }: { traceId: string }) {
  const trace = useTrace(traceId).data;
  if (!trace) return null;
  const withheld = totalWithheld(trace);
  const added = callsOf(trace).at(-1)?.added;
  return (
    <div className="stack tight padded">
      <div className="row">
        <h3>What Actio did</h3>
        {trace.supports.map((support) => (
          <SupportBadge key={support} support={support} />
        ))}
        {withheld > 0 && <Badge tone="warn">Withheld {counted(withheld, "event")}</Badge>}
      </div>
      {added ? <Addition text={added} /> : <p className="muted">It added no note.</p>}
    </div>
  );
}
