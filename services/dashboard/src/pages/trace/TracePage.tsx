import "./trace.css";

import { Download, FileX } from "lucide-react";
import { Link } from "wouter";

import { useTrace } from "../../api/hooks";
import type { Trace } from "../../api/types";
import { download } from "../../lib/download";
import { Card } from "../../ui/Card";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Notice } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { causeOf } from "../traces/failure";
import { ActivationsCard } from "./ActivationsCard";
import { CheckCard } from "./CheckCard";
import { GateCard } from "./GateCard";
import { MemoryCard } from "./MemoryCard";
import { NotesCard } from "./NotesCard";
import { ReplyCard } from "./ReplyCard";
import { RequestCard } from "./RequestCard";
import { callsOf } from "./steps";
import { TraceFigures, TraceOrigin } from "./TraceHead";
import { Waterfall } from "./Waterfall";

export function TracePage({ id }: { id: string }) {
  const missing = (
    <Empty icon={FileX} title="There is no such trace">
      <p>It may have expired, or been erased with the words that it held.</p>
      <Link href="/">Go to the traces</Link>
    </Empty>
  );
  return (
    <Loaded query={useTrace(id)} missing={missing}>
      {(trace) => <Details trace={trace} />}
    </Loaded>
  );
}

function Details({ trace }: { trace: Trace }) {
  const save = (
    <button
      onClick={() => download(new Blob([JSON.stringify(trace, null, 2)]), `${trace.id}.json`)}
    >
      <Download /> JSON
    </button>
  );
  return (
    <Page title="Trace" about={<TraceOrigin trace={trace} />} actions={save}>
      {trace.error && <Notice tone="bad">{causeOf(trace)}</Notice>}
      {trace.redacted && <Notice>This trace keeps timings and counts, and no text.</Notice>}
      {!trace.refused && <Work trace={trace} />}
    </Page>
  );
}

function Work({ trace }: { trace: Trace }) {
  return (
    <>
      <TraceFigures trace={trace} />
      <div className="split">
        {!trace.redacted && (
          <div className="stack loose">
            <ReplyCard trace={trace} />
            {callsOf(trace).map((call, i) => (
              <RequestCard key={i} {...call} />
            ))}
          </div>
        )}
        <div className="stack loose">
          <Card title="Steps">
            <Waterfall trace={trace} />
          </Card>
          {!trace.redacted && (
            <>
              <GateCard trace={trace} />
              <MemoryCard trace={trace} />
              <CheckCard trace={trace} />
              <NotesCard trace={trace} />
            </>
          )}
          {trace.activations && <ActivationsCard id={trace.id} />}
        </div>
      </div>
    </>
  );
}
