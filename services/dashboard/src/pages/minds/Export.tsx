import { useMutation } from "@tanstack/react-query";

import { send } from "../../api/client";
import { download } from "../../lib/download";
import { Failure } from "../../ui/Failure";

export function Export({ space, person }: { space: string; person?: string }) {
  const parts = person ? [space, "minds", person] : [space];
  const save = useMutation({
    mutationFn: async () => {
      const route = `/v1/spaces/${parts.map(encodeURIComponent).join("/")}/export`;
      download(await (await send(new Request(route))).blob(), `${person ?? space}.json`);
    },
  });
  return (
    <>
      <button disabled={save.isPending} onClick={() => save.mutate()}>
        {save.isPending ? "Exporting…" : "Export"}
      </button>
      <Failure error={save.error} />
    </>
  );
}
