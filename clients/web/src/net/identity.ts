// Who is playing: a guest whose token stays in this browser.
import { computed, signal } from "@preact/signals";
import type { Profile } from "../generated/protocol";
import { notify } from "../ui/Notices";
import { call } from "./api";
import { listen, request } from "./link";
import type { Refusal } from "./refusal";
import { stored } from "./stored";

interface Guest {
  token: string;
  player: string;
  name: string;
  /** False while the name is one that the page made up. */
  named: boolean;
}

const ADJECTIVES = "Brisk Calm Deft Eager Keen Lucky Merry Nimble Quiet Sharp Steady Swift";
const ANIMALS = "Badger Finch Fox Hare Heron Lynx Marten Otter Owl Robin Stoat Wren";

const browserGuest = stored<Guest | null>("localStorage", "guest", null);
/** Someone else, who has joined from this tab alone. */
const tabGuest = stored<Guest | null>("sessionStorage", "tab-guest", null);
const tab = stored("sessionStorage", "tab", crypto.getRandomValues(new Uint32Array(3)).join("-"));

export const me = computed(() => tabGuest.value ?? browserGuest.value);
export const inviteOrigin = signal<string | null>(null);

/** Where the next new guest is to be kept. */
let newcomer = { home: browserGuest, named: false };
let greetedWith: string | undefined;

/** Say who we are. The server also takes this connection out of its room, but keeps the seat. */
export async function greet(): Promise<void> {
  greetedWith = me.value?.token;
  try {
    await request({ type: "hello", token: greetedWith, tab: tab.value });
  } catch (refusal) {
    if ((refusal as Refusal).code !== "bad_token") throw refusal;
    notify("This server no longer knows your player, so you are starting afresh.");
    keep(null);
  }
}

/** Become a guest under a made-up name, unless we are one. Later requests need not wait for it. */
export async function signIn(): Promise<void> {
  const pick = (words: string) => words.split(" ")[Math.floor(Math.random() * 12)];
  if (!me.value) await signUp(`${pick(ADJECTIVES)} ${pick(ANIMALS)}`, browserGuest, false);
}

export async function chooseName(name: string): Promise<void> {
  const guest = me.value;
  if (!guest) return signUp(name, browserGuest, true);
  const { token } = guest;
  const profile = await call<Profile>("/api/me", { token, method: "PATCH", body: { name } });
  keep({ ...guest, name: profile.name, named: true });
  await greet();
}

export function becomeSomeoneElse(name: string): Promise<void> {
  return signUp(name, tabGuest, true);
}

/** Take up the identity that a private link carried here. */
export function adopt(token: string, { player, name }: Profile): void {
  browserGuest.value = { token, player, name, named: true };
  tabGuest.value = null;
}

export async function erase(): Promise<void> {
  await call("/api/me", { token: me.value?.token, method: "DELETE" });
  keep(null);
}

function signUp(name: string, home: typeof browserGuest, named: boolean): Promise<void> {
  newcomer = { home, named };
  return request({ type: "hello", name, tab: tab.value });
}

function keep(guest: Guest | null): void {
  (tabGuest.value ? tabGuest : browserGuest).value = guest;
}

listen({
  welcome({ token, player, name, invite_origin }) {
    inviteOrigin.value = invite_origin;
    if (!player || !name) return;
    if (token) {
      greetedWith = token;
      newcomer.home.value = { token, player, name, named: newcomer.named };
    } else if (me.value?.player === player && me.value.name !== name) {
      keep({ ...me.value, name, named: true });
    }
  },
});

// The player can change under us, in another tab too. A lost link greets again when it returns.
greetedWith = me.value?.token;
me.subscribe((guest) => {
  if (guest?.token !== greetedWith) greet().catch(() => {});
});
