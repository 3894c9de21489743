import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { Link, useLocation } from "wouter";

import { api } from "../../api/client";
import { address } from "../../lib/params";
import { Failure } from "../../ui/Failure";
import { IconButton } from "../../ui/IconButton";

export function SceneActions({ space }: { space: string }) {
  const [, navigate] = useLocation();
  const erase = useMutation({
    mutationFn: () => api.DELETE("/v1/spaces/{space}", { params: { path: { space } } }),
    onSuccess: () => navigate("/playground", { replace: true }),
  });
  return (
    <>
      <Failure error={erase.error} />
      <Link className="button" href={address("/minds", { space })}>
        Who knows what
      </Link>
      <Link className="button" href="/playground">
        New scene
      </Link>
      <IconButton
        icon={Trash2}
        label="Erase the scene"
        onClick={() => confirm(`Erase the space ${space}?`) && erase.mutate()}
      />
    </>
  );
}
