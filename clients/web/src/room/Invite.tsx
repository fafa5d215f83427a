import { LoopbackNote, publicUrl, Share } from "../ui/Share";

export function Invite({ code }: { code: string }) {
  return (
    <section class="panel invite">
      <div>
        <h2>Invite your rivals</h2>
        <p class="muted">Send the link, show the QR code, or read out the letters.</p>
        <p class="code">{code}</p>
      </div>
      <img class="qr" src={`/r/${code}/qr.svg`} alt="QR code of the invitation" />
      <Share label="Invitation link" text={publicUrl(`/r/${code}`)} />
      <LoopbackNote />
    </section>
  );
}
