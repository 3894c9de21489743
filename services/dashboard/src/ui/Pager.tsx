import { ChevronRight, ChevronsLeft } from "lucide-react";

import { setParams, useParams } from "../lib/params";

/** Pages through a list by the `cursor` in the address. */
export function Pager({ next }: { next: string | number | null | undefined }) {
  const isFirst = !useParams().has("cursor");
  if (isFirst && next == null) return null;

  function go(cursor: string | null) {
    setParams({ cursor });
    scrollTo(0, 0);
  }

  return (
    <div className="row end">
      <button disabled={isFirst} onClick={() => go(null)}>
        <ChevronsLeft /> First page
      </button>
      <button disabled={next == null} onClick={() => go(String(next))}>
        Next page <ChevronRight />
      </button>
    </div>
  );
}
