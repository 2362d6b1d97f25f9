import "../../../ui/styles/lists.css";
import "../replay/replay.css";
import "./record.css";
import { useMemo } from "preact/hooks";
import { t } from "../../../i18n";
import { route, useApi } from "../../../session/api";
import { Loading, Page } from "../../../ui/Page";
import { here, navigate } from "../../../ui/router";
import { RecordForm } from "./RecordForm";
import { RecordView } from "./RecordView";
import { type GameRecord, readRecord } from "./read";

/** The text travels in the history entry, so that going back or reloading never loses it. */
const kept = (): string => (typeof history.state?.record === "string" ? history.state.record : "");

export function RecordPage() {
  const viewing = here.value.query.has("view") && kept() !== "";
  const view = (record: string) => {
    navigate("record", { replace: true, state: { record } });
    navigate("record?view", { state: { record } });
  };
  return viewing ? <Loaded text={kept()} /> : <RecordForm initial={kept()} onRead={view} />;
}

function Loaded({ text }: { text: string }) {
  const record = useMemo<GameRecord>(() => readRecord(text), [text]);
  const { data, error, reload } = useApi(
    route("api/deals/{number}", { number: record.deal, game: record.game }),
  );
  if (data) return <RecordView record={record} cards={data.cards} />;
  return (
    <Page title={t("A game record")} wide>
      {error ? (
        <p class="notice danger" role="alert">
          {error.message}{" "}
          <button type="button" class="link" onClick={reload}>
            {t("Try again")}
          </button>
        </p>
      ) : (
        <Loading />
      )}
    </Page>
  );
}
