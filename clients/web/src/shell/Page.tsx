import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { favourite } from "../games";
import { placePath, room } from "../net/place";
import { Dialog } from "../ui/Dialog";
import { Icon, type IconName } from "../ui/Icon";
import { address } from "./router";
import { SettingsForm } from "./SettingsForm";
import { useTitle } from "./useTitle";
import "./shell.css";

interface Props {
  title: string;
  narrow?: boolean;
  children: ComponentChildren;
}

/** The frame of every page that is not a table or a big screen. */
export function Page({ title, narrow, children }: Props) {
  const main = useRef<HTMLElement>(null);
  const { pathname } = address.value;
  useTitle(title);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    // What had the focus has gone with the last page; a screen reader goes on from here.
    const heading = main.current?.querySelector("h1");
    if (!heading || document.activeElement !== document.body) return;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }, []);
  return (
    <>
      <header class="masthead">
        <Brand />
        <Navigation />
      </header>
      <main ref={main} class={narrow ? "page narrow" : "page"}>
        {room.value && placePath.value && placePath.value !== pathname && (
          <a class="button back" href={placePath.value}>
            <Icon name="left" /> Back to your {room.value.mode === "race" ? "room" : "game"}
          </a>
        )}
        {children}
      </main>
    </>
  );
}

export function Brand() {
  return (
    <a class="brand" href="/">
      <img src="/icon.svg" alt="" width={32} height={32} />
      Samedeal
    </a>
  );
}

function Navigation() {
  const [setting, setSetting] = useState(false);
  const links: [string, IconName, string][] = [
    ["/boards", "trophy", "Boards"],
    [`/help/${favourite.value}`, "help", "How to play"],
    ["/me", "person", "Profile"],
  ];
  return (
    <nav aria-label="Site">
      {links.map(([href, icon, label]) => (
        <a key={href} href={href} aria-current={address.value.pathname.startsWith(href) && "page"}>
          <Icon name={icon} />
          <span>{label}</span>
        </a>
      ))}
      <button type="button" onClick={() => setSetting(true)}>
        <Icon name="sliders" />
        <span>Settings</span>
      </button>
      {setting && (
        <Dialog title="Settings" onClose={() => setSetting(false)}>
          <SettingsForm />
        </Dialog>
      )}
    </nav>
  );
}
