import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useRef } from "react";

import { queries, send } from "../../api/client";
import type { Schema } from "../../api/types";
import { counted } from "../../lib/format";
import { address } from "../../lib/params";
import { Failure } from "../../ui/Failure";
import { Notice } from "../../ui/Notice";

export function NormUpload({ space }: { space: string | null }) {
  const picker = useRef<HTMLInputElement>(null);
  const upload = useMutation({
    mutationFn: async (file: File): Promise<Schema["NormsAdded"]> => {
      // The gateway tells the format by the file's name, which is surer than a browser's guess.
      const route = address(`/v1/handbooks/${encodeURIComponent(file.name)}`, { space });
      const body = await file.arrayBuffer();
      return (await send(new Request(route, { method: "PUT", body }))).json();
    },
    onSuccess: () => queries.invalidateQueries({ queryKey: ["norms"] }),
  });
  return (
    <>
      <button
        className="primary"
        disabled={upload.isPending}
        onClick={() => picker.current?.click()}
      >
        <Upload /> {upload.isPending ? "Uploading…" : "Upload"}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) upload.mutate(target.files[0]);
          target.value = "";
        }}
      />
      <div className="outcome">
        <Failure error={upload.error} />
        {upload.data && <Notice tone="good">{outcomeOf(upload.data)}</Notice>}
      </div>
    </>
  );
}

function outcomeOf({ added, removed, ids, ignored }: Schema["NormsAdded"]): string {
  const known = ids.length > added ? ` Already there: ${ids.length - added}.` : "";
  const gone = removed ? ` Removed with the earlier edition: ${removed}.` : "";
  const unused = ignored.length ? ` Fields ignored: ${ignored.join(", ")}.` : "";
  return `Added ${counted(added, "norm")}.${known}${gone}${unused}`;
}
