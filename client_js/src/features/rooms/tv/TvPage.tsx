import { useLayoutEffect } from "preact/hooks";
import { navigate } from "../../../ui/router";
import { streamerMode } from "../room/enter";
import { TvRoom, TvScreen, useTvSubscription } from "./TvScreen";

export const ByKey = ({ pass }: { pass: string }) => <TvScreen target={{ type: "watch", key: pass }} />;

/** It shows how to join. In streamer mode it moves to the address that has no code. */
export function ByCode({ code }: { code: string }) {
  const subscription = useTvSubscription({ type: "watch", room: code });
  const key = streamerMode.value && subscription.invite.value?.key;
  useLayoutEffect(() => {
    if (key) navigate(`w/${key}/tv`, { replace: true });
  }, [key]);
  return <TvRoom subscription={subscription} />;
}
