import { ListTree, Play } from "lucide-react";

import { useKey } from "../../api/key";
import { Empty } from "../../ui/Empty";
import { Failure } from "../../ui/Failure";
import { SPARE_KEY } from "../playground/scenes";
import { useStartScene } from "../playground/useStartScene";

export function FirstSteps() {
  const start = useStartScene();
  const command = [
    `curl ${location.origin}/v1/chat/completions`,
    ...(useKey().key ? ['-H "Authorization: Bearer $ACTIO_API_KEY"'] : []),
    "-H 'Content-Type: application/json'",
    `-d '{"messages": [{"role": "user", "content": "Hello"}]}'`,
  ];
  return (
    <Empty icon={ListTree} title="No traces yet">
      <p>Every request leaves one here. Play a short scene, or send a request of your own.</p>
      <button
        className="primary"
        disabled={start.isPending}
        onClick={() => start.mutate(SPARE_KEY)}
      >
        <Play /> Play a ready scene
      </button>
      <Failure error={start.error} />
      <pre>{command.join(" \\\n  ")}</pre>
    </Empty>
  );
}
