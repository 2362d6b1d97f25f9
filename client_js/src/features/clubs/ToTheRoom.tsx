import { useEffect, useState } from "preact/hooks";
import { t } from "../../i18n";
import { session } from "../../session";
import { ApiError } from "../../session/api";
import { enterRoom } from "../rooms/room/enter";
import { Unavailable } from "./Unavailable";

/** The permanent link. It leads to whichever room the club is using. */
export function ToTheRoom({ id }: { id: string }) {
  const [refusal, setRefusal] = useState<string>();
  const named = session.player.value !== null;
  useEffect(() => {
    if (!named) return;
    let wanted = true;
    session.request("club_room", { club: id }).then(
      ({ code }) => wanted && enterRoom({ code }, true),
      (error: Error) => setRefusal(error.message),
    );
    return () => {
      wanted = false;
    };
  }, [id, named]);
  const problem = named ? refusal : t("This room is for the members of a club.");
  return <Unavailable error={problem ? new ApiError(problem, 404) : undefined} />;
}
