import { Columns2, Square } from "lucide-react";
import { useEffect } from "react";

import { Card } from "../../ui/Card";
import { Empty } from "../../ui/Empty";
import { Failure } from "../../ui/Failure";
import { Loaded } from "../../ui/Loaded";
import { Cast } from "./Cast";
import { Composer } from "./Composer";
import { Replies } from "./Replies";
import type { Question } from "./scenes";
import { Transcript } from "./Transcript";
import { useComparison } from "./useComparison";
import { castOf, useRoom } from "./useRoom";

export function Stage({ space }: { space: string }) {
  const { log, post } = useRoom(space);
  const { comparison, isBusy, ask, stop } = useComparison(space);

  useEffect(() => {
    const opening: Question | undefined = history.state?.question;
    if (!log.data || !opening) return;
    // So that a reload does not ask again.
    history.replaceState(null, "");
    void ask(log.data, opening);
  }, [log.data]);

  const stopButton = isBusy && (
    <button onClick={stop}>
      <Square /> Stop
    </button>
  );
  return (
    <Loaded query={log}>
      {(events) => (
        <div className="stage">
          <Card title="Scene" flush>
            <Cast cast={castOf(events)} onMove={(type, person) => post.mutate({ type, person })} />
            <Transcript events={events} />
            <div className="stack padded">
              <Failure error={post.error} fields={{ text: "A message", person: "A name" }} />
              <Composer
                cast={castOf(events)}
                disabled={isBusy || post.isPending}
                onPost={post.mutateAsync}
                onAsk={(question) => ask(events, question)}
              />
            </div>
          </Card>
          <Card title="Replies" aside={stopButton} flush>
            {comparison ? (
              <Replies {...comparison} />
            ) : (
              <Empty icon={Columns2} title="Ask the assistant something">
                <p>
                  The same model answers twice: once from the whole transcript, and once through
                  Actio.
                </p>
              </Empty>
            )}
          </Card>
        </div>
      )}
    </Loaded>
  );
}
