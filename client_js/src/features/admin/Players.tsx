import { t } from "../../i18n";
import type { Account } from "../../protocol";
import { route, useApi } from "../../session/api";
import { choose, wholeNumber } from "../../ui/address";
import { FetchResult } from "../../ui/FetchResult";
import { Pager } from "../../ui/Pager";
import { here } from "../../ui/router";
import { TextForm } from "../../ui/TextForm";
import { Lines, Section } from "./acts";
import { AccountLink } from "./Races";

export function Players() {
  const text = here.value.query.get("text") ?? "";
  const found = useApi(route("api/admin/players", { text, page: wholeNumber("page") }), { live: true });
  return (
    <Section title={t("Players")}>
      <TextForm
        key={text}
        label={t("Part of a name")}
        action={t("Find")}
        initial={text}
        onSubmit={async (typed) => choose({ text: typed })}
      />
      <FetchResult to={found}>
        {(page) => (
          <>
            <Lines of={page.players} none={t("No player has such a name.")}>
              {(account) => [<AccountLink key="name" {...account} />, <Badges key="badges" {...account} />]}
            </Lines>
            <Pager of={page} />
          </>
        )}
      </FetchResult>
    </Section>
  );
}

export function Badges({ bot, banned, owner }: Account) {
  return (
    <span class="row">
      {bot && <span class="badge">{t("Bot")}</span>}
      {owner && <span class="badge accent">{t("Owner")}</span>}
      {banned && <span class="badge danger">{t("Banned")}</span>}
    </span>
  );
}
