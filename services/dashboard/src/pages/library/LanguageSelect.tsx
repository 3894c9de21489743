import { setParams, useParams } from "../../lib/params";
import { Select } from "../../ui/Select";

const LANGUAGES = Object.entries({ en: "English", zh: "中文" });

export function useLanguage(): "en" | "zh" {
  return useParams().get("language") === "zh" ? "zh" : "en";
}

export function LanguageSelect() {
  const choose = (language: string) => setParams({ language, cursor: null });
  return <Select label="Language" value={useLanguage()} options={LANGUAGES} onChange={choose} />;
}
