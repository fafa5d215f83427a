import { useEffect, useState } from "preact/hooks";
import type { Profile } from "../generated/protocol";
import { call } from "../net/api";
import { adopt, me } from "../net/identity";
import { Refusal } from "../net/refusal";
import { Interlude, Pending } from "../shell/Interlude";
import { address, navigate } from "../shell/router";
import { Name } from "../ui/Name";

/** Where a private link lands. It asks first, so that a link cannot swap a player unnoticed. */
export function LinkPage() {
  const [token] = useState(address.value.hash.slice(1));
  const [profile, setProfile] = useState<Profile>();
  const [refusal, setRefusal] = useState<Refusal>();

  function look() {
    if (/^[\w.-]+$/.test(token)) call<Profile>("/api/me", { token }).then(setProfile, setRefusal);
    else setRefusal(new Refusal("bad_token", "Part of the link is missing. Copy all of it again."));
  }

  useEffect(() => {
    // The token must not stay in the browser's history.
    navigate("/link", { replace: true });
    look();
  }, []);

  if (!profile) return <Pending refusal={refusal} reload={look} />;
  const other = me.value?.player !== profile.player && me.value;
  const accept = () => {
    adopt(token, profile);
    navigate("/me", { replace: true });
  };
  return (
    <Interlude title="Play on this device">
      <p>
        This link signs you in as <Name>{profile.name}</Name>.
      </p>
      {other && (
        <p class="note">
          This browser will forget <Name>{other.name}</Name>. To keep that player, first save the
          private link from <a href="/me">their profile</a>.
        </p>
      )}
      <div class="row">
        <button type="button" class="button primary" onClick={accept}>
          Continue
        </button>
        <a class="button" href="/">
          Cancel
        </a>
      </div>
    </Interlude>
  );
}
