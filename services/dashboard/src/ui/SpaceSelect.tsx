import { useSpaces } from "../api/hooks";
import { Select } from "./Select";

interface Props {
  value: string | null | undefined;
  none?: string;
  onChange: (space: string) => void;
}

export function SpaceSelect(props: Props) {
  const spaces = useSpaces().data ?? [];
  return <Select label="Space" options={spaces.map((space) => [space, space])} {...props} />;
}
