import { useState } from "preact/hooks";
import { rich, t } from "../../i18n";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { Confirm } from "../../ui/Confirm";
import { Details } from "../../ui/Details";
import { FetchResult } from "../../ui/FetchResult";
import { TextForm } from "../../ui/TextForm";
import { report } from "../../ui/toasts";
import { ActButton, act, Lines, Section, when } from "./acts";
import { AccountLink } from "./Races";

/** Enough to tell one person's devices apart. */
const systemOf = (browser: string) =>
  /iPhone|iPad|Android|Windows|Mac|CrOS|Linux(?!; Android)/.exec(browser)?.[0];

export function Devices() {
  const admitted = useApi(route("api/admin/devices", {}), { live: true });
  return (
    <FetchResult to={admitted}>
      {({ devices }) =>
        devices === null ? (
          <Section title={t("Passphrase")}>
            <p>
              {rich(
                "Anyone with the address can come in. To keep strangers out, start the server with <code>--passphrase</code>.",
              )}
            </p>
          </Section>
        ) : (
          <>
            <Passphrase />
            <Section title={t("Devices")}>
              <Lines of={devices} none={t("No device has come in.")}>
                {({ id, since, browser, invited, player, yours }) => [
                  <>
                    <p>{player ? <AccountLink {...player} /> : t("No name yet")}</p>
                    <Details parts={[when(since), systemOf(browser), invited && t("By invitation")]} />
                  </>,
                  yours ? (
                    <span class="badge accent">{t("This device")}</span>
                  ) : (
                    <ActButton
                      run={() => session.request("revoke_device", { device: id })}
                      confirm={{
                        title: t("Shut this device out?"),
                        text: t(
                          "Invitations made on it stop working too, and so does the one that it came by. It can come back only with the passphrase or a new invitation.",
                        ),
                      }}
                    >
                      {t("Shut out")}
                    </ActButton>
                  ),
                ]}
              </Lines>
            </Section>
          </>
        )
      }
    </FetchResult>
  );
}

function Passphrase() {
  const [passphrase, setPassphrase] = useState<string>();
  return (
    <Section title={t("Passphrase")}>
      <TextForm
        label={t("New passphrase")}
        action={t("Change")}
        onSubmit={async (typed) => setPassphrase(typed)}
      />
      {passphrase && (
        <Confirm
          title={t("Change the passphrase?")}
          action={t("Change")}
          onConfirm={() => act(session.request("change_passphrase", { passphrase })).catch(report)}
          onClose={() => setPassphrase(undefined)}
          text={t("Every other device must then enter it, and every invitation stops working.")}
        />
      )}
    </Section>
  );
}
