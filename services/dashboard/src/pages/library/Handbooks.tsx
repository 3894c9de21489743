import { useMutation, useQuery } from "@tanstack/react-query";
import { useRef } from "react";

import { api, body, queries, send } from "../../api/client";
import type { Schema } from "../../api/types";
import { counted } from "../../lib/format";
import { address, setParams } from "../../lib/params";
import { Card } from "../../ui/Card";
import { Confirm } from "../../ui/Confirm";
import { Failure } from "../../ui/Failure";
import { Loaded } from "../../ui/Loaded";
import { Notice } from "../../ui/Notice";

const refresh = () => queries.invalidateQueries({ queryKey: ["norms"] });
const endingOf = (name: string) => name.slice(name.lastIndexOf(".")).toLowerCase();

export function Handbooks({ space }: { space: string | null }) {
  const picker = useRef<HTMLInputElement>(null);
  const replaced = useRef<string>(undefined);
  const query = { space };
  const list = useQuery({
    queryKey: ["norms", "handbooks", space],
    queryFn: () => body(api.GET("/v1/handbooks", { params: { query } })),
  });
  const remove = (name: string) =>
    body(api.DELETE("/v1/handbooks/{name}", { params: { path: { name }, query } }));
  const upload = useMutation({
    mutationFn: async (file: File) => {
      // The gateway tells the format by the name, so a file of another format keeps its own.
      const old = replaced.current;
      const name = old && endingOf(old) === endingOf(file.name) ? old : file.name;
      const route = address(`/v1/handbooks/${encodeURIComponent(name)}`, query);
      const request = new Request(route, { method: "PUT", body: await file.arrayBuffer() });
      const outcome: Schema["NormsAdded"] = await (await send(request)).json();
      if (old && old !== name) outcome.removed += (await remove(old)).removed;
      return outcome;
    },
    onSettled: refresh,
  });

  function choose(inPlaceOf?: string) {
    replaced.current = inPlaceOf;
    picker.current?.click();
  }

  const add = (
    <button className="primary" disabled={upload.isPending} onClick={() => choose()}>
      {upload.isPending ? "Uploading…" : "Upload a handbook"}
    </button>
  );
  return (
    <Card title="Handbooks" aside={add}>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) upload.mutate(target.files[0]);
          target.value = "";
        }}
      />
      <Failure error={upload.error} />
      {upload.data && <Notice tone="good">{outcomeOf(upload.data)}</Notice>}
      <Loaded query={list}>
        {({ handbooks, formats }) => (
          <>
            {handbooks.map(({ name, norms }) => (
              <div key={name} className="row" role="group" aria-label={name}>
                <button
                  className="link"
                  onClick={() => setParams({ handbook: name, q: null, cursor: null })}
                >
                  {name}
                </button>
                <span className="small muted">{counted(norms, "rule")}</span>
                <button className="push" disabled={upload.isPending} onClick={() => choose(name)}>
                  Replace
                </button>
                <Confirm
                  label="Remove"
                  title="Remove this handbook?"
                  verb="Remove it"
                  action={() => remove(name).then(upload.reset).then(refresh)}
                >
                  This takes the {counted(norms, "rule")} of {name}, except any that another
                  handbook holds too.
                </Confirm>
              </div>
            ))}
            <p className="small muted">
              Formats: {formats.join(", ")}. A file replaces the handbook of the same name.
            </p>
          </>
        )}
      </Loaded>
    </Card>
  );
}

function outcomeOf({ added, removed, ids, ignored }: Schema["NormsAdded"]): string {
  const known = ids.length > added ? ` Already there: ${ids.length - added}.` : "";
  const gone = removed ? ` Removed with the earlier edition: ${removed}.` : "";
  const unused = ignored.length ? ` Fields ignored: ${ignored.join(", ")}.` : "";
  return `Added ${counted(added, "norm")}.${known}${gone}${unused}`;
}
