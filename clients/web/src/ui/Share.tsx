import { useRef, useState } from "preact/hooks";
import { inviteOrigin } from "../net/identity";
import { Icon } from "./Icon";

/** The address of a page, as another device would reach it. */
export function publicUrl(path: string): string {
  return (inviteOrigin.value ?? location.origin) + path;
}

/** Says so when a link made here would open on no other device. */
export function LoopbackNote() {
  const loopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  if (inviteOrigin.value || !loopback) return null;
  return (
    <p class="note">
      This link works only on this computer. To let other devices in, restart the server with{" "}
      <code>samedeal serve --host 0.0.0.0</code> or <code>make run HOST=0.0.0.0</code>.
    </p>
  );
}

interface Props {
  label: string;
  /** A link, or lines of text. */
  text: string;
}

/** Text to pass on. It stays in view, since plain HTTP has no share sheet and no clipboard API. */
export function Share({ label, text }: Props) {
  const field = useRef<HTMLTextAreaElement & HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const rows = text.split("\n").length;
  const shown = { ref: field, value: text, readOnly: true, "aria-label": label };

  function copy() {
    field.current?.select();
    // The one way to copy that browsers allow on plain HTTP. If it fails, the text is selected.
    setCopied(document.execCommand("copy"));
    setTimeout(() => setCopied(false), 2000);
  }

  // Closing the share sheet without choosing anything rejects.
  const share = () => navigator.share(rows > 1 ? { text } : { url: text }).catch(() => {});

  return (
    <div class="share">
      {rows > 1 ? <textarea {...shown} rows={rows} /> : <input {...shown} />}
      <button type="button" class="button" onClick={copy} aria-live="polite">
        <Icon name={copied ? "check" : "copy"} /> {copied ? "Copied" : "Copy"}
      </button>
      {"share" in navigator && (
        <button type="button" class="button" onClick={share}>
          <Icon name="share" /> Share
        </button>
      )}
    </div>
  );
}
